export { SetupError } from './base/errors.ts';
export type { MemoryMode } from './learning/memory/store.ts';
export { type ReviewEvent, type ReviewOptions, reviewRuns } from './learning/review/index.ts';
export type * from './results/record.ts';
export type { RunEvent } from './runner/events.ts';
export type { QaOptions } from './runner/prepare.ts';
export { type PlanResult, planQa, type QaResult, runQa } from './runner/run-qa.ts';
