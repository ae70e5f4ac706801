export { digestRun } from './digest.ts';
export { digestText } from './digest-text.ts';
export { type PruneOptions, type Pruning, removeOldRuns } from './prune.ts';
export { listRuns, overview } from './runs.ts';
export { listTests, testHistory } from './tests.ts';
export type * from './types.ts';
