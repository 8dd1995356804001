import { useState, type ReactNode } from "react";
import { backend } from "../backend";
import type { Run, Wait } from "../bindings";
import { Button } from "../controls/Button";
import { FailureNote } from "../controls/FailureNote";
import { useAction, useSeconds } from "../controls/hooks";
import { Icon } from "../controls/Icon";
import { Note } from "../controls/Note";
import { IndexProgress } from "../history/IndexProgress";
import { go } from "../state/navigation";
import { reloadRun, showNewRun } from "../state/runs";
import { t } from "../words/catalogue";
import { failureTitle } from "../words/failures";
import { editQuestion } from "./editQuestion";
import { Waiting } from "./Waiting";

/** How a run with no report stands, and what the analyst can do about it. */
export function Standing({ run }: { run: Run }) {
  const { id, status, pending, parent } = run;
  const { act, busy, failure, retry } = useAction();
  const command = (send: (id: string) => Promise<unknown>) => () => act(() => send(id).then(() => reloadRun(id)));
  const askAnew = () =>
    act(async () => showNewRun(await backend.ask({ ...run.request, question: run.question, approved: false })));

  const cancel = <Button onClick={command(backend.cancel)}>{t("run-cancel-run")}</Button>;
  const edit = <Button onClick={() => editQuestion(run)}>{t("run-edit-question")}</Button>;
  const resume = (
    <Button look="primary" busy={busy} onClick={command(backend.resume)}>
      {t("run-resume")}
    </Button>
  );
  const callOut = (text: string, first: ReactNode, second?: ReactNode) => (
    <div className="card standing row">
      <p>{text}</p>
      <div className="row">
        {first}
        {second}
      </div>
    </div>
  );

  function standing() {
    switch (status) {
      case "running":
        return <Working run={run} writeNow={command(backend.writeNow)} cancel={cancel} />;
      case "waiting":
        return pending && <Waiting run={run} pending={pending} cancel={cancel} />;
      case "interrupted":
        if (!run.failure) return callOut(t("run-interrupted"), cancel, resume);
        return (
          <FailureNote failure={run.failure}>
            {resume}
            {cancel}
          </FailureNote>
        );
      case "failed":
        if (run.origin === "follow_up" && run.failure?.code === "no_evidence") {
          return callOut(
            t("run-stored-sources-lack"),
            <Button look="primary" busy={busy} onClick={askAnew}>
              {t("run-research-anew")}
            </Button>,
          );
        }
        return (
          run.failure && (
            <FailureNote failure={run.failure} retry={run.origin === "asked" ? askAnew : undefined}>
              {edit}
            </FailureNote>
          )
        );
      case "rejected":
        // The other sequels show no plan, so what was turned down was a recipient.
        if (parent === null || run.origin === "rerun") return callOut(t("run-rejected"), edit);
        return callOut(
          t("run-declined"),
          <Button onClick={() => go({ page: "run", id: parent })}>{t("run-open-parent")}</Button>,
        );
      case "cancelled":
        return callOut(t("run-cancelled"), edit);
      case "done":
        return null;
    }
  }

  return (
    <>
      {standing()}
      {failure && <FailureNote failure={failure} retry={retry} />}
    </>
  );
}

function Working({ run, writeNow, cancel }: { run: Run; writeNow: () => void; cancel: ReactNode }) {
  const ended = run.tasks.filter(({ status }) => status !== "pending" && status !== "in_progress").length;
  const researching = run.phase === "researching" || run.phase === "reviewing";
  return (
    <>
      <div className="card standing row">
        <Icon name="clock" />
        <p>
          <strong>{t(`phase-${run.phase}`)}</strong>{" "}
          {researching && run.tasks.length > 0 && (
            <span className="muted">{t("run-tasks-ended", { ended, all: run.tasks.length })}</span>
          )}
        </p>
        <div className="row">
          {researching && <Button onClick={writeNow}>{t("run-write-now")}</Button>}
          {cancel}
        </div>
        {run.phase === "indexing" && <IndexProgress />}
      </div>
      {run.waits.map((wait) => (
        <Retrying key={`${wait.task ?? ""} ${wait.until}`} wait={wait} />
      ))}
    </>
  );
}

function Retrying({ wait }: { wait: Wait }) {
  const [seconds] = useState(() => Math.ceil((Date.parse(wait.until) - Date.now()) / 1000));
  const left = Math.max(0, seconds - useSeconds(true));
  return (
    <Note caution icon="clock">
      {failureTitle(wait.failure)}. {t("run-retrying-in", { seconds: left })}
    </Note>
  );
}
