export { type Export, exportTests } from './export.ts';
export { mergeShards } from './merge.ts';
export { asRunName, RunError, readRun, type StoredRun } from './read-run.ts';
export { createRunFolder, type ReportPaths, type RunFolder, reportOn, reportPaths, writeRun } from './run-folder.ts';
