import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LiveEvent } from '../../sdk/live.ts';
import { LiveView } from '../browser/index.ts';
import type { ApiError } from '../errors.ts';
import { Connection } from '../sessions/connection.ts';
import type { OpenSession } from '../sessions/sessions.ts';
import type { Exchange } from './exchange.ts';

const lookEveryMs = 200;
const keepAliveMs = 5_000;
/** The caller's credentials are checked when a stream starts, so none may outlast an expired token by much. */
const longestStreamMs = 300_000;

/** Writes `LiveEvent`s until the session ends, the caller hangs up or the stream is due to be asked for again. */
export async function streamLiveView(exchange: Exchange, session: OpenSession, tab: string | undefined): Promise<void> {
  await session.ready;
  const { response } = exchange;
  const signal = AbortSignal.any([exchange.signal, session.ended]);
  response.writeHead(200, {
    'Content-Type': 'application/x-ndjson',
    'Cache-Control': 'no-store',
    'X-Accel-Buffering': 'no',
  });
  const send = newestOfEachType(response);
  const keepAlive = setInterval(() => response.write('\n'), keepAliveMs);
  try {
    const cdp = session instanceof Connection;
    using view = cdp ? await session.view(tab, send) : new LiveView(await session.ready, tab, send);
    let told = '';
    while (!signal.aborted && exchange.elapsedMs < longestStreamMs) {
      // A tab may close while it is asked about. The next look finds the one that took its place.
      const state = await view.refresh(signal).catch(() => undefined);
      const tabs = state?.tabs.map(({ id, url, title }) => ({ id, ...session.mask({ url, title }) })) ?? [];
      const event =
        state && ({ type: 'state', ...state, tabs, isRunning: session.isRunning, cdp: cdp || undefined } as const);
      if (event && JSON.stringify(event) !== told) {
        told = JSON.stringify(event);
        send(event);
      }
      await sleep(lookEveryMs, undefined, { signal }).catch(() => {});
    }
  } finally {
    clearInterval(keepAlive);
  }
  const ending: ApiError | undefined = session.ended.reason;
  response.end(ending && line({ type: 'ended', code: ending.code, message: ending.message }));
}

/** A reader that falls behind skips to the present, and costs no more memory than one that keeps up. */
function newestOfEachType(response: ServerResponse): (event: LiveEvent) => void {
  const waiting = new Map<string, LiveEvent>();
  const flush = (): void => {
    if (response.writableNeedDrain || response.writableEnded) return;
    for (const event of waiting.values()) response.write(line(event));
    waiting.clear();
  };
  response.on('drain', flush);
  return (event) => {
    waiting.set(event.type, event);
    flush();
  };
}

function line(event: LiveEvent): string {
  return `${JSON.stringify(event)}\n`;
}
