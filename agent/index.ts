export { SetupError } from './errors.ts';
export type { MemoryMode } from './memory/store.ts';
export type { RunEvent } from './run/context.ts';
export { type PlanResult, planQa, type QaOptions, type QaResult, runQa } from './run/run-qa.ts';
export type * from './run-record.ts';
