import { type Command, InvalidArgumentError, Option } from 'commander';
import { CliError, exitCodes } from '../errors.ts';
import { interruptSignal } from '../interrupt.ts';
import type { RunsFlags } from '../runs/actions.ts';
import { print, printJson } from '../terminal.ts';

interface PublishFlags {
  to?: string;
  topic?: string;
  transition: boolean;
  dryRun?: boolean;
  json?: boolean;
}

const runArgument = "a run's id, its two words, its folder, or last";
const hoursPerUnit: Record<string, number> = { h: 1, d: 24, w: 7 * 24 };

export function registerRuns(program: Command): void {
  const load = (): Promise<typeof import('../runs/actions.ts')> => import('../runs/actions.ts');
  const runs = program.command('runs').description('work with the QA runs that are kept in .baas/runs');
  runs
    .command('list', { isDefault: true })
    .description('list runs, newest first')
    .showHelpAfterError('`baas runs --help` lists the subcommands.')
    .option('-n, --limit <count>', 'at most this many (default: 20)', parseLimit)
    .addOption(
      new Option('--verdict <verdict>', 'only runs that ended so').choices([
        'passed',
        'healed',
        'failed',
        'broken',
        'cancelled',
      ]),
    )
    .option('--product <name>', 'only runs of this product')
    .option('--json', 'print them as JSON')
    .action(async (flags: RunsFlags) => (await load()).list(flags));
  runs
    .command('overview')
    .description("show each test's recent results and flakiness, worst first")
    .option('--since <age>', 'only runs and tests of this last stretch of time, such as 7d', parseAge)
    .option('--product <name>', 'only this product')
    .option('--json', 'print it as JSON')
    .action(async (flags: RunsFlags) => (await load()).showOverview(flags));
  runs
    .command('history')
    .description('show how one test did in each run')
    .argument('<test>', 'its name or file, or a part that only it has')
    .option('-n, --limit <count>', 'at most this many results (default: 20)', parseLimit)
    .option('--product <name>', 'the test of this product')
    .option('--json', 'print it as JSON')
    .action(async (test: string, flags: RunsFlags) => (await load()).showHistory(test, flags));
  runs
    .command('open')
    .description("open a run's report in your browser")
    .argument('[run]', runArgument, 'last')
    .option('--json', 'print the paths of its reports, and open nothing')
    .action(async (run: string, flags: RunsFlags) => (await load()).open(run, flags));
  runs
    .command('prune')
    .description('remove old runs, but none that has work left to do')
    .option('--keep <count>', 'keep this many of the newest (default: 50, unless --older-than is given)', parseCount)
    .option('--older-than <age>', 'keep runs that are younger than this, such as 30d', parseAge)
    .option('--dry-run', 'list what would be removed')
    .option('--json', 'print what was removed and kept as JSON')
    .action(async (flags: RunsFlags) => (await load()).prune(flags));
  runs
    .command('publish')
    .description("post a run's results to their tickets; what is there already is not posted again")
    .argument('<run>', runArgument)
    .option('--to <ticket>', 'post a summary of the whole run to this pull request or ticket instead')
    .option('--topic <name>', 'with --to, keep a comment of its own under this name')
    .option('--no-transition', 'only comment')
    .option('--dry-run', 'say what would be done, and write nothing')
    .option('--json', 'print what was done as JSON')
    .action(publish);
}

async function publish(reference: string, { to, topic, transition, dryRun, json }: PublishFlags): Promise<void> {
  const { publishRun, publishSummary, readRun } = await import('../../agent/index.ts');
  const { describePublications } = await import('../qa/publications.ts');
  if (topic !== undefined && to === undefined) throw new CliError('--topic is for a summary.', 'Add --to.');
  const run = await readRun(process.cwd(), reference);
  const { runId } = run.record;
  const signal = interruptSignal();
  const options = { env: process.env, transition, dryRun, signal };
  const publications =
    to === undefined ? await publishRun(run, options) : [await publishSummary(run.record, to, { ...options, topic })];
  if (publications.length === 0)
    throw new CliError(`${runId} has no finished test of a ticket.`, 'To post its summary, add --to.');
  if (json) printJson({ runId, publications });
  else print(describePublications(publications, runId));
  if (signal.aborted) process.exitCode = exitCodes.interrupted;
  else if (publications.some(({ state }) => state === 'not_posted')) process.exitCode = exitCodes.couldNotRun;
}

function parseCount(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

function parseLimit(text: string): number {
  if (!/^0*[1-9]/.test(text)) throw new InvalidArgumentError('Give a whole number from 1.');
  return parseCount(text);
}

/** In milliseconds. There is no `m`, which could be minutes or months. */
function parseAge(text: string): number {
  const [, amount, unit = ''] = /^(\d{1,5}) ?(h|hours?|d|days?|w|weeks?)$/.exec(text.trim().toLowerCase()) ?? [];
  const hours = hoursPerUnit[unit.charAt(0)];
  if (!hours) throw new InvalidArgumentError('Give hours, days or weeks, as in 12h, 30d or 2w.');
  return Number(amount) * hours * 3_600_000;
}
