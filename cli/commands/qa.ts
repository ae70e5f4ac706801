import { type Command, InvalidArgumentError, Option } from 'commander';
import type { QaOptions, QaResult, RunEvent } from '../../agent/index.ts';
import { type ConnectionOptions, connect, withConnectionOptions } from '../connection.ts';
import { exitCodes } from '../errors.ts';
import { interruptSignal } from '../interrupt.ts';
import { exitCodeOf } from '../qa/exit-code.ts';
import { print, printJson } from '../terminal.ts';

interface QaFlags extends ConnectionOptions {
  url?: string;
  target?: string;
  model?: string;
  var?: Record<string, string>;
  retries?: number;
  product?: string;
  tag?: string[];
  skipTag?: string[];
  parallel?: boolean;
  workers?: number;
  failOnHealed?: boolean;
  device?: string[];
  pauseOnFailure?: boolean;
  shard?: QaOptions['shard'];
  learn: boolean;
  detach?: boolean;
  memory: boolean;
  readOnlyMemory?: boolean;
  jql?: string;
  allowEmpty?: boolean;
  before?: string;
  keep?: boolean;
  planOnly?: boolean;
  transition: boolean;
  dryRun?: boolean;
  json?: boolean;
  headed?: boolean;
}

export function registerQa(program: Command): void {
  const command = program
    .command('qa')
    .description('test a web app from steps in plain English, or from tickets')
    .argument('[tests...]', 'test files, suites, folders, or the keys or addresses of tickets (default: qa)')
    .option('--url <url>', 'the app to test (default: the target in qa/config.yaml)')
    .option('--target <name>', 'a target of qa/config.yaml')
    .option('--product <name>', 'only the tests of this product')
    .option('--tag <tags>', 'only the tests with one of these tags; may be repeated', collect)
    .option('--skip-tag <tags>', 'leave out the tests with one of these tags; may be repeated', collect)
    .option('--parallel', 'run several tests and suites at once')
    .option('--workers <count>', 'how many at once; implies --parallel (default: 3)', parseWorkers)
    .option('--shard <index/total>', 'run one part of the tests, such as 2/5; `baas merge` joins the parts', parseShard)
    .option('--device <names>', 'run on these: desktop, "iPhone 15", 390x844; may be repeated', collect)
    .option('--fail-on-healed', 'exit with 1 when a test passed only after healing')
    .addOption(
      new Option('--pause-on-failure', 'keep the browser open at a failed step, to edit it and try again').conflicts([
        'server',
        'parallel',
        'workers',
        'planOnly',
      ]),
    )
    .option('--model <name>', 'a model entry of qa/config.yaml')
    .option('--var <name=value>', 'give {{name}} a value; may be repeated', addVariable)
    .option(
      '--retries <count>',
      'start a test again if it does not pass; a later pass is reported as flaky',
      parseCount,
    )
    .option('--no-memory', 'neither use nor change qa/memory')
    .addOption(new Option('--read-only-memory', 'use qa/memory but do not change it, as in CI').conflicts('memory'))
    .option('--no-learn', 'stop at the verdict: no review, and no model call after it')
    .option('--detach', 'exit at the verdict, and review the run in the background')
    .option('--jql <query>', 'test every Jira ticket that matches')
    .option('--allow-empty', 'exit with 0 when --jql finds no ticket')
    .addOption(new Option('--plan-only', "print a ticket's plan as a Markdown test, and stop").conflicts('json'))
    .option('--before <url>', "the old build, on which a ticket's test must fail; or the name of a target")
    .option('--keep', 'add each test that has shown its fix to qa/tests')
    .option('--no-transition', 'comment on tickets, but leave their status as it is')
    .option('--dry-run', 'test tickets, but write nothing to their tracker')
    .option('--json', 'print the result as JSON, and progress on standard error')
    .option('--headed', 'the same as --headful');
  withConnectionOptions(command).action(qa);
}

