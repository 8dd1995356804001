import { useEffect, useRef, useState } from "react";
import { backend } from "../backend";
import { Button } from "../controls/Button";
import { FailureNote } from "../controls/FailureNote";
import { GrowingText, optionsOf, Segmented } from "../controls/fields";
import { useAction } from "../controls/hooks";
import { changeDraft, draft, plainSearch, requestOf } from "../state/draft";
import { go, place } from "../state/navigation";
import { showNewRun } from "../state/runs";
import { useSetup } from "../state/settings";
import { useStore } from "../state/store";
import { namesOf, t } from "../words/catalogue";
import { chosenOptions, Options } from "./Options";
import { SourcePicker } from "./SourcePicker";
import { Starters } from "./Starters";

export function AskPage() {
  const { readiness } = useSetup();
  const current = useStore(draft);
  const chosen = chosenOptions(current);
  const [showOptions, setShowOptions] = useState(chosen > 0);
  const { act, busy, failure } = useAction();
  const question = useRef<HTMLTextAreaElement>(null);
  const arrival = useStore(place);
  useEffect(() => {
    const field = question.current;
    field?.focus();
    field?.setSelectionRange(field.value.length, field.value.length);
  }, [arrival]);

  function ask() {
    if (current.question.trim() === "") {
      question.current?.focus();
      return;
    }
    act(async () => {
      showNewRun(await backend.ask(requestOf(current, readiness.providers)));
      changeDraft({ question: "", search: plainSearch, language: null });
    });
  }

  return (
    <div className="page">
      <div className="column ask">
        <header>
          <h1>{t("ask-heading")}</h1>
          <p className="muted">{t("ask-promise")}</p>
        </header>
        <div className="composer">
          <GrowingText
            ref={question}
            aria-label={t("ask-question")}
            placeholder={t("ask-placeholder")}
            value={current.question}
            onChange={(question) => changeDraft({ question })}
            onEnter={ask}
          />
          <div className="row">
            <Segmented
              label={t("ask-mode")}
              value={current.mode}
              options={optionsOf(namesOf("mode"))}
              onChange={(mode) => changeDraft({ mode })}
            />
            <Button
              look="quiet"
              icon="sliders"
              aria-expanded={showOptions}
              onClick={() => setShowOptions(!showOptions)}
            >
              {t("ask-options")}
              {chosen > 0 && <span className="badge accent">{chosen}</span>}
            </Button>
            <Button look="primary" className="pushed" busy={busy} onClick={ask}>
              {t("ask-research")}
            </Button>
          </div>
          {showOptions && <Options />}
        </div>
        {failure && <FailureNote failure={failure} retry={ask} />}
        <SourcePicker />
        <Outlook />
        {readiness.providers.length === 0 && <Starters />}
      </div>
    </div>
  );
}

/** What kind of report the question will get. */
function Outlook() {
  const { settings, readiness } = useSetup();
  const { mode, no_model } = useStore(draft);
  const { min_words, max_words, seconds } = settings[mode];
  if (readiness.model === null) {
    return (
      <p className="hint">
        {t("ask-no-model")}{" "}
        <Button look="link" onClick={() => go({ page: "settings", tab: "integrations" })}>
          {t("ask-connect-model")}
        </Button>
      </p>
    );
  }
  return (
    <p className="hint">
      {no_model
        ? t("ask-brief-chosen")
        : t("ask-mode-summary", { model: readiness.model, least: min_words, most: max_words, minutes: seconds / 60 })}
    </p>
  );
}
