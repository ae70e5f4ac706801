// The agent's one face: no other folder imports past this file, but for the table and the types of api/.

import type { LiveRun } from './api/live-run.ts';

export type { QaApi } from './api/index.ts';
export type { TestAudit } from './audit/types.ts';
export { describeError, SetupError } from './base/errors.ts';
export { describeKind as describePage } from './driver/kind.ts';
export type { KnowledgeItem } from './learning/knowledge/layout.ts';
export type { Entry } from './learning/memory/entry.ts';
export { Memory, type MemoryMode } from './learning/memory/store.ts';
export type { ReviewOptions } from './learning/review/queue.ts';
export type { ReviewEvent } from './learning/review/stages.ts';
export { readConfig } from './project/config.ts';
export { chooseProduct, memoryFolder, requireProduct } from './project/products.ts';
export { digestRun, digestText, listRuns, overview, type Pruning, testHistory } from './results/history/index.ts';
export type * from './results/history/types.ts';
export * from './results/record.ts';
export {
  diagnosisFacts,
  failsForHealing,
  failureClasses,
  fullName,
  isExcused,
  noteNotRun,
} from './results/reports/summary.ts';
export { moment, oneLine } from './results/reports/text.ts';
export {
  asRunName,
  type Export,
  exportTests,
  mergeShards,
  readRun,
  reportPaths,
  type StoredRun,
  writeRun,
} from './results/store/index.ts';
export { parseRunId } from './results/store/run-id.ts';
export type { RunEvent } from './runner/events.ts';
export type { QaOptions } from './runner/prepare.ts';
export type { PlanResult, QaResult } from './runner/run-qa.ts';
export type { Publication } from './tickets/publish/publication.ts';
export type { TrackerKind } from './tickets/tracker/tracker.ts';
export { trackers } from './tickets/trackers.ts';
export { readWatchSettings, watchSettings } from './watch/settings.ts';
export type { WatchedTicket, WatchStatus } from './watch/types.ts';
export type { LiveRun };

// What follows is loaded when it is first called, since it brings the parsers, express, the models or a tracker.

export const runQa = onFirstUse(async () => (await import('./runner/run-qa.ts')).runQa);
export const planQa = onFirstUse(async () => (await import('./runner/run-qa.ts')).planQa);
export const reviewRuns = onFirstUse(async () => (await import('./learning/review/queue.ts')).reviewRuns);
export const pruneRuns = onFirstUse(async () => (await import('./runner/prune-runs.ts')).pruneRuns);
export const acceptRun = onFirstUse(async () => (await import('./runner/accept.ts')).acceptRun);
export const exportPlaywright = onFirstUse(async () => (await import('./playwright/project.ts')).exportPlaywright);
export const auditTests = onFirstUse(async () => (await import('./audit/audit.ts')).auditTests);
export const startWatcher = onFirstUse(async () => (await import('./watch/watcher.ts')).startWatcher);
export const explore = onFirstUse(async () => (await import('./author/explore/explore.ts')).explore);
export const scaffold = onFirstUse(async () => (await import('./project/scaffold.ts')).scaffold);
export const createQaApi = onFirstUse(async () => (await import('./api/index.ts')).createQaApi);
export const liveRun = async (title: string): Promise<LiveRun> =>
  new (await import('./api/live-run.ts')).LiveRun(title);
export const services = () => import('./api/services.ts');
export const publishRun = onFirstUse(async () => (await import('./tickets/publish/publish.ts')).publishRun);
export const publishSummary = onFirstUse(async () => (await import('./tickets/publish/summary.ts')).publishSummary);

const knowledge = () => import('./learning/knowledge/library.ts');
export const listKnowledge = onFirstUse(async () => (await knowledge()).listKnowledge);
export const readKnowledge = onFirstUse(async () => (await knowledge()).readKnowledge);
export const forgetKnowledge = onFirstUse(async () => (await knowledge()).forgetKnowledge);
export const addDocument = onFirstUse(async () => (await knowledge()).addDocument);

function onFirstUse<Args extends unknown[], Result>(load: () => Promise<(...args: Args) => Result>) {
  return async (...args: Args): Promise<Awaited<Result>> => await (await load())(...args);
}
