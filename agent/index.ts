export { SetupError } from './errors.ts';
export type { MemoryMode } from './memory/store.ts';
export { type ReviewEvent, type ReviewOptions, reviewRuns } from './review/index.ts';
export type { RunEvent } from './run/events.ts';
export type { QaOptions } from './run/prepare.ts';
export { type PlanResult, planQa, type QaResult, runQa } from './run/run-qa.ts';
export type * from './run-record.ts';
