import { useId } from "react";
import { backend } from "../backend";
import { FailureNote } from "../controls/FailureNote";
import { useAction } from "../controls/hooks";
import { Icon, type IconName } from "../controls/Icon";
import { blankDraft, requestOf } from "../state/draft";
import { go } from "../state/navigation";
import { showNewRun } from "../state/runs";
import { changeSettings, useSetup } from "../state/settings";
import { t } from "../words/catalogue";
import { providerWords } from "../words/providers";

/** What to do while no search provider is connected. */
export function Starters() {
  const { readiness, providers } = useSetup();
  const labels = providers.map((provider) => providerWords(provider).label);
  const { act, failure, retry } = useAction();

  async function askManual() {
    const paths = [await backend.manualFolder()];
    // The manual is in English, and with no model only the question's own words can find its passages.
    const question = t(readiness.model === null ? "ask-manual-question-in-english" : "ask-manual-question");
    const request = requestOf({ ...blankDraft, question, mode: "quick", paths }, []);
    showNewRun(await backend.ask({ ...request, providers: ["folder"] }));
  }
  const goKeyless = () =>
    changeSettings(({ tavily }) => ({ tavily: { ...tavily, enabled: true }, tavily_keyless: true }));

  return (
    <>
      <section className="starters" aria-label={t("ask-ways-to-start")}>
        <Starter
          icon="file"
          title={t("ask-try-manual")}
          hint={t("ask-try-manual-hint")}
          onClick={() => act(askManual)}
        />
        <Starter
          icon="globe"
          title={t("ask-try-keyless")}
          hint={t("ask-try-keyless-hint")}
          onClick={() => act(goKeyless)}
        />
        <Starter
          icon="key"
          title={t("ask-connect-provider")}
          hint={t("ask-connect-provider-hint", { others: labels.slice(0, -1).join(", "), last: labels.at(-1) ?? "" })}
          onClick={() => go({ page: "settings", tab: "integrations" })}
        />
      </section>
      {failure && <FailureNote failure={failure} retry={retry} />}
    </>
  );
}

function Starter({ icon, title, hint, onClick }: { icon: IconName; title: string; hint: string; onClick: () => void }) {
  const hintId = useId();
  return (
    <div className="card">
      <Icon name={icon} />
      <button type="button" aria-describedby={hintId} onClick={onClick}>
        {title}
      </button>
      <p className="hint" id={hintId}>
        {hint}
      </p>
    </div>
  );
}
