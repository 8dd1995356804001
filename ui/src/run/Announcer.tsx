import type { Run } from "../bindings";
import { t } from "../words/catalogue";

/** Tells screen readers how the run goes. A live region speaks only the lines that change. */
export function Announcer({ run }: { run: Run }) {
  const running = run.status === "running";
  return (
    <div className="unseen" role="log">
      <p>{running ? t(`phase-${run.phase}`) : t(`status-${run.status}`)}</p>
      {running &&
        run.tasks
          .filter((task) => task.status !== "pending")
          .map((task) => (
            <p key={task.id}>{t("common-labelled", { label: t(`task-status-${task.status}`), text: task.title })}</p>
          ))}
    </div>
  );
}
