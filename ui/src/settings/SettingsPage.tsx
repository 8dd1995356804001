import { focusOnMount } from "../controls/hooks";
import { Note } from "../controls/Note";
import { Tabs } from "../controls/Tabs";
import { go, type SettingsTab } from "../state/navigation";
import { useSetup } from "../state/settings";
import { common } from "../words/common";
import { FilesAndSites } from "./FilesAndSites";
import { General } from "./General";
import { Limits } from "./Limits";
import { ModelRole } from "./ModelRole";
import { Provider } from "./Provider";
import { Reports } from "./Reports";
import { Section } from "./Section";
import { t, tabNames } from "./words";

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
            {common.settings}
          </h1>
          <p className="hint">{t.savedAsYouGo}</p>
        </header>
        <Tabs
          label={common.settings}
          tabs={Object.keys(PANELS) as SettingsTab[]}
          names={tabNames}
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
  const { settings, readiness } = useSetup();
  return (
    <>
      {readiness.overrides.length > 0 && <Note>{t.overridden(readiness.overrides.join(", "))}</Note>}
      <Section heading={t.models}>
        <ModelRole name="writer" />
        {settings.writer && <ModelRole name="reader" />}
        {settings.writer && <ModelRole name="judge" />}
      </Section>
      <Section heading={t.searchProviders}>
        {(["tavily", "searxng", "wikipedia", "openalex", "arxiv"] as const).map((name) => (
          <Provider key={name} name={name} />
        ))}
      </Section>
    </>
  );
}
