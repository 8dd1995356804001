import { useState } from "react";
import type { Disclosure, Limits, Pending, Task } from "../bindings";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { FailureNote } from "../controls/FailureNote";
import { TextField } from "../controls/fields";
import { focusOnMount, useAction } from "../controls/hooks";
import { Note } from "../controls/Note";
import { Problem } from "../controls/SavedField";
import { common, periodNames } from "../words/common";
import { serviceName } from "../words/engine/translate";
import { dollars, list } from "../words/format";
import type { DecisionProps } from "./ClarifyDialog";
import { PlanEditor } from "./PlanEditor";
import { disclosedNames, plan as words, t } from "./words";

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
  const seeFiles = disclosures.filter(({ local, receives }) => !local && receives.includes("file_text"));
  return (
    <Dialog
      wide
      title={words.title}
      onClose={onClose}
      onSubmit={comment === null ? approve : replan}
      actions={
        comment === null ? (
          <>
            <Button look="quiet" icon="again" onClick={() => setComment("")}>
              {words.askNewPlan}
            </Button>
            <Button className="pushed" onClick={() => act(() => decide({ kind: "reject" }))}>
              {words.reject}
            </Button>
            <Button look="primary" type="submit" busy={busy} disabled={approved.length === 0}>
              {words.approve}
            </Button>
          </>
        ) : (
          <>
            <TextField
              ref={focusOnMount}
              labelHidden
              label={words.comment}
              placeholder={words.comment}
              value={comment}
              onChange={setComment}
            />
            <Button onClick={() => setComment(null)}>{common.cancel}</Button>
            <Button look="primary" type="submit" busy={busy}>
              {words.replan}
            </Button>
          </>
        )
      }
    >
      {failure && <FailureNote failure={failure} />}
      {seeFiles.length > 0 && (
        <Note caution icon="warning">
          {words.fileTextLeaves(list(seeFiles.map(({ service }) => service)))}
        </Note>
      )}
      <div className="brief">
        <h3 dir="auto" lang={plan.brief.language}>
          {plan.brief.title}
        </h3>
        <p dir="auto" lang={plan.brief.language}>
          {plan.brief.text}
        </p>
        {plan.brief.period && <span className="badge">{periodNames[plan.brief.period]}</span>}
      </div>
      <PlanEditor tasks={tasks} proposed={plan.tasks} scopes={scopes} onChange={setTasks} />
      {approved.length === 0 && <Problem text={words.needsTask} />}
      <dl className="facts">
        <dt>{words.estimate}</dt>
        <dd>
          {words.estimateText(estimate.calls, estimate.model_calls)}{" "}
          {common.labelled(t.cost, dollars(estimate.dollars))}.{" "}
          {approved.length !== plan.tasks.length && words.estimateOutdated}
        </dd>
        <dt>{words.limits}</dt>
        <dd>{limitsText(limits)}</dd>
        <dt>{words.whoReceives}</dt>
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
  const parts = [t.callCount(limits.calls), words.steps(limits.steps), words.minutes(limits.seconds / 60)];
  if (limits.tokens !== null) parts.push(words.tokens(limits.tokens));
  if (limits.dollars !== null) parts.push(dollars(limits.dollars));
  return words.atMost(list(parts));
}

function Disclosures({ disclosures }: { disclosures: Disclosure[] }) {
  if (disclosures.length === 0) return words.nothingLeaves;
  return (
    <ul>
      {disclosures.map(({ service, local, receives }, index) => (
        <li key={index}>
          <strong>{serviceName(service)}</strong>
          {common.labelled(
            local ? ` (${words.onThisComputer})` : "",
            list(receives.map((what) => disclosedNames[what])),
          )}
        </li>
      ))}
    </ul>
  );
}
