import type { Command } from 'commander';
import { exitCodeOf } from '../qa/exit-code.ts';
import { print, printJson } from '../terminal.ts';

export function registerMerge(program: Command): void {
  program
    .command('merge')
    .description('join the shards of a QA run into one run, with one report and one exit code')
    .argument('<runs...>', 'the runs, or folders that hold them')
    .option('--json', 'print the result as JSON')
    .action(merge);
}

async function merge(references: string[], { json }: { json?: boolean }): Promise<void> {
  const [{ mergeShards }, { summary }] = await Promise.all([
    import('../../agent/index.ts'),
    import('../qa/summary.ts'),
  ]);
  const { record, reports } = await mergeShards(process.cwd(), references);
  if (json) printJson({ ...record, reports });
  else print(summary(record, reports.html));
  process.exitCode = await exitCodeOf(record);
}
