import { useCallback, useEffect, useRef, useState } from 'react';
import { useApi } from './api.ts';
import { untilWorkIsForgotten, useCell } from './work.ts';

export interface Loaded<Data> {
  data?: Data;
  error?: Error;
  reload(): Promise<void>;
}

export function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}

interface GetOptions<Data> {
  /** The polling interval while the tab is visible, or a function that picks it from the latest reply. */
  everyMs?: number | ((data?: Data) => number | undefined);
}

/** The reply of a GET route. */
export function useGet<Data>(path: string, { everyMs }: GetOptions<Data> = {}): Loaded<Data> {
  const api = useApi();
  const [state, setState] = useState<{ path: string; data?: Data; error?: Error }>();
  const latest = useRef<AbortController>(undefined);

  const reload = useCallback(async () => {
    latest.current?.abort();
    const request = new AbortController();
    latest.current = request;
    try {
      setState({ path, data: await api.request<Data>('GET', path, { signal: request.signal }) });
    } catch (thrown) {
      if (request.signal.aborted) return;
      setState((old) => ({ ...(old?.path === path && old), path, error: asError(thrown) }));
    }
    if (latest.current === request) latest.current = undefined;
  }, [api, path]);

  useEffect(() => {
    reload();
    return () => latest.current?.abort();
  }, [reload]);

  const data = state?.path === path ? state.data : undefined;
  const pauseMs = typeof everyMs === 'function' ? everyMs(data) : everyMs;
  useEffect(() => {
    const timer = pauseMs && setInterval(() => document.hidden || latest.current || reload(), pauseMs);
    return () => clearInterval(timer);
  }, [reload, pauseMs]);

  return { ...(state?.path === path && state), reload };
}

export interface Action<Args extends unknown[]> {
  /** Never rejects. A call that is still under way is cancelled. */
  run(...args: Args): Promise<void>;
  cancel(): void;
  isBusy: boolean;
  error?: Error;
}

/**
 * An async user action, with its busy and error state. With `keptAs`, that state survives leaving the page.
 */
export function useAction<Args extends unknown[]>(
  perform: (signal: AbortSignal, ...args: Args) => Promise<unknown>,
  { keptAs }: { keptAs?: string } = {},
): Action<Args> {
  const [{ call, error }, state] = useCell<{ call?: AbortController; error?: Error }>(keptAs, {});
  const cancel = (): void => state.get().call?.abort();

  async function run(...args: Args): Promise<void> {
    cancel();
    const call = new AbortController();
    const signal = AbortSignal.any([call.signal, untilWorkIsForgotten()]);
    state.set({ call });
    const error = await perform(signal, ...args).then(() => undefined, asError);
    if (state.get().call === call) state.set({ error: signal.aborted ? undefined : error });
  }
  return { isBusy: call !== undefined, error, run, cancel };
}
