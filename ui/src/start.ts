// Connects the window to the backend, once for each load of the web view.

import { asFailure, backend, type MenuCommand } from "./backend";
import type { Failure, Run, Update } from "./bindings";
import { copy } from "./state/clipboard";
import { addPaths, dragging } from "./state/draft";
import { go, place, searchHistory } from "./state/navigation";
import { receiveRun, refreshHistory, titleOf } from "./state/runs";
import { indexStatus, loadSetup } from "./state/settings";
import { createStore } from "./state/store";
import { attempt, toast } from "./state/toasts";
import { t } from "./words/catalogue";
import { language } from "./words/language";

export const startFailure = createStore<Failure | null>(null);

export async function start() {
  attempt(() => Promise.all([backend.onMenu(obey), backend.onDrag(dragging.set, drop)]));
  // The command line shares the history, and cannot tell us what it did.
  window.addEventListener("focus", refreshHistory);
  await connect();
}

export async function connect() {
  try {
    const systemLanguage = await backend.systemLanguage();
    language.set(systemLanguage);
    await Promise.all([backend.onUpdate(receive), loadSetup(systemLanguage)]);
    startFailure.set(null);
    attempt(async () => indexStatus.set(await backend.indexStatus()));
  } catch (error) {
    startFailure.set(asFailure(error));
  }
}

function receive(update: Update) {
  if (update.kind === "indexing") indexStatus.set(update.status);
  else receiveRun(update.run);
  if (update.kind === "attention") pointTo(update.run);
}

function pointTo(run: Run) {
  const here = place.get();
  if (here.page === "run" && here.id === run.id) return;
  toast(t("common-labelled", { label: t(`status-${run.status}`), text: titleOf(run) }), {
    label: t("common-open"),
    act: () => go({ page: "run", id: run.id }),
  });
}

function obey(command: MenuCommand) {
  if (command === "new-question") go({ page: "ask" });
  else if (command === "search-history") searchHistory();
  else if (command === "settings") go({ page: "settings", tab: "integrations" });
  else attempt(() => copy(backend.diagnostics()));
}

function drop(paths: string[]) {
  addPaths(paths);
  go({ page: "ask" });
}
