import { existsSync } from 'node:fs';
import {
  listRuns,
  overview,
  pruneRuns,
  type RunVerdict,
  readRun,
  reportPaths,
  testHistory,
  writeRun,
} from '../../agent/index.ts';
import { note, print, printJson } from '../terminal.ts';
import { openFile } from './open-file.ts';
import { historyView, overviewView, pruningView, runsView } from './views.ts';

export interface RunsFlags {
  json?: boolean;
  limit?: number;
  verdict?: RunVerdict;
  product?: string;
  /** In milliseconds. */
  since?: number;
  keep?: number;
  /** In milliseconds. */
  olderThan?: number;
  dryRun?: boolean;
}

const keptByDefault = 50;

const warn = (message: string): void => note(`warning: ${message}`);

export async function list({ json, limit, verdict, product }: RunsFlags): Promise<void> {
  const runs = await listRuns(process.cwd(), { limit, verdict, product, warn });
  if (json) printJson(runs);
  else if (runs.length > 0) print(runsView(runs));
  else noteNoRuns(verdict ?? product);
}

export async function showOverview({ json, product, since }: RunsFlags): Promise<void> {
  const start = since === undefined ? undefined : new Date(Date.now() - since).toISOString();
  const figures = await overview(process.cwd(), { product, since: start, warn });
  if (json) printJson(figures);
  else if (figures.runs > 0) print(overviewView(figures));
  else noteNoRuns(since ?? product);
}

export async function showHistory(test: string, { json, limit, product }: RunsFlags): Promise<void> {
  const history = await testHistory(process.cwd(), test, { limit, product, warn });
  if (json) printJson(history);
  else print(historyView(history));
}

export async function open(reference: string, { json }: RunsFlags): Promise<void> {
  const { path, record } = await readRun(process.cwd(), reference);
  const reports = reportPaths(path);
  if (!existsSync(reports.html)) await writeRun(path, record);
  if (json) return printJson({ runId: record.runId, folder: path, reports });
  print(reports.html);
  if (!(await openFile(reports.html, process.env))) note('No browser could be started here. Open that file in one.');
}

export async function prune({ json, keep, olderThan, dryRun }: RunsFlags): Promise<void> {
  const limits = { keep: keep ?? (olderThan === undefined ? keptByDefault : 0), olderThanMs: olderThan };
  const pruning = await pruneRuns(process.cwd(), { ...limits, dryRun });
  if (json) printJson(pruning);
  else print(pruningView(pruning, dryRun));
}

function noteNoRuns(filter: unknown): void {
  note(filter === undefined ? 'There is no run here yet. Run `baas qa` in this folder first.' : 'No run matches.');
}
