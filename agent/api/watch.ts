import { readWatchSettings } from '../watch/settings.ts';
import { startWatcher, type Watcher } from '../watch/watcher.ts';
import type { Handlers, QaSetup } from './handler.ts';
import type { LiveRuns } from './live-runs.ts';
import { Refusal } from './refusal.ts';

const retryMs = 60_000;

/** Starts the watcher that the server's settings describe, if they describe one. Its runs are shown like any other. */
export function watchHandlers({ projectDir, env }: QaSetup, live: LiveRuns): Handlers<'watch'> {
  async function start(): Promise<Watcher | undefined> {
    const settings = readWatchSettings(env);
    return settings && startWatcher({ projectDir, env, settings, run: (options) => live.perform(options) });
  }
  let starting = start();
  let retry: NodeJS.Timeout | undefined;
  let isClosed = false;
  // A tracker that is away when the server starts must not leave its tickets unwatched for good.
  const keepTrying = (): void =>
    void starting.catch(() => {
      if (isClosed) return;
      retry = setTimeout(() => {
        starting = start();
        keepTrying();
      }, retryMs);
    });
  keepTrying();
  live.beforeClose(async () => {
    isClosed = true;
    clearTimeout(retry);
    await (await starting.catch(() => undefined))?.close();
  });

  return {
    'get /watch': async () => ({ watch: await (await starting)?.status() }),
    async 'post /watch/poll'() {
      const watcher = await starting;
      if (!watcher) throw new Refusal('NOT_FOUND', 'This server watches no tickets.', 'See docs/guides/watch.md.');
      await watcher.poll();
    },
  };
}
