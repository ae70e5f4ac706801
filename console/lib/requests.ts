import { useCallback, useEffect, useRef, useState } from 'react';
import { useApi } from './api.ts';

export interface Loaded<Data> {
  data?: Data;
  error?: Error;
  reload(): Promise<void>;
}

export function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}

/** The reply of a GET route. With `everyMs` it is asked for again while the page is in view. */
export function useGet<Data>(path: string, { everyMs }: { everyMs?: number } = {}): Loaded<Data> {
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
    const timer = everyMs && setInterval(() => document.hidden || latest.current || reload(), everyMs);
    return () => {
      clearInterval(timer);
      latest.current?.abort();
    };
  }, [reload, everyMs]);

  return { ...(state?.path === path && state), reload };
}

export interface Action<Args extends unknown[]> {
  /** Never rejects. A call that is still under way is cancelled. */
  run(...args: Args): Promise<void>;
  cancel(): void;
  isBusy: boolean;
  error?: Error;
}

/** Something that a person starts, with whether it is under way and why it failed. */
export function useAction<Args extends unknown[]>(
  perform: (signal: AbortSignal, ...args: Args) => Promise<unknown>,
): Action<Args> {
  const [state, setState] = useState<{ isBusy: boolean; error?: Error }>({ isBusy: false });
  const latest = useRef<AbortController>(undefined);

  async function run(...args: Args): Promise<void> {
    latest.current?.abort();
    const call = new AbortController();
    latest.current = call;
    setState({ isBusy: true });
    const error = await perform(call.signal, ...args).then(() => undefined, asError);
    if (latest.current === call) setState({ isBusy: false, error: call.signal.aborted ? undefined : error });
  }
  return { ...state, run, cancel: () => latest.current?.abort() };
}
