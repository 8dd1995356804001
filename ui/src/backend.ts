// The only module that talks to Tauri. Every command rejects with a `Failure`.

import { Channel, invoke } from "@tauri-apps/api/core";
import { listen } from "@tauri-apps/api/event";
import { getCurrentWebview } from "@tauri-apps/api/webview";
import type * as Shapes from "./bindings";

export type MenuCommand = "new-question" | "search-history" | "settings" | "copy-diagnostics";
export type WebProvider = Shapes.ProviderInfo & { name: Exclude<Shapes.ProviderName, "folder"> };
export type Range = Shapes.Citation["range"];

export const backend = {
  ask: (request: Shapes.Request) => invoke<Shapes.Run>("ask", { request }),
  sequel: (id: string, sequel: Shapes.Sequel) => invoke<Shapes.Run>("sequel", { id, sequel }),
  decide: (id: string, decision: Shapes.Decision) => invoke("decide", { id, decision }),
  resume: (id: string) => invoke("resume", { id }),
  cancel: (id: string) => invoke("cancel", { id }),
  cancelTask: (id: string, task: number) => invoke("cancel_task", { id, task }),
  writeNow: (id: string) => invoke("write_now", { id }),

  run: (id: string) => invoke<Shapes.Run>("run", { id }),
  calls: (id: string) => invoke<Shapes.Call[]>("calls", { id }),
  history: (filter: Shapes.HistoryFilter) => invoke<Shapes.RunSummary[]>("history", { filter }),
  pin: (id: string, pinned: boolean) => invoke("pin", { id, pinned }),
  rename: (id: string, name: string) => invoke("rename", { id, name }),
  delete: (id: string) => invoke("delete", { id }),
  restore: (id: string) => invoke("restore", { id }),
  watches: () => invoke<Shapes.Watch[]>("watches"),
  watch: (id: string, every: Shapes.Interval, dollars: number | null) => invoke("watch", { id, every, dollars }),
  unwatch: (id: string) => invoke("unwatch", { id }),

  report: (id: string) => invoke<Shapes.ReportView>("report", { id }),
  markdown: (id: string) => invoke<string>("markdown", { id }),
  source: (id: string, source: string, passage: Range, quote: Range) =>
    invoke<Shapes.SourceView>("source", { id, source, passage, quote }),
  strike: (id: string, claim: number, struck: boolean) => invoke<Shapes.ReportView>("strike", { id, claim, struck }),
  openPdf: (id: string) => invoke("open_pdf", { id }),
  showInFolder: (id: string) => invoke("show_in_folder", { id }),
  saveAs: (id: string, format: Shapes.Format) => invoke<string | null>("save_as", { id, format }),
  openSource: (id: string, source: string) => invoke("open_source", { id, source }),
  openLink: (url: string) => invoke("open_link", { url }),

  settings: () => invoke<Shapes.Settings>("settings"),
  /** Only what differs from `base` is saved, so that a change made meanwhile on the command line is kept. */
  saveSettings: (settings: Shapes.Settings, base: Shapes.Settings) =>
    invoke<Shapes.Settings>("save_settings", { settings, base }),
  readiness: () => invoke<Shapes.Readiness>("readiness"),
  presets: () => invoke<Shapes.PresetInfo[]>("presets"),
  providers: () => invoke<WebProvider[]>("providers"),
  keyState: (url: string) => invoke<Shapes.KeyState>("key_state", { url }),
  saveKey: (url: string, key: string) => invoke("save_key", { url, key }),
  holdKey: (url: string, key: string) => invoke("hold_key", { url, key }),
  forgetKey: (url: string) => invoke("forget_key", { url }),
  findLocalServers: () => invoke<Shapes.LocalServer[]>("find_local_servers"),
  listModels: (choice: Shapes.ModelChoice) => invoke<string[]>("list_models", { choice }),
  testModel: (choice: Shapes.ModelChoice) => invoke<Shapes.ModelTest>("test_model", { choice }),
  testProvider: (provider: Shapes.ProviderName) => invoke<Shapes.ProviderTest>("test_provider", { provider }),
  indexStatus: () => invoke<Shapes.IndexStatus>("index_status"),
  manualFolder: () => invoke<string>("manual_folder"),
  choosePaths: (kind: "folders" | "files" | "logo") => invoke<string[]>("choose_paths", { kind }),
  openLogs: () => invoke("open_logs"),
  diagnostics: () => invoke<string>("diagnostics"),
  refreshMenu: () => invoke("refresh_menu"),
  systemLanguage: () => invoke<"en" | "fr">("system_language"),

  onUpdate: (receive: (update: Shapes.Update) => void) => invoke("subscribe", { channel: new Channel(receive) }),
  onMenu: (receive: (command: MenuCommand) => void) => listen<MenuCommand>("menu", ({ payload }) => receive(payload)),
  onDrag: (hover: (over: boolean) => void, drop: (paths: string[]) => void) =>
    getCurrentWebview().onDragDropEvent(({ payload }) => {
      hover(payload.type === "enter" || payload.type === "over");
      if (payload.type === "drop") drop(payload.paths);
    }),
};

/** Tauri itself rejects with a string, and our own code throws `Error`s. */
export function asFailure(error: unknown): Shapes.Failure {
  if (typeof error === "object" && error !== null && "code" in error && "service" in error) {
    return error as Shapes.Failure;
  }
  return { code: "internal", message: String(error), service: null };
}
