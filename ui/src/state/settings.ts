import { backend, type WebProvider } from "../backend";
import type { IndexStatus, PresetInfo, Readiness, Settings } from "../bindings";
import { language, type Language } from "../words/language";
import { createStore, useStore } from "./store";

interface Setup {
  settings: Settings;
  readiness: Readiness;
  presets: PresetInfo[];
  providers: WebProvider[];
  systemLanguage: Language;
}

export const setup = createStore<Setup | null>(null);
export const indexStatus = createStore<IndexStatus>({ done: 0, total: 0, unreadable: [] });

export function useSetup(): Setup {
  return loaded(useStore(setup));
}

export async function loadSetup(systemLanguage: Language) {
  const [settings, readiness, presets, providers] = await Promise.all([
    backend.settings(),
    backend.readiness(),
    backend.presets(),
    backend.providers(),
  ]);
  show({ settings, readiness, presets, providers, systemLanguage });
}

let lastTurn: Promise<unknown> = Promise.resolve();

/** Fields save as they are left. Taking turns lets a Test, or the next change, see what was just saved. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const turn = lastTurn.then(work);
  lastTurn = turn.catch(() => undefined);
  return turn;
}

export async function afterSaves<T>(work: () => Promise<T>): Promise<T> {
  await lastTurn;
  return work();
}

export function changeSettings(change: Partial<Settings> | ((settings: Settings) => Partial<Settings>)) {
  return inTurn(async () => {
    const before = loaded(setup.get());
    const changed = typeof change === "function" ? change(before.settings) : change;
    const settings = await backend.saveSettings({ ...before.settings, ...changed }, before.settings);
    show({ ...before, settings, readiness: await backend.readiness() });
    if (settings.language !== before.settings.language) await backend.refreshMenu();
    return settings;
  });
}

export function changeKey(change: () => Promise<unknown>) {
  return inTurn(async () => {
    await change();
    show({ ...loaded(setup.get()), readiness: await backend.readiness() });
  });
}

function show(next: Setup) {
  const chosen = next.settings.language;
  language.set(chosen === "en" || chosen === "fr" ? chosen : next.systemLanguage);
  setup.set(next);
}

function loaded(value: Setup | null): Setup {
  if (!value) throw new Error("The settings were used before they were loaded.");
  return value;
}
