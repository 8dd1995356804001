import { useState } from "react";
import type { Limits, Pending, Task } from "../bindings";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { FailureNote } from "../controls/FailureNote";
import { TextField } from "../controls/fields";
import { focusOnMount, useAction } from "../controls/hooks";
import { Problem } from "../controls/SavedField";
import { t } from "../words/catalogue";
import { dollars, list } from "../words/format";
import type { DecisionProps } from "./ClarifyDialog";
import { Disclosures, FileTextWarning } from "./Disclosures";
import { PlanEditor } from "./PlanEditor";

type Approval = Extract<Pending, { kind: "approval" }>;

export function PlanDialog({
  approval,
  limits,
  open,
  onClose,
  decide,
}: DecisionProps & { approval: Approval; limits: Limits }) {
  const { plan, estimate, disclosures, scopes } = approval;
  const [tasks, setTasks] = useState(plan.tasks);
  const [comment, setComment] = useState<string | null>(null);
  const { act, busy, failure } = useAction();
  if (!open) return null;

  const approved = asApproved(tasks, plan.tasks);
  const replan = () => act(() => decide({ kind: "replan", comment: comment?.trim() ?? "" }));
  const approve = () => act(() => decide({ kind: "approve", tasks: approved }));
  return (
    <Dialog
      wide
      title={t("plan-title")}
      onClose={onClose}
      onSubmit={comment === null ? approve : replan}
      actions={
        comment === null ? (
          <>
            <Button look="quiet" icon="again" onClick={() => setComment("")}>
              {t("plan-ask-new-plan")}
            </Button>
            <Button className="pushed" onClick={() => act(() => decide({ kind: "reject" }))}>
              {t("plan-reject")}
            </Button>
            <Button look="primary" type="submit" busy={busy} disabled={approved.length === 0}>
              {t("plan-approve")}
            </Button>
          </>
        ) : (
          <>
            <TextField
              ref={focusOnMount}
              labelHidden
              label={t("plan-comment")}
              placeholder={t("plan-comment")}
              value={comment}
              onChange={setComment}
            />
            <Button onClick={() => setComment(null)}>{t("common-cancel")}</Button>
            <Button look="primary" type="submit" busy={busy}>
              {t("plan-replan")}
            </Button>
          </>
        )
      }
    >
      {failure && <FailureNote failure={failure} />}
      <FileTextWarning disclosures={disclosures} />
      <div className="brief">
        <h3 dir="auto" lang={plan.brief.language}>
          {plan.brief.title}
        </h3>
        <p dir="auto" lang={plan.brief.language}>
          {plan.brief.text}
        </p>
        {plan.brief.period && <span className="badge">{t(`period-${plan.brief.period}`)}</span>}
      </div>
      <PlanEditor tasks={tasks} proposed={plan.tasks} scopes={scopes} onChange={setTasks} />
      {approved.length === 0 && <Problem text={t("plan-needs-task")} />}
      <dl className="facts">
        <dt>{t("plan-estimate")}</dt>
        <dd>
          {t("plan-estimate-text", { calls: estimate.calls, model_calls: estimate.model_calls })}{" "}
          {t("common-labelled", { label: t("run-cost"), text: dollars(estimate.dollars) })}.{" "}
          {approved.length !== plan.tasks.length && t("plan-estimate-outdated")}
        </dd>
        <dt>{t("plan-limits")}</dt>
        <dd>{limitsText(limits)}</dd>
        <dt>{t("plan-who-receives")}</dt>
        <dd>
          <Disclosures disclosures={disclosures} />
        </dd>
      </dl>
    </Dialog>
  );
}

/** Drops blank tasks, what depended on a removed one, and the search that was written for a title since reworded. */
function asApproved(edited: Task[], proposed: Task[]): Task[] {
  const kept = edited.filter(({ title }) => title.trim() !== "");
  return kept.map((task) => {
    const title = task.title.trim();
    const asProposed = proposed.some(
      (old) => old.id === task.id && old.title.trim() === title && old.reads === task.reads,
    );
    const after = task.after.filter((id) => kept.some((other) => other.id === id));
    return { ...task, title, after, ...(asProposed ? {} : { query: "", terms: [] }) };
  });
}

function limitsText(limits: Limits) {
  const parts = [
    t("run-call-count", { count: limits.calls }),
    t("plan-steps", { count: limits.steps }),
    t("plan-minutes", { count: limits.seconds / 60 }),
  ];
  if (limits.tokens !== null) parts.push(t("plan-tokens", { count: limits.tokens }));
  if (limits.dollars !== null) parts.push(dollars(limits.dollars));
  return t("plan-at-most", { limits: list(parts) });
}
