import { Fragment, memo, useState } from "react";
import { backend } from "../backend";
import type { Page, Run, TaskCard, TaskStatus } from "../bindings";
import { IconButton } from "../controls/Button";
import { FailureNote } from "../controls/FailureNote";
import { useAction } from "../controls/hooks";
import { Icon, type IconName } from "../controls/Icon";
import { Note } from "../controls/Note";
import { SourceLink } from "../report/opening";
import { reloadRun, startSequel } from "../state/runs";
import { t } from "../words/catalogue";
import { failureText } from "../words/engine";
import { failureTitle, noticeText } from "../words/failures";
import { dotted, siteOf } from "../words/format";
import { Meters } from "./Meters";
import { positionsOf } from "./PlanEditor";
import { SequelForm } from "./SequelForm";

const STATUS_ICONS: Record<TaskStatus, IconName> = {
  pending: "ring",
  in_progress: "half",
  done: "done",
  failed: "crossed",
  skipped: "minus",
  cancelled: "barred",
};

export function Tasks({ run }: { run: Run }) {
  const planning = run.status === "running" || (run.status === "waiting" && run.new_recipients.length === 0);
  return (
    <>
      <Meters run={run} />
      {run.notices.map((notice, index) => (
        <Note key={index} caution>
          {noticeText(notice)}
        </Note>
      ))}
      {run.tasks.length === 0 ? (
        <p className="empty">{planning ? t("run-no-tasks-yet") : t("run-no-tasks")}</p>
      ) : (
        <ol className="card tasks" aria-label={t("run-tasks")}>
          {run.tasks.map((task, index) => (
            <TaskRow key={task.id} run={run} task={task} position={index + 1} />
          ))}
        </ol>
      )}
      {run.status === "done" && (
        <SequelForm
          id={run.id}
          label={t("run-add-task")}
          placeholder={t("run-add-task-placeholder")}
          hint={t("run-add-task-hint")}
          confirm={t("run-add-task")}
          sequel={(title) => ({ kind: "add_task", title })}
        />
      )}
      {run.brief?.text && (
        <section className="brief">
          <h2 className="eyebrow">{t("run-brief")}</h2>
          <p dir="auto" lang={run.brief.language}>
            {run.brief.text}
          </p>
        </section>
      )}
    </>
  );
}

function TaskRow({ run, task, position }: { run: Run; task: TaskCard; position: number }) {
  const [toggled, setToggled] = useState<boolean | null>(null);
  const { act, failure, retry } = useAction();
  // A run that ended with no report is an account of what was tried, so all of it is shown.
  const open = toggled ?? (task.status === "in_progress" || run.status === "failed");
  // Nothing is in progress while the run is stopped.
  const status = task.status === "in_progress" && run.status === "interrupted" ? "pending" : task.status;
  const inVain = status === "done" && run.failure?.code === "no_evidence";
  const unended = task.status === "pending" || task.status === "in_progress";
  const unread = task.pages.filter((page) => page.source === null).length;
  const read = task.pages.length - unread;
  const after = task.status === "pending" && positionsOf(task.after, run.tasks);
  return (
    <li className={`task task-${inVain ? "skipped" : status}`}>
      <Icon name={inVain ? "minus" : STATUS_ICONS[status]} />
      <div className="task-body">
        <button type="button" className="task-head" aria-expanded={open} onClick={() => setToggled(!open)}>
          <strong>
            {position}. <bdi>{task.title}</bdi>
          </strong>
          <span className="hint">
            {dotted(
              inVain ? t("report-nothing-found") : t(`task-status-${status}`),
              task.added && t("run-added"),
              task.reads === "files" && (run.origin === "follow_up" ? t("run-stored-sources") : t("scope-files")),
              after && t("run-after", { tasks: after }),
              task.searches > 0 && t("run-searches", { count: task.searches }),
              read > 0 && t("run-pages-read", { count: read }),
              unread > 0 && t("run-pages-unread", { count: unread }),
            )}
            {task.queries.length + task.pages.length > 0 && <Icon name={open ? "down" : "right"} />}
          </span>
        </button>
        {task.finding && (
          <p className="finding" dir="auto">
            {task.finding}
          </p>
        )}
        {task.failure && (
          <p className="problem" title={failureText(task.failure)}>
            {failureTitle(task.failure)}
          </p>
        )}
        {open && <Work task={task} />}
        {failure && <FailureNote failure={failure} retry={retry} />}
      </div>
      {run.status === "running" && unended && (
        <IconButton
          icon="close"
          label={t("run-cancel-task", { task: position })}
          onClick={() => act(() => backend.cancelTask(run.id, task.id).then(() => reloadRun(run.id)))}
        />
      )}
      {run.status === "done" && (
        <IconButton
          icon="again"
          label={t("run-redo-task", { task: position })}
          onClick={() => act(() => startSequel(run.id, { kind: "redo_task", task: task.id }))}
        />
      )}
    </li>
  );
}

function Work({ task: { queries, pages, reflections, finding } }: { task: TaskCard }) {
  return (
    <dl className="facts">
      {queries.length > 0 && <dt>{t("run-queries")}</dt>}
      {queries.map((query, index) => (
        <dd key={index}>
          <q dir="auto">{query}</q>
        </dd>
      ))}
      {pages.length > 0 && <dt>{t("run-pages")}</dt>}
      {pages.map((page, index) => (
        <dd key={index}>
          <PageLine {...page} />
        </dd>
      ))}
      {reflections.map(({ learned, missing }, index) => {
        const news = learned === finding ? "" : learned;
        return (
          (news || missing) && (
            <Fragment key={index}>
              <dt>{t("run-round", { round: index + 1 })}</dt>
              <dd dir="auto">
                {news}{" "}
                {missing && (
                  <span className="muted">
                    {t("common-labelled", { label: t("run-still-missing"), text: missing })}
                  </span>
                )}
              </dd>
            </Fragment>
          )
        );
      })}
    </dl>
  );
}

/** Takes the fields, not the page: every update brings new objects, and a Deep run has hundreds of these lines. */
const PageLine = memo(function PageLine({ url, title, source, failure }: Page) {
  const name = title || url;
  return (
    <>
      {source === null ? <bdi>{name}</bdi> : <SourceLink source={source}>{name}</SourceLink>}{" "}
      <span className="muted">
        {title && `· ${siteOf(url)}`}
        {failure && " ·"}
      </span>{" "}
      {failure && (
        <span className="problem" title={failureText(failure)}>
          {failure.code === "partly_read" ? failureText(failure) : failureTitle(failure)}
        </span>
      )}
    </>
  );
});
