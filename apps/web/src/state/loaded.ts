import { useCallback, useEffect, useEffectEvent, useState } from 'react';

export interface Loaded<T> {
  /** The last good answer. It stays while the next one loads, so that a screen does not flicker. */
  data: T | undefined;
  error: unknown;
  /** Whether `data` answers the present key. */
  current: boolean;
  reload: () => void;
}

/** Loads whenever `key` changes, and again after `refreshMs` while the page is in view. */
export function useLoaded<T>(
  load: () => Promise<T>,
  key: readonly unknown[],
  refreshMs?: (data: T | undefined) => number,
): Loaded<T> {
  const wanted = JSON.stringify(key);
  const [state, setState] = useState<{ data?: T; error?: unknown; key?: string }>({});
  const [round, setRound] = useState(0);
  const reload = useCallback(() => setRound((count) => count + 1), []);
  const loadNow = useEffectEvent(load);
  const delayAfter = useEffectEvent((data?: T) => refreshMs?.(data));

  useEffect(() => {
    const left = new AbortController();
    let timer: number | undefined;
    const refresh = () =>
      document.hidden
        ? document.addEventListener('visibilitychange', reload, { once: true, signal: left.signal })
        : reload();
    const settle = (outcome: { data: T; key: string } | { error: unknown; data?: never }) => {
      if (left.signal.aborted) return;
      setState((before) => ({ ...before, error: undefined, ...outcome }));
      const delay = delayAfter(outcome.data);
      if (delay) timer = window.setTimeout(refresh, delay);
    };
    loadNow().then(
      (data) => settle({ data, key: wanted }),
      (error: unknown) => settle({ error }),
    );
    return () => {
      left.abort();
      clearTimeout(timer);
    };
  }, [wanted, round, reload]);

  return { data: state.data, error: state.error, current: state.key === wanted, reload };
}

/** A value once it has stopped changing. */
export function useSettled<T>(value: T, ms = 250): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return settled;
}
