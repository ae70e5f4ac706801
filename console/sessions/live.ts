import { useRef, useState } from 'react';
import type { LiveEvent } from '../../sdk/index.ts';
import { hasStatus } from '../lib/api.ts';
import { useStream } from '../lib/stream.ts';

type Of<Type> = Extract<LiveEvent, { type: Type }>;

export interface Live {
  frame?: Of<'frame'>;
  state?: Of<'state'>;
  ended?: Of<'ended'>;
  error?: Error;
  showTab(id: string): void;
}

/** What a session shows now. A tab that opens is followed, as in any browser: sign-in often happens in a popup. */
export function useLive(sessionId: string): Live {
  const [latest, setLatest] = useState<Omit<Live, 'showTab'>>({});
  const [tab, showTab] = useState<string>();
  const knownTabs = useRef<string[]>(undefined);
  const query = new URLSearchParams({ id: sessionId, ...(tab && { tab }) });
  const error = useStream<LiveEvent>(`/api/async/live?${query}`, {
    onLine(event) {
      setLatest((old) => ({ ...old, [event.type]: event }));
      if (event.type === 'state') {
        const opened = event.tabs.findLast(({ id }) => knownTabs.current?.includes(id) === false);
        if (opened) showTab(opened.id);
        knownTabs.current = event.tabs.map(({ id }) => id);
      }
      return event.type === 'ended';
    },
  });
  return { ...latest, error, showTab };
}

/** The address of the tab that is shown. */
export function urlOf({ state }: Live): string {
  return state?.tabs.find(({ id }) => id === state.shown)?.url ?? '';
}

/** Why the session is not open, if it is not. */
export function endingOf({ ended, error }: Live): { message: string } | undefined {
  return ended ?? (hasStatus(error, 404) || hasStatus(error, 410) ? error : undefined);
}
