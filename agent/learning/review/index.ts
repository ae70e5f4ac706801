export { type ReviewOptions, reviewRuns } from './queue.ts';
export type { ReviewEvent } from './stages.ts';
