import { useState, type ReactNode } from "react";
import { backend } from "../backend";
import type { Decision, Pending, Run } from "../bindings";
import { Button } from "../controls/Button";
import { reloadRun } from "../state/runs";
import { t } from "../words/catalogue";
import { ClarifyDialog } from "./ClarifyDialog";
import { PlanDialog } from "./PlanDialog";
import { RecipientsDialog } from "./RecipientsDialog";

interface WaitingProps {
  run: Run;
  pending: Pending;
  cancel: ReactNode;
}

/** What a run is waiting for, and the dialog that answers it. */
export function Waiting(props: WaitingProps) {
  const { pending } = props;
  // Another plan starts afresh. A change of settings renews only what stands around it, and must not undo its edits.
  return <Asking key={JSON.stringify(pending.kind === "approval" ? pending.plan : pending)} {...props} />;
}

/** The dialogs stay mounted while closed, so that what was typed in them is kept. */
function Asking({ run, pending, cancel }: WaitingProps) {
  const [open, setOpen] = useState(true);
  const dialog = {
    open,
    onClose: () => setOpen(false),
    decide: (decision: Decision) => backend.decide(run.id, decision).then(() => reloadRun(run.id)),
  };
  const ask = (text: string, label: string, shown: ReactNode) => (
    <>
      <div className="card standing row">
        <p>{text}</p>
        <div className="row">
          {cancel}
          <Button look="primary" onClick={() => setOpen(true)}>
            {label}
          </Button>
        </div>
      </div>
      {shown}
    </>
  );

  if (pending.kind === "answers") {
    const clarify = <ClarifyDialog {...dialog} questions={pending.questions} />;
    return ask(t("run-questions-wait"), t("run-answer-questions"), clarify);
  }
  const { tasks } = pending.plan;
  // With the old settings put back nobody is new, but a plan that was approved, or has no tasks, stays as it is.
  if (run.new_recipients.length > 0 || run.brief !== null || tasks.length === 0) {
    const recipients = <RecipientsDialog {...dialog} recipients={run.new_recipients} tasks={tasks} />;
    return ask(t("run-recipients-wait", { count: run.new_recipients.length }), t("run-review-recipients"), recipients);
  }
  return ask(
    t("run-plan-waits"),
    t("run-review-plan"),
    <PlanDialog {...dialog} approval={pending} limits={run.limits} />,
  );
}