async function qa(tests: string[], flags: QaFlags): Promise<void> {
  const interrupt = interruptSignal();
  const headful = flags.headed || flags.headful;
  const env = { ...process.env, ...(headful && { BROWSER_HEADFUL: 'true' }) };
  const pausing = flags.pauseOnFailure
    ? await (await import('../qa/debugger.ts')).startDebugger(
        tests.join(', ') || 'qa',
        env,
        interrupt,
        flags.json ? process.stderr : process.stdout,
      )
    : undefined;
  const { client, close } = pausing ?? (await connect({ server: flags.server, headful }));
  const signal = pausing?.options.signal ?? interrupt;
  const { url, target, model, retries, jql, allowEmpty, transition, dryRun } = flags;
  const { product, tag: tags, skipTag: skipTags, parallel, workers, failOnHealed } = flags;
  const options: QaOptions = {
    ...{ client, signal, url, target, model, retries, jql, allowEmpty, transition, dryRun },
    ...{ product, tags, skipTags, parallel, workers, failOnHealed, shard: flags.shard },
    devices: flags.device?.flatMap((names) => names.split(',').map((name) => name.trim())),
    ...pausing?.options,
    before: flags.before,
    keep: flags.keep,
    learn: flags.learn ? undefined : false,
    projectDir: process.cwd(),
    targets: tests.length > 0 || jql !== undefined ? tests : ['qa'],
    env: process.env,
    variables: flags.var,
    memory: !flags.memory ? 'off' : flags.readOnlyMemory ? 'read-only' : 'read-write',
  };
  let result: QaResult | undefined;
  try {
    if (flags.planOnly) process.exitCode = await printPlans(options);
    else result = await runTests(options, flags);
  } catch (error) {
    if (!signal.aborted) throw error;
    process.exitCode = exitCodes.interrupted;
  } finally {
    await close();
  }
  if (!result?.awaitsReview || signal.aborted) return;
  const { review, reviewDetached } = await import('../qa/review.ts');
  // Reviewing other runs may write to qa/, so a read-only run reviews only itself.
  const scope = { runId: result.record.runId, only: options.memory !== 'read-write', signal };
  if (flags.detach) reviewDetached(scope);
  else await review(scope);
}

/** Sets the exit code, which nothing after it changes. */
async function runTests(options: QaOptions, { json }: QaFlags): Promise<QaResult> {
  const [{ runQa }, { createProgress }, { summary }, { describePublications }] = await Promise.all([
    import('../../agent/index.ts'),
    import('../qa/progress.ts'),
    import('../qa/summary.ts'),
    import('../qa/publications.ts'),
  ]);
  const progress = createProgress(json ? process.stderr : process.stdout);
  const onEvent = (event: RunEvent): void => {
    progress.show(event);
    options.onEvent?.(event);
  };
  const result = await runQa({ ...options, onEvent });
  const { record, reports, publications } = result;
  progress.say(summary(record, reports.html));
  if (publications.length > 0) progress.say(describePublications(publications, record.runId));
  if (json) printJson({ ...record, reports, publications });
  process.exitCode = await exitCodeOf(record);
  return result;
}

async function printPlans(options: QaOptions): Promise<number> {
  const [{ planQa }, { createProgress }] = await Promise.all([
    import('../../agent/index.ts'),
    import('../qa/progress.ts'),
  ]);
  const progress = createProgress(process.stderr);
  const plans = await planQa({ ...options, onEvent: progress.show });
  options.signal?.throwIfAborted();
  for (const plan of plans) {
    if ('markdown' in plan) print(plan.markdown);
    else progress.say(`error: ${plan.name}: ${plan.problem}`);
  }
  return plans.every((plan) => 'markdown' in plan) ? 0 : exitCodes.couldNotRun;
}

function addVariable(pair: string, given: Record<string, string> = {}): Record<string, string> {
  const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
  if (!name) throw new InvalidArgumentError('Write it as name=value.');
  return { ...given, [name]: value };
}

function collect(value: string, given: string[] = []): string[] {
  return [...given, value];
}

function parseShard(text: string): QaOptions['shard'] {
  const [index = 0, total = 0] = /^(\d{1,3})\/(\d{1,3})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > total) throw new InvalidArgumentError('Write it as 2/5, from 1/5 to 5/5.');
  return { index, total };
}

function parseWorkers(text: string): number {
  if (!/^[1-9]\d?$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1 to 99.');
  return Number(text);
}

function parseCount(text: string): number {
  if (!/^\d{1,2}$/.test(text)) throw new InvalidArgumentError('Give a whole number from 0 to 99.');
  return Number(text);
}
