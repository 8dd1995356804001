import { useSyncExternalStore } from "react";

export interface Store<T> {
  get: () => T;
  set: (value: T) => void;
  subscribe: (listener: () => void) => () => void;
}

export function createStore<T>(value: T): Store<T> {
  const listeners = new Set<() => void>();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

/** A store that outlives the page. Fields that the stored value lacks come from `initial`. */
export function createKeptStore<T extends object>(storage: Storage, key: string, initial: T): Store<T> {
  const store = createStore<T>({ ...initial, ...(JSON.parse(storage.getItem(key) ?? "{}") as Partial<T>) });
  store.subscribe(() => storage.setItem(key, JSON.stringify(store.get())));
  return store;
}

export function useStore<T>(store: Store<T>): T {
  return useSyncExternalStore(store.subscribe, store.get);
}
