// Measures the QA agent on an app. bench/eval/README.md explains the phases and the figures.

import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { connect } from '../../cli/connection.ts';
import { loadEnvFile } from '../../cli/env-file.ts';
import { describeError, exitCodes } from '../../cli/errors.ts';
import { interruptSignal } from '../../cli/interrupt.ts';
import { note, print } from '../../cli/terminal.ts';
import { readModelSettings } from '../../llm/index.ts';
import type { App } from '../apps/app.ts';
import { apps } from './apps.ts';
import { copyLearned } from './learned.ts';
import { progressLine, scoreText } from './print.ts';
import { readResult } from './results.ts';
import { runTrials } from './run-trials.ts';
import { score } from './score.ts';
import { type Filters, namesOf, phases, planTrials, type Trial } from './trials.ts';

interface Flags extends Filters {
  app: keyof typeof apps;
  work?: string;
  workers: number;
  learned?: true;
  redo?: true;
  scoreOnly?: true;
  json?: true;
}

function workerCount(text: string): number {
  if (!/^[1-9]\d?$/.test(text)) throw new InvalidArgumentError('Give a number from 1 to 99.');
  return Number(text);
}

/** With no model and nothing asked for in particular, only what can work is run. */
function narrowed(app: App, flags: Flags): Filters {
  const isParticular = flags.test || flags.bug || flags.redesign || flags.work || flags.learned;
  if (readModelSettings(process.env) || isParticular) return flags;
  if (app.literalTests.length === 0)
    throw new Error(`The tests of ${app.name} need a model. See docs/guides/models.md.`);
  note('No model is configured, so only the tests in literal wording run, and no redesign. See docs/guides/models.md.');
  const regressions = flags.phase?.includes('regressions') ? app.regressions : [];
  return { ...flags, test: app.literalTests, bug: namesOf([...app.bugs, ...regressions]) };
}

async function run(trials: Trial[], workDir: string, signal: AbortSignal, flags: Flags): Promise<void> {
  const app = apps[flags.app];
  const { client, close } = await connect();
  try {
    await runTrials({ app, workDir, client, env: process.env, signal }, trials, {
      workers: flags.workers,
      redo: flags.redo ?? false,
      onResult: (result) => note(progressLine(app, result)),
    });
  } finally {
    await close();
    await app.close?.();
  }
}

async function evaluate(flags: Flags): Promise<number> {
  await loadEnvFile(process.env);
  const app = apps[flags.app];
  const planned = planTrials(
    app,
    narrowed(app, {
      ...flags,
      cold: flags.cold ?? flags.phase?.some((phase) => phase === 'cold' || phase === 'fixed'),
    }),
  );
  const workDir = flags.work ? resolve(flags.work) : await mkdtemp(join(tmpdir(), 'baas-eval-'));
  note(`Work folder: ${workDir}`);
  if (flags.learned) await copyLearned(app.name, join(workDir, 'first'));

  const signal = interruptSignal();
  const chosen = planned.filter(({ phase }) => flags.phase?.includes(phase) ?? true);
  if (!flags.scoreOnly) await run(chosen, workDir, signal, flags);

  const stored = await Promise.all(planned.map((trial) => readResult(workDir, trial)));
  const results = stored.filter((result) => result !== undefined);
  const total = score(app, planned, results);
  print(
    flags.json
      ? JSON.stringify({ version: 1, app: app.name, workDir, ...total, results }, null, 2)
      : `\n${scoreText(total)}`,
  );

  const incomplete = total.phases.some(
    (phase) => phase.run < phase.planned && chosen.some((trial) => trial.phase === phase.phase),
  );
  if (incomplete)
    note('Some trials have not run. Each needs its test to have passed before, in the same --work folder.');
  if (signal.aborted) return exitCodes.interrupted;
  if (total.findings.some(({ finding }) => finding !== 'could not test')) return exitCodes.failed;
  return incomplete || total.findings.length > 0 ? exitCodes.couldNotRun : 0;
}

const command = new Command('npm run eval --')
  .description("Run an app's tests first, again, against each bug and against each redesign, and score the agent.")
  .addOption(new Option('--app <name>', 'the app to test').choices(Object.keys(apps)).default('shop'))
  .option('--work <folder>', 'keep memory and results here, and carry on from what it holds')
  .addOption(new Option('--phase <names...>', 'run only these phases').choices(phases))
  .option('--test <names...>', 'only these tests, by file name without the extension')
  .option('--bug <names...>', 'only these bugs or regressions')
  .option('--redesign <names...>', 'only these redesigns or harmless changes; "all" is every harmless change at once')
  .option('--cold', 'also meet each bug with no memory, and then its fix')
  .option('--learned', 'start from the memory in bench/eval/learned, which needs no model')
  .option('--workers <number>', 'how many tests run at once', workerCount, 1)
  .option('--redo', 'also run the trials that already have a verdict')
  .option('--score-only', 'run nothing, and score what the work folder holds')
  .option('--json', 'print the score and every result as JSON')
  .exitOverride((error) => process.exit(error.exitCode === 0 ? 0 : exitCodes.couldNotRun))
  .parse();

try {
  process.exitCode = await evaluate(command.opts<Flags>());
} catch (error) {
  note(describeError(error));
  process.exit(exitCodes.couldNotRun);
}
