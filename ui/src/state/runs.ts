import { useCallback, useEffect, useSyncExternalStore } from "react";
import { backend } from "../backend";
import type { Run, RunSummary, Sequel } from "../bindings";
import { useLoaded } from "../controls/hooks";
import { go } from "./navigation";
import { createStore, useStore } from "./store";

const REDRAW_MS = 60;
const POLL_MS = 2000;

const runs = new Map<string, Run>();
const redraws = createStore(0);
let redrawDue = false;

/** Goes up whenever the list of runs, or of watches, may have changed. */
export const historyVersion = createStore(0);

export function refreshHistory() {
  historyVersion.set(historyVersion.get() + 1);
}

export function titleOf(run: RunSummary) {
  return run.name ?? run.question;
}

/** A burst of updates is drawn once. */
export function receiveRun(run: Run) {
  const known = runs.get(run.id);
  runs.set(run.id, run);
  if (known?.status !== run.status) refreshHistory();
  if (redrawDue) return;
  redrawDue = true;
  setTimeout(() => {
    redrawDue = false;
    redraws.set(redraws.get() + 1);
  }, REDRAW_MS);
}

export async function reloadRun(id: string) {
  const before = runs.get(id);
  const run = await backend.run(id);
  // An update that overtook this answer is the newer of the two.
  if (runs.get(id) === before) receiveRun(run);
}

/** Shows a run that was just started, whose first updates may have come already. */
export function showNewRun(run: Run) {
  if (!runs.has(run.id)) receiveRun(run);
  go({ page: "run", id: run.id });
}

export async function startSequel(id: string, sequel: Sequel) {
  showNewRun(await backend.sequel(id, sequel));
}

/** The run as it stands, kept current while it is on screen. */
export function useRun(id: string) {
  const run = useSyncExternalStore(redraws.subscribe, () => runs.get(id));
  const { failure, reload } = useLoaded(
    useCallback(() => reloadRun(id), [id]),
    useStore(historyVersion),
  );
  // A run that the command line works sends us no updates. Each one that does come puts the next poll off.
  useEffect(() => {
    if (run?.status !== "running") return;
    const timer = setInterval(reload, POLL_MS);
    return () => clearInterval(timer);
  }, [run, reload]);
  return { run, failure, reload };
}
