import { flushSync } from "react-dom";
import { createKeptStore, createStore } from "./store";

export type SettingsTab = "integrations" | "sources" | "limits" | "reports" | "general";
export type Place =
  | { page: "ask" }
  | { page: "run"; id: string }
  /** `service` is the one whose failure led here. */
  | { page: "settings"; tab: SettingsTab; service?: string | null };

export const place = createKeptStore<Place>(sessionStorage, "place", { page: "ask" });

/** In a narrow window the sidebar is folded away until it is asked for. */
export const sidebarOpen = createStore(false);

export function go(to: Place) {
  sidebarOpen.set(false);
  place.set(to);
}

export function searchHistory() {
  flushSync(() => sidebarOpen.set(true));
  document.getElementById("history-search")?.focus();
}
