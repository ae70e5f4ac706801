export { type ReviewEvent, type Reviewed, type ReviewOptions, reviewRuns } from './review-runs.ts';
export { hasUnfinishedWork } from './work.ts';
