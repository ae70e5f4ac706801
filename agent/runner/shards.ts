import { digest } from '../learning/memory/entry.ts';
import type { ShardRecord } from '../results/record.ts';
import type { Job } from './jobs.ts';

export type Shard = Pick<ShardRecord, 'index' | 'total'>;

/**
 * The jobs of one shard, with their places counted anew. The longest job goes to the shard with the fewest steps so
 * far, by the files alone, so that every machine comes to the same answer.
 */
export function shardOf(all: Job[], { index, total }: Shard): { jobs: Job[]; shard: ShardRecord } {
  // A ticket has its steps only where its plan is stored.
  const weightOf = ({ entries }: Job): number =>
    entries.reduce((sum, { test }) => sum + 2 + (test.ticket ? 5 : test.steps.length), 0);
  const loads = Array<number>(total).fill(0);
  const chosen = new Set<Job>();
  for (const job of all.toSorted((a, b) => weightOf(b) - weightOf(a))) {
    const lightest = loads.indexOf(Math.min(...loads));
    loads[lightest] = (loads[lightest] ?? 0) + weightOf(job);
    if (lightest === index - 1) chosen.add(job);
  }
  const own = all.filter((job) => chosen.has(job));
  const places = own.flatMap(({ entries }) => entries.map((entry) => entry.index));
  const tests = digest(
    all.map((job) => [weightOf(job), job.entries.map(({ test }) => [test.source.location, test.name])]),
  );
  return {
    jobs: own.map((job) => ({
      ...job,
      entries: job.entries.map((entry) => ({ ...entry, index: places.indexOf(entry.index) })),
    })),
    shard: { index, total, tests, places },
  };
}
