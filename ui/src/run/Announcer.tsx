import type { Run } from "../bindings";
import { common, statusNames, taskStatusNames } from "../words/common";
import { phaseNames } from "./words";

/** Tells screen readers how the run goes. A live region speaks only the lines that change. */
export function Announcer({ run }: { run: Run }) {
  const running = run.status === "running";
  return (
    <div className="unseen" role="log">
      <p>{running ? phaseNames[run.phase] : statusNames[run.status]}</p>
      {running &&
        run.tasks
          .filter((task) => task.status !== "pending")
          .map((task) => <p key={task.id}>{common.labelled(taskStatusNames[task.status], task.title)}</p>)}
    </div>
  );
}
