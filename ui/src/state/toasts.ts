import { asFailure } from "../backend";
import type { Failure } from "../bindings";
import { createStore } from "./store";

interface Offer {
  label: string;
  act: () => void;
}

export type Toast = { id: number } & ({ text: string; offer?: Offer } | { failure: Failure; retry: () => void });

const MOST_SHOWN = 4;
let lastId = 0;

export const toasts = createStore<Toast[]>([]);

export function toast(text: string, offer?: Offer) {
  push({ id: ++lastId, text, offer });
}

/** Does something that has no place of its own on screen to fail in. */
export function attempt(work: () => Promise<unknown>) {
  work().catch((error: unknown) => push({ id: ++lastId, failure: asFailure(error), retry: () => attempt(work) }));
}

export function dismiss(id: number) {
  toasts.set(toasts.get().filter((shown) => shown.id !== id));
}

function push(next: Toast) {
  toasts.set([...toasts.get(), next].slice(-MOST_SHOWN));
}
