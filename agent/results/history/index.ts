export { type Digest, digestRun, type Problem } from './digest.ts';
export { digestText } from './digest-text.ts';
export { type PruneOptions, type Pruning, removeOldRuns } from './prune.ts';
export { testIdOf } from './rows.ts';
export { listRuns, type OverviewFilter, overview, type RunFilter } from './runs.ts';
export { listTests, type TestFilter, testHistory } from './tests.ts';
export type * from './types.ts';
