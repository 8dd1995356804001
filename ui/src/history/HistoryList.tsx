import { useState } from "react";
import type { RunSummary, Status, Watch } from "../bindings";
import { Icon, type IconName } from "../controls/Icon";
import { Menu } from "../controls/Menu";
import { go, place } from "../state/navigation";
import { titleOf } from "../state/runs";
import { useStore } from "../state/store";
import { t } from "../words/catalogue";
import { briefMoment, dotted } from "../words/format";
import { useHousekeeping } from "./housekeeping";

// None of these moves: the sidebar is always in view, and must cost nothing.
const STATUS_ICONS: Record<Exclude<Status, "done">, IconName> = {
  running: "clock",
  waiting: "question",
  interrupted: "paused",
  failed: "crossed",
  rejected: "barred",
  cancelled: "minus",
};

export function HistoryList({ runs, watches, unfolded }: { runs: RunSummary[]; watches: Watch[]; unfolded: boolean }) {
  const series = new Map<string, RunSummary[]>();
  for (const run of runs) series.set(run.series, [...(series.get(run.series) ?? []), run]);
  const groups = [...series.entries()];
  const isPinned = ([, members]: (typeof groups)[number]) => members.some((run) => run.pinned);
  const sections = [
    { heading: t("history-pinned"), groups: groups.filter(isPinned) },
    { heading: t("history-recent"), groups: groups.filter((group) => !isPinned(group)) },
  ];
  return sections.map(
    ({ heading, groups }) =>
      groups.length > 0 && (
        <div key={heading}>
          <h2 className="eyebrow">{heading}</h2>
          <ul aria-label={heading}>
            {groups.map(([id, members]) => (
              <Series
                key={id}
                runs={members}
                watched={watches.some((watch) => watch.series === id)}
                unfolded={unfolded}
              />
            ))}
          </ul>
        </div>
      ),
  );
}

/** The runs of one question, under the pinned one or else the newest that researched it. */
function Series({ runs, watched, unfolded }: { runs: RunSummary[]; watched: boolean; unfolded: boolean }) {
  const here = useStore(place);
  const [toggled, setToggled] = useState<boolean | null>(null);
  const followUps = runs.filter((run) => run.origin === "follow_up").map((run) => run.question);
  const head =
    runs.find((run) => run.pinned) ??
    runs.find((run) => !followUps.includes(run.question) && run.origin !== "translation") ??
    runs[0];
  if (!head) return null;
  const others = runs.filter((run) => run !== head);
  const currentId = here.page === "run" ? here.id : null;
  const open = toggled ?? (unfolded || others.some((run) => run.id === currentId || run.status === "waiting"));
  return (
    <li>
      <Row run={head} current={head.id === currentId} watched={watched} />
      {others.length > 0 && (
        <button type="button" className="series-toggle" aria-expanded={open} onClick={() => setToggled(!open)}>
          <Icon name={open ? "down" : "right"} />
          {t("history-related", { runs: others.length })}
        </button>
      )}
      {open && others.length > 0 && (
        <ul className="series">
          {others.map((run) => (
            <li key={run.id}>
              <Row run={run} current={run.id === currentId} />
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}

function Row({ run, current, watched = false }: { run: RunSummary; current: boolean; watched?: boolean }) {
  const { items, dialog } = useHousekeeping(run);
  const title = titleOf(run);
  const kind = run.status === "done" ? run.origin !== "asked" && t(`origin-${run.origin}`) : t(`status-${run.status}`);
  return (
    <div className="history-row">
      <button
        type="button"
        title={title}
        aria-current={current && "page"}
        onClick={() => go({ page: "run", id: run.id })}
      >
        <span className="history-title" dir="auto">
          {title}
        </span>
        <span className={`history-facts status-${run.status}`}>
          {run.status !== "done" && <Icon name={STATUS_ICONS[run.status]} />}
          <span className="clipped">{dotted(kind, briefMoment(run.created_at))}</span>
          {watched && <Icon name="eye" label={t("history-watched")} />}
        </span>
      </button>
      <Menu icon="more" label={t("history-actions-for", { title })} items={items} />
      {dialog}
    </div>
  );
}
