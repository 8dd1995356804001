import { useRef } from "react";
import { flushSync } from "react-dom";
import type { Scope, Task } from "../bindings";
import { Button, IconButton } from "../controls/Button";
import { GrowingText, Select } from "../controls/fields";
import { t } from "../words/catalogue";
import { list } from "../words/format";

interface PlanEditorProps {
  tasks: Task[];
  proposed: Task[];
  scopes: Scope[];
  onChange: (tasks: Task[]) => void;
}

export function PlanEditor({ tasks, proposed, scopes, onChange }: PlanEditorProps) {
  const editor = useRef<HTMLDivElement>(null);
  const addButton = useRef<HTMLButtonElement>(null);
  const focusTask = (index: number) =>
    (editor.current?.querySelectorAll("textarea")[index] ?? addButton.current)?.focus();

  function add() {
    // A removed task's id is not given to another sub-question.
    const id = Math.max(0, ...[...proposed, ...tasks].map((task) => task.id)) + 1;
    flushSync(() =>
      onChange([...tasks, { id, title: "", query: "", terms: [], after: [], reads: scopes[0] ?? "web" }]),
    );
    focusTask(tasks.length);
  }

  function remove(index: number) {
    flushSync(() => onChange(tasks.toSpliced(index, 1)));
    focusTask(index);
  }

  function move(task: Task, from: number, to: number) {
    if (to >= 0 && to < tasks.length) onChange(tasks.toSpliced(from, 1).toSpliced(to, 0, task));
  }

  return (
    <div ref={editor} className="plan-editor">
      <ol aria-label={t("run-tasks")}>
        {tasks.map((task, index) => {
          const position = index + 1;
          const change = (changed: Partial<Task>) => onChange(tasks.with(index, { ...task, ...changed }));
          const after = positionsOf(task.after, tasks);
          return (
            <li key={task.id}>
              <span className="position">{position}</span>
              <GrowingText
                aria-label={t("plan-task", { task: position })}
                placeholder={t("plan-task-placeholder")}
                value={task.title}
                onChange={(title) => change({ title })}
                onEnter={() => focusTask(position)}
              />
              {after && <span className="badge">{t("run-after", { tasks: after })}</span>}
              {scopes.length > 1 && (
                <Select
                  labelHidden
                  label={t("plan-task-reads", { task: position })}
                  value={task.reads}
                  options={scopes.map((scope) => [scope, t(`scope-${scope}`)] as const)}
                  onChange={(reads) => change({ reads })}
                />
              )}
              <div className="task-tools">
                <IconButton
                  icon="arrowUp"
                  label={t("plan-move-up", { task: position })}
                  aria-disabled={index === 0}
                  onClick={() => move(task, index, index - 1)}
                />
                <IconButton
                  icon="arrowDown"
                  label={t("plan-move-down", { task: position })}
                  aria-disabled={position === tasks.length}
                  onClick={() => move(task, index, index + 1)}
                />
                <IconButton
                  icon="close"
                  label={t("plan-remove-task", { task: position })}
                  onClick={() => remove(index)}
                />
              </div>
            </li>
          );
        })}
      </ol>
      <Button ref={addButton} look="quiet" icon="plus" onClick={add}>
        {t("run-add-task")}
      </Button>
    </div>
  );
}

/** Tasks are named to the analyst by their place in the list, not by their ids: "1 and 3". */
export function positionsOf(ids: number[], tasks: { id: number }[]) {
  return list(tasks.flatMap((task, index) => (ids.includes(task.id) ? [String(index + 1)] : [])));
}
