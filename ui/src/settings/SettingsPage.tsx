import { focusOnMount } from "../controls/hooks";
import { Note } from "../controls/Note";
import { Tabs } from "../controls/Tabs";
import { go, type SettingsTab } from "../state/navigation";
import { useSetup } from "../state/settings";
import { namesOf, t } from "../words/catalogue";
import { FilesAndSites } from "./FilesAndSites";
import { General } from "./General";
import { Limits } from "./Limits";
import { ModelRole } from "./ModelRole";
import { Provider } from "./Provider";
import { Reports } from "./Reports";
import { Section } from "./Section";

const PANELS = {
  integrations: Integrations,
  sources: FilesAndSites,
  limits: Limits,
  reports: Reports,
  general: General,
};

export function SettingsPage({ tab }: { tab: SettingsTab }) {
  const Panel = PANELS[tab];
  return (
    <div className="page">
      <div className="column settings">
        <header>
          <h1 ref={focusOnMount} tabIndex={-1}>
            {t("common-settings")}
          </h1>
          <p className="hint">{t("settings-saved-as-you-go")}</p>
        </header>
        <Tabs
          label={t("common-settings")}
          tabs={Object.keys(PANELS) as SettingsTab[]}
          names={namesOf("settings-tab")}
          current={tab}
          onChange={(tab) => go({ page: "settings", tab })}
        >
          <Panel />
        </Tabs>
      </div>
    </div>
  );
}

function Integrations() {
  const { settings, readiness, providers } = useSetup();
  return (
    <>
      {readiness.overrides.length > 0 && (
        <Note>{t("settings-overridden", { variables: readiness.overrides.join(", ") })}</Note>
      )}
      <Section heading={t("settings-models")}>
        <ModelRole name="writer" />
        {settings.writer && <ModelRole name="reader" />}
        {settings.writer && <ModelRole name="judge" />}
      </Section>
      <Section heading={t("settings-search-providers")}>
        {providers.map((provider) => (
          <Provider key={provider.name} provider={provider} />
        ))}
      </Section>
    </>
  );
}
