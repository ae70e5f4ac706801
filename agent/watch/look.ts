// What is done about one ticket: whether it is due, its test, and the posting of the result.

import { describeError } from '../base/errors.ts';
import { fold } from '../base/text.ts';
import type { CallBudget } from '../model/client.ts';
import { readRun, type StoredRun } from '../results/store/index.ts';
import type { QaOptions } from '../runner/prepare.ts';
import type { QaResult } from '../runner/run-qa.ts';
import { publishRun } from '../tickets/publish/publish.ts';
import { fingerprintOf } from '../tickets/ticket.ts';
import { isTrackerError } from '../tickets/tracker/errors.ts';
import type { TrackedTicket, Tracker } from '../tickets/tracker/tracker.ts';
import type { WatchSettings } from './settings.ts';
import type { Look, WatchedTicket, WatchStore } from './types.ts';

/** An app that is being deployed is soon back. After this many runs, the ticket is told that it could not be tested. */
const maxOutages = 3;

export interface WatchSetup {
  projectDir: string;
  env: NodeJS.ProcessEnv;
  settings: WatchSettings;
  run(options: Omit<QaOptions, 'projectDir' | 'env' | 'client'> & { title: string }): Promise<QaResult>;
  onChange?(ticket: WatchedTicket): void;
}

export interface Looking extends WatchSetup {
  tracker: Tracker;
  store: WatchStore;
  signal: AbortSignal;
}

export const today = (): string => new Date().toISOString().slice(0, 10);

const versionOf = (fingerprint: string, { headCommit = '' }: TrackedTicket): string => fingerprint + headCommit;

/** It rejects only when the watcher is stopping, or its store fails. */
export async function lookAt({ key, isListed }: Look, looking: Looking): Promise<void> {
  const { tracker, store, settings, signal, onChange } = looking;
  const knownAs = async (name: string) => (await store.tickets()).find((one) => one.key === name);
  let known = await knownAs(key);
  const blank = { key, url: tracker.linkTo(key), summary: '', version: '', state: 'testing' } as const;
  async function note(change: Partial<WatchedTicket>): Promise<void> {
    const isNews = change.state !== undefined && (change.state !== known?.state || change.detail !== known.detail);
    known = { ...blank, ...known, ...change, at: isNews || !known ? new Date().toISOString() : known.at };
    await store.keep(known);
    if (isNews) onChange?.(known);
  }

  try {
    const current = await tracker.read(key);
    const { ticket } = current;
    if (ticket.key !== key) {
      if (known) await note({ hasLeft: true });
      return await store.add({ key: ticket.key, isListed });
    }
    if (isListed === false && settings.query) return await note({ hasLeft: true });
    if (!isWanted(current, settings)) return known && (await note({ hasLeft: true }));

    const version = versionOf(fingerprintOf(ticket), current);
    // One that comes back has most likely been fixed. One that we closed was reopened by someone who knows better.
    const isBack = known?.hasLeft && !known.wasClosed;
    if (known?.version !== version || isBack) known = undefined;
    if (known?.state === 'tested') return;
    const isSpent = (await store.callsOn(today())) >= settings.callsPerDay;
    if (known?.state === 'deferred' && isSpent) return;
    // With Redis, the run may be on another machine.
    const unposted =
      known?.state === 'unposted' && (await readRun(looking.projectDir, known.runId ?? '').catch(() => undefined));
    if (unposted) return await note(await post(unposted, looking));

    await note({ summary: ticket.summary, version, state: 'testing', detail: undefined });
    const { run, change } = await test(current, known?.outages ?? 0, looking);
    await note(change);
    if (change.state === 'unposted') await note(await post(run, looking));
  } catch (error) {
    signal.throwIfAborted();
    if (isTrackerError(error, 'NOT_FOUND')) return known && (await note({ hasLeft: true }));
    // What has been done stays done.
    if (known?.state !== 'tested' && known?.state !== 'unposted')
      await note({ state: 'stalled', detail: describeError(error) });
  }
}

function isWanted({ status, labels, isClosed }: TrackedTicket, wanted: WatchSettings): boolean {
  const hasStatus = wanted.status ? fold(status) === fold(wanted.status) : !isClosed;
  return hasStatus && (!wanted.label || labels.map(fold).includes(fold(wanted.label)));
}

async function test(
  current: TrackedTicket,
  outages: number,
  { tracker, store, settings, signal, run }: Looking,
): Promise<{ run: StoredRun; change: Partial<WatchedTicket> }> {
  const { key } = current.ticket;
  const day = today();
  const allowed = settings.callsPerDay - (await store.callsOn(day));
  const budget: CallBudget = { callsLeft: allowed };
  // It is posted once it is known to be worth posting. A review would make model calls that no budget counts.
  const options = { targets: [tracker.linkTo(key)], target: settings.target, dryRun: true, learn: false };
  const { record, folder } = await run({ ...options, title: key, budget, signal }).finally(() =>
    store.spend(day, allowed - budget.callsLeft),
  );
  signal.throwIfAborted();
  const [result] = record.tests;
  if (!result?.ticket || result.verdict === 'cancelled' || result.verdict === 'skipped')
    return {
      run: { record, path: folder },
      change: { state: 'tested', verdict: 'cancelled', runId: record.runId, detail: 'The run was cancelled.' },
    };
  const facts = {
    runId: record.runId,
    verdict: result.verdict,
    version: versionOf(result.ticket.fingerprint, current),
  };
  const outage = [result, result.ticket.before].find(
    (one) => one?.verdict === 'broken' && ['environment', 'model'].includes(one.cause ?? ''),
  );
  const next = (): Partial<WatchedTicket> => {
    if (budget.hasRefused)
      return { state: 'deferred', detail: `The day's ${settings.callsPerDay} model calls are spent.` };
    if (outage && outages + 1 < maxOutages) return { state: 'stalled', detail: outage.reason, outages: outages + 1 };
    return { state: 'unposted' };
  };
  return { run: { record, path: folder }, change: { ...facts, ...next() } };
}

async function post(run: StoredRun, { env, signal }: Looking): Promise<Partial<WatchedTicket>> {
  const [publication] = await publishRun(run, { env, signal });
  if (publication?.state === 'not_posted') return { state: 'unposted', detail: publication.error };
  return {
    state: 'tested',
    detail: publication?.status,
    wasClosed: publication?.movedTo !== undefined && run.record.verdict !== 'failed',
  };
}
