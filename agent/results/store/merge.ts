// The shards of a run, as one run.
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { namesIn } from '../../base/files.ts';
import { unique } from '../../base/text.ts';
import { type RunRecord, runRecordVersion, type TestRecord } from '../record.ts';
import { usageOf, verdictOf } from '../verdict.ts';
import { isRunFile, runFiles } from './files.ts';
import { RunError, readRun, type StoredRun } from './read-run.ts';
import { createRunFolder, type ReportPaths, type RunFolder } from './run-folder.ts';

/** The fields of a record that hold the path of one of the run's files. */
const fileFields = ['screenshot', 'file', 'old', 'new', 'difference', 'video'];

/** Each of `references` is a run, or a folder with runs anywhere below it. It throws unless all shards are there, once. */
export async function mergeShards(
  projectDir: string,
  references: string[],
): Promise<{ record: RunRecord; reports: ReportPaths }> {
  const found = (await Promise.all(references.map((reference) => runsAt(projectDir, reference)))).flat();
  const runs = requireWhole([...new Map(found.map((run) => [run.path, run])).values()]);
  const records = runs.map(({ record }) => record);
  const folder = await createRunFolder(projectDir);
  const placed: [place: number, test: TestRecord][] = [];
  for (const run of runs)
    for (const [at, test] of (await withFilesIn(folder, run)).entries())
      placed.push([run.record.shard?.places[at] ?? 0, test]);
  const tests = placed.sort(([a], [b]) => a - b).map(([, test]) => test);
  const start = Math.min(...records.map(({ startedAt }) => Date.parse(startedAt)));
  const record: RunRecord = {
    ...{ version: runRecordVersion, runId: folder.id, tests, ...usageOf(records) },
    verdict: records.some(({ verdict }) => verdict === 'cancelled') ? 'cancelled' : verdictOf(tests),
    startedAt: new Date(start).toISOString(),
    durationMs: Math.max(...records.map(({ durationMs }) => durationMs)),
    models: unique(records.flatMap(({ models }) => models)),
    warnings: unique(records.flatMap(({ warnings }) => warnings)),
    product: records.find(({ product }) => product)?.product,
    failOnHealed: records.some(({ failOnHealed }) => failOnHealed) || undefined,
    mergedFrom: records.map(({ runId }) => runId),
  };
  return { record, reports: await folder.finish(record) };
}

async function runsAt(projectDir: string, reference: string): Promise<StoredRun[]> {
  const path = resolve(projectDir, reference);
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  const names = isFolder ? await namesIn(path, { recursive: true }) : [];
  // An app's download may have any name.
  const records = names.filter((name) => basename(name) === runFiles.json && basename(dirname(name)) !== 'files');
  const paths = records.length > 0 ? records.map((name) => join(path, name)) : [reference];
  const runs = await Promise.all(paths.map((one) => readRun(projectDir, one)));
  const shards = runs.filter(({ record }) => record.shard);
  if (shards.length === 0) throw new RunError(`${reference} has no run that was made with --shard.`);
  return shards;
}

/** A report that lacks a shard would pass tests that never ran. */
function requireWhole(runs: StoredRun[]): StoredRun[] {
  const nameOf = ({ record: { runId, shard } }: StoredRun): string => `${runId} (${shard?.index}/${shard?.total})`;
  const [first] = runs;
  if (!first?.record.shard) throw new RunError('Name the runs to merge, or a folder that holds them.');
  const { total, tests } = first.record.shard;
  const other = runs.find(({ record: { shard } }) => shard?.total !== total || shard.tests !== tests);
  if (other)
    throw new RunError(
      `${nameOf(first)} and ${nameOf(other)} are not shards of the same tests. Give each the same arguments and files.`,
    );
  return Array.from({ length: total }, (_, at) => {
    const [one, another] = runs.filter(({ record }) => record.shard?.index === at + 1);
    if (!one) throw new RunError(`Shard ${at + 1}/${total} is missing. Run it, or fetch its folder.`);
    if (another) throw new RunError(`${nameOf(one)} and ${nameOf(another)} are the same shard. Leave one out.`);
    return one;
  });
}

/** The run's tests, with their pictures and downloads copied into another run's folder. */
async function withFilesIn(folder: RunFolder, { path, record }: StoredRun): Promise<TestRecord[]> {
  const copies = new Map<string, string>();
  for (const file of (await namesIn(join(path, 'files'))).map((name) => `files/${name}`).filter(isRunFile))
    copies.set(file, await folder.saveFile(basename(file), await readFile(join(path, file))));
  return JSON.parse(JSON.stringify(record.tests), (key, value) =>
    fileFields.includes(key) && typeof value === 'string' && isRunFile(value)
      ? (copies.get(value) ?? 'files/missing')
      : value,
  );
}
