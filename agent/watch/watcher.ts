import { describeError } from '../base/errors.ts';
import { digest } from '../learning/memory/entry.ts';
import { chooseTarget, readConfig } from '../project/config.ts';
import { openFileStore } from './file-store.ts';
import { lookAt, today, type WatchSetup } from './look.ts';
import type { WatchStatus } from './types.ts';
import { listenForWebhooks } from './webhooks.ts';

export interface Watcher {
  status(): Promise<WatchStatus>;
  /** Polls now. It resolves once the tickets are in the queue, and a fault is in the status. */
  poll(): Promise<void>;
  /** Resolves when the queue is empty. */
  drained(): Promise<void>;
  /** A test that is under way is cancelled, and runs again after the next start. */
  close(): Promise<void>;
}

/** It throws when a setting, the credentials or the query are wrong. Later faults are waited out. */
export async function startWatcher(setup: WatchSetup & { onProblem?(problem: string): void }): Promise<Watcher> {
  const { projectDir, env, settings, onProblem } = setup;
  const { kind, query, status, label, everyMs, callsPerDay } = settings;
  const stop = new AbortController();
  const { signal } = stop;
  const { url } = chooseTarget(await readConfig(projectDir), { name: settings.target });
  const tracker = await kind.connect(env, signal);
  await tracker.check();
  const firstKeys = query ? await tracker.search(query) : [];
  // Watchers of other apps may share a Redis or a project.
  const name = `${kind.id}-${digest([tracker.site, settings.target ?? url]).slice(0, 8)}`;
  const store = env.REDIS_URL
    ? await (await import('./redis-store.ts')).openRedisStore(env.REDIS_URL, name)
    : await openFileStore(projectDir, name);

  let lastPoll: WatchStatus['lastPoll'];
  async function poll(found?: string[]): Promise<void> {
    try {
      const listed = found ?? (query ? await tracker.search(query) : []);
      for (const key of listed) await store.add({ key, isListed: true });
      for (const { key, state, hasLeft } of await store.tickets())
        if (!hasLeft && !listed.includes(key) && (query || state !== 'tested'))
          await store.add({ key, isListed: false });
      lastPoll = { at: new Date().toISOString() };
    } catch (error) {
      if (signal.aborted) return;
      const problem = describeError(error);
      if (problem !== lastPoll?.problem) onProblem?.(problem);
      lastPoll = { at: new Date().toISOString(), problem };
    }
  }
  let polling = poll(firstKeys);
  let next: Promise<void> | undefined;
  /** However many ask while one poll is under way, one more follows. */
  const pollSoon = (): Promise<void> =>
    (next ??= polling.then(() => {
      next = undefined;
      polling = poll();
      return polling;
    }));

  // Only the tracker can say whether an event's ticket fits a query.
  const onTicket = async (key: string): Promise<void> => (query ? void pollSoon() : store.add({ key }));
  const listener = await (settings.webhooks &&
    listenForWebhooks(settings.webhooks, kind.webhook, onTicket).catch(async (error) => {
      await polling;
      await store.close();
      throw error;
    }));
  await polling;
  store.work((look) => lookAt(look, { ...setup, tracker, store, signal }));
  const timer = setInterval(pollSoon, everyMs);

  return {
    status: async () => ({
      ...{ query, status, label, everyMs, callsPerDay, lastPoll },
      tracker: `${kind.name} at ${tracker.site}`,
      webhookUrl: listener?.url,
      queue: store.kind,
      callsToday: await store.callsOn(today()),
      tickets: (await store.tickets()).toSorted((a, b) => b.at.localeCompare(a.at)).slice(0, 200),
    }),
    poll: pollSoon,
    drained: () => store.drained(),
    async close() {
      clearInterval(timer);
      stop.abort();
      await listener?.close();
      await (next ?? polling);
      await store.close();
    },
  };
}
