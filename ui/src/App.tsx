import { useEffect } from "react";
import { AskPage } from "./ask/AskPage";
import { CopyDialog } from "./controls/CopyDialog";
import { CrashGuard } from "./controls/CrashGuard";
import { FailureNote, Loading } from "./controls/FailureNote";
import { Button, IconButton } from "./controls/Button";
import { Toasts } from "./controls/Toasts";
import { FirstRun } from "./first-run/FirstRun";
import { Sidebar } from "./history/Sidebar";
import { RunPage } from "./run/RunPage";
import { SettingsPage } from "./settings/SettingsPage";
import { connect, startFailure } from "./start";
import { dragging } from "./state/draft";
import { go, place, sidebarOpen } from "./state/navigation";
import { setup } from "./state/settings";
import { useStore } from "./state/store";
import { t } from "./words/catalogue";
import { language } from "./words/language";

export function App() {
  // Words are read as components draw, so a change of language redraws from here.
  const lang = useStore(language);
  const loaded = useStore(setup);
  const failure = useStore(startFailure);
  const { page } = useStore(place);
  useEffect(() => {
    document.documentElement.lang = lang;
  }, [lang]);

  return (
    <>
      {failure ? (
        <main className="centred">
          <h1>{t("common-cannot-start")}</h1>
          <FailureNote failure={failure} retry={() => void connect()} />
        </main>
      ) : !loaded ? (
        <main className="centred">
          <Loading />
        </main>
      ) : loaded.settings.first_run_done || page === "settings" ? (
        <Workspace />
      ) : (
        <CrashGuard>
          <FirstRun />
        </CrashGuard>
      )}
      <Toasts />
      <CopyDialog />
    </>
  );
}

function Workspace() {
  const here = useStore(place);
  const open = useStore(sidebarOpen);
  const dropping = useStore(dragging);
  return (
    <div className="workspace" data-sidebar-open={open}>
      <header className="narrow-bar">
        <IconButton
          icon="sidebar"
          label={t("common-history")}
          aria-expanded={open}
          onClick={() => sidebarOpen.set(!open)}
        />
        <span>Sourcier</span>
        <IconButton icon="plus" label={t("common-new-question")} onClick={() => go({ page: "ask" })} />
      </header>
      <Button className="skip" onClick={() => document.querySelector("main")?.focus()}>
        {t("common-skip-to-content")}
      </Button>
      <CrashGuard className="sidebar crashed">
        <Sidebar />
      </CrashGuard>
      <main tabIndex={-1}>
        <CrashGuard key={here.page === "run" ? here.id : here.page}>
          {here.page === "ask" && <AskPage />}
          {here.page === "run" && <RunPage id={here.id} />}
          {here.page === "settings" && <SettingsPage tab={here.tab} />}
        </CrashGuard>
      </main>
      {dropping && <div className="drop-veil">{t("common-drop-here")}</div>}
    </div>
  );
}
