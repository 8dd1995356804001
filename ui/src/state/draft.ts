import type { ProviderName, Request, SearchOptions } from "../bindings";
import { createKeptStore, createStore } from "./store";

/** The question being typed. It names the providers left out, so that one connected later is used. */
export interface Draft extends Omit<Request, "providers" | "approved"> {
  leftOut: ProviderName[];
}

export const plainSearch: SearchOptions = {
  news: false,
  period: null,
  advanced: false,
  allowed_domains: [],
  blocked_domains: [],
};

export const blankDraft: Draft = {
  question: "",
  mode: "standard",
  leftOut: [],
  paths: [],
  no_model: false,
  search: plainSearch,
  language: null,
};

export const draft = createKeptStore(localStorage, "draft", blankDraft);

/** Files are being held over the window. */
export const dragging = createStore(false);

export function changeDraft(change: Partial<Draft>) {
  draft.set({ ...draft.get(), ...change });
}

export function addPaths(paths: string[]) {
  changeDraft({ paths: [...new Set([...draft.get().paths, ...paths])] });
}

export function requestOf({ leftOut, ...rest }: Draft, connected: ProviderName[]): Request {
  const chosen = connected.filter((provider) => !leftOut.includes(provider));
  const folder: ProviderName[] = rest.paths.length > 0 ? ["folder"] : [];
  const providers = chosen.length === connected.length ? null : [...chosen, ...folder];
  return { ...rest, question: rest.question.trim(), providers, approved: false };
}
