import type { Command } from 'commander';
import { CliError, exitCodes } from '../errors.ts';
import { interruptSignal } from '../interrupt.ts';
import { print } from '../terminal.ts';

interface PublishFlags {
  transition: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export function registerRuns(program: Command): void {
  program
    .command('runs')
    .description('work with the QA runs that are kept in .baas/runs')
    .command('publish')
    .description("post a run's results to their Jira tickets; what is there already is not posted again")
    .argument('<run>', "a run's id, its two words, its folder, or last")
    .option('--no-transition', 'only comment')
    .option('--dry-run', 'say what would be done, and write nothing to Jira')
    .option('--json', 'print what was done as JSON')
    .action(publish);
}

async function publish(reference: string, { transition, dryRun, json }: PublishFlags): Promise<void> {
  const [{ publishRun }, { readRun }, { describePublications }] = await Promise.all([
    import('../../agent/jira/index.ts'),
    import('../../agent/runs/index.ts'),
    import('../qa/publications.ts'),
  ]);
  const run = await readRun(process.cwd(), reference);
  const { runId } = run.record;
  const signal = interruptSignal();
  const publications = await publishRun(run, { env: process.env, transition, dryRun, signal });
  if (publications.length === 0) throw new CliError(`${runId} has no finished test of a Jira ticket.`);
  print(json ? JSON.stringify({ runId, publications }, null, 2) : describePublications(publications, runId));
  if (signal.aborted) process.exitCode = exitCodes.interrupted;
  else if (publications.some(({ state }) => state === 'not_posted')) process.exitCode = exitCodes.couldNotRun;
}
