import { useCallback, useEffect, useEffectEvent, useRef, useState } from "react";
import { asFailure } from "../backend";
import type { Failure } from "../bindings";

export interface Loaded<T> {
  value: T | undefined;
  failure: Failure | undefined;
  reload: () => void;
  replace: (value: T) => void;
}

/** Loads again when `load` or `version` changes. The last value stays on screen meanwhile. */
export function useLoaded<T>(load: () => Promise<T>, version?: unknown): Loaded<T> {
  const [{ value, failure }, setOutcome] = useState<{ value?: T; failure?: Failure }>({});
  const [reloads, setReloads] = useState(0);
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setOutcome({ value }),
      (error: unknown) => wanted && setOutcome({ failure: asFailure(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [load, version, reloads]);
  const reload = useCallback(() => setReloads((times) => times + 1), []);
  const replace = useCallback((value: T) => setOutcome({ value }), []);
  return { value, failure, reload, replace };
}

/** Does one thing at a time, so that a double click starts one run, and keeps its failure to be shown in place. */
export function useAction() {
  const [{ busy, failure, retry }, setState] = useState<{ busy: boolean; failure?: Failure; retry?: () => void }>({
    busy: false,
  });
  const working = useRef(false);
  function act(work: () => Promise<unknown>) {
    if (working.current) return;
    working.current = true;
    setState({ busy: true });
    work()
      .then(
        () => setState({ busy: false }),
        (error: unknown) => setState({ busy: false, failure: asFailure(error), retry: () => act(work) }),
      )
      .finally(() => {
        working.current = false;
      });
  }
  return { act, busy, failure, retry };
}

/** Whole seconds since the component was first drawn. No timer runs unless `ticking`. */
export function useSeconds(ticking: boolean) {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    if (!ticking) return;
    const since = Date.now();
    const timer = setInterval(() => setSeconds(Math.round((Date.now() - since) / 1000)), 1000);
    return () => clearInterval(timer);
  }, [ticking]);
  return ticking ? seconds : 0;
}

/** Follows `value` at most once in `milliseconds`, and always ends on its latest. No timer runs while it is still. */
export function useThrottled<T>(value: T, milliseconds: number) {
  const [followed, setFollowed] = useState(value);
  const catchUp = useEffectEvent(() => setFollowed(value));
  const behind = followed !== value;
  useEffect(() => {
    if (!behind) return;
    const timer = setTimeout(catchUp, milliseconds);
    return () => clearTimeout(timer);
  }, [behind, followed, milliseconds]);
  return followed;
}

export function useEscape(act: () => void) {
  useEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const taken = event.defaultPrevented || document.querySelector("dialog[open]");
      if (event.key === "Escape" && !taken) act();
    };
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, [act]);
}

/** For `ref`: focuses an element as it appears. */
export function focusOnMount(element: HTMLElement | null) {
  element?.focus({ preventScroll: true });
}
