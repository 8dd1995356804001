import { useCallback, useRef, useState } from "react";
import { backend } from "../backend";
import type { Run } from "../bindings";
import { Awaiting } from "../controls/FailureNote";
import { useLoaded } from "../controls/hooks";
import { Tabs } from "../controls/Tabs";
import { Changes } from "../report/Changes";
import { Evidence } from "../report/Evidence";
import { OpenSource, type Opened } from "../report/opening";
import { Reader } from "../report/Reader";
import { SourcePane } from "../report/SourcePane";
import { useRun } from "../state/runs";
import { namesOf, t } from "../words/catalogue";
import { Announcer } from "./Announcer";
import { AttachmentCard } from "./AttachmentCard";
import { Calls } from "./Calls";
import { RunHeader } from "./RunHeader";
import { SequelForm } from "./SequelForm";
import { Standing } from "./Standing";
import { Tasks } from "./Tasks";

type Tab = "report" | "changes" | "evidence" | "tasks" | "calls";

export function RunPage({ id }: { id: string }) {
  const { run, ...loading } = useRun(id);
  const [opened, setOpened] = useState<Opened | null>(null);
  const opener = useRef<HTMLElement>(null);
  const open = useCallback((source: Opened, from: HTMLElement) => {
    opener.current = from;
    setOpened(source);
    // The report narrows to make room, which moves the sentence that was being read.
    requestAnimationFrame(() => from.scrollIntoView({ block: "nearest" }));
  }, []);
  const close = useCallback(() => {
    setOpened(null);
    requestAnimationFrame(() => opener.current?.focus());
  }, []);

  if (!run) {
    return (
      <div className="centred">
        <Awaiting {...loading} />
      </div>
    );
  }
  return (
    <OpenSource value={open}>
      <div className="page">
        <div className="column run">
          <RunHeader run={run} />
          <Announcer run={run} />
          <Standing run={run} />
          <Views run={run} />
        </div>
      </div>
      {opened && <SourcePane key={JSON.stringify(opened)} run={run} opened={opened} onClose={close} />}
    </OpenSource>
  );
}

function Views({ run }: { run: Run }) {
  const { id, attachment } = run;
  const hasReport = run.status === "done";
  const report = useLoaded(useCallback(async () => (hasReport ? backend.report(id) : undefined), [id, hasReport]));
  const view = report.value;
  const [chosen, setChosen] = useState<Tab | null>(null);

  const compared = attachment !== null && attachment.changes !== null;
  const tabs: Tab[] = hasReport
    ? ["report", ...(compared ? (["changes"] as const) : []), "evidence", "tasks", "calls"]
    : ["tasks", "calls"];
  const opening = !hasReport ? "tasks" : compared && run.origin === "rerun" ? "changes" : "report";
  const tab = chosen && tabs.includes(chosen) ? chosen : opening;

  function panel() {
    if (tab === "tasks") return <Tasks run={run} />;
    if (tab === "calls") return <Calls run={run} />;
    if (!view) return <Awaiting {...report} />;
    if (tab === "evidence") return <Evidence id={id} view={view} onChange={report.replace} />;
    if (tab === "changes")
      return view.report.comparison && <Changes comparison={view.report.comparison} lang={view.report.language} />;
    return (
      <>
        <Reader view={view} />
        <SequelForm
          id={id}
          label={t("run-follow-up")}
          placeholder={t("run-follow-up-placeholder")}
          hint={t("run-follow-up-hint")}
          confirm={t("run-ask")}
          sequel={(question) => ({ kind: "follow_up", question })}
        />
      </>
    );
  }

  return (
    <>
      {attachment && <AttachmentCard id={id} attachment={attachment} view={view} />}
      <Tabs label={t("run-views")} tabs={tabs} names={namesOf("run-tab")} current={tab} onChange={setChosen}>
        {panel()}
      </Tabs>
    </>
  );
}
