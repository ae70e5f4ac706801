import { asFailure, SetupError } from '../base/errors.ts';
import { type Diagnosis, StepFailure } from '../base/failure.ts';
import { ModelClient } from '../model/client.ts';
import { hasPassed, type TestRecord, type Usage } from '../results/record.ts';
import type { TestContext } from '../step/context.ts';
import { stepText, type Test } from '../tests/test.ts';
import type { AttemptContext, RunContext } from './context.ts';
import { EffectsWatch } from './effects-watch.ts';
import { plainOwnProgram, plainProgram, withHelpers } from './export.ts';
import { type Hook, namesGivenBy, setUp, tearDown, teardownLimitMs } from './hooks.ts';
import type { Entry, Job } from './jobs.ts';
import { openLoggedIn, roleOf } from './login.ts';
import { browserOptions, nextTest, openApp, openTest } from './open-test.ts';
import { withPlan } from './plan.ts';
import { opensItself, type Progress, runSteps, stopOf } from './steps.ts';

type Ending = Pick<TestRecord, 'verdict' | 'reason' | 'export'> & Partial<Diagnosis>;

export type Attempt = Progress &
  Ending &
  Usage &
  Pick<TestRecord, 'values' | 'stepsNotRun' | 'objective' | 'login' | 'ticket' | 'startedAt' | 'durationMs'>;

function endingOf(failure: StepFailure, verdict?: TestRecord['verdict']): Ending {
  return {
    verdict: verdict ?? (failure.verdict === 'failed' ? 'failed' : 'broken'),
    reason: failure.message,
    ...failure.diagnosis,
  };
}

/** One go at a job: its tests in order, in one browser, which closes after the last or the first that does not pass. */
export class BrowserRun {
  readonly #job: Job;
  #context: TestContext | undefined;
  #role: string | undefined;
  /** All that was done in the browser, as plain programs. */
  readonly #done: string[] = [];
  /** The suite's teardown, from when its setup has begun. */
  #lastTeardown: Hook | undefined;

  constructor(job: Job) {
    this.#job = job;
  }

  async attempt(entry: Entry, run: RunContext): Promise<Attempt> {
    const { test, target } = entry;
    const startedAt = new Date();
    const limitMs = test.timeout ?? run.config.timeout;
    const timeUp = new AbortController();
    const timer = setTimeout(() => timeUp.abort(), limitMs);
    const signal = AbortSignal.any([run.signal, timeUp.signal]);
    const model = new ModelClient(run.models.choose(test.model), { ...run, signal });
    const lifetime = this.#job.entries.reduce(
      (sum, one) => sum + (one.test.timeout ?? run.config.timeout) + teardownLimitMs,
      0,
    );
    const attempt: AttemptContext = { run, target, model, signal, lifetime };
    const progress: Progress = { steps: [], warnings: [] };
    let planned = test;
    let context: TestContext | undefined;
    let teardown: Hook | undefined;
    let ending: Ending;

    try {
      const isFirst = !this.#context;
      const setups = [isFirst ? this.#job.hooks.setup : undefined, entry.hooks.setup].filter((hook) => !!hook);
      attempt.fromSetup = setups.flatMap(namesGivenBy);
      planned = await withPlan(test, attempt);
      context = await this.#enter(planned, attempt);
      const opensApp = isFirst && (setups.length > 0 || !opensItself(context));
      if (opensApp) await openApp(context);
      teardown = entry.hooks.teardown;
      this.#lastTeardown = this.#job.hooks.teardown;
      ending = await this.#perform(context, { entry, setups, opensApp }, progress, attempt);
    } catch (error) {
      ending = endingOf(asFailure(error));
    }
    clearTimeout(timer);
    if (ending.verdict === 'broken' && run.signal.aborted)
      ending = endingOf(new StepFailure('CANCELLED', 'The run was stopped.'), 'cancelled');
    else if (ending.verdict === 'broken' && timeUp.signal.aborted) {
      const timeout = new StepFailure('TIMEOUT', `The test reached its time limit of ${limitMs / 1000} s.`);
      ending = endingOf(timeout, 'timeout');
      for (const step of [...progress.steps, progress.objectiveResult])
        if (step?.code === 'CANCELLED') Object.assign(step, timeout.diagnosis);
    }

    const isOver = !hasPassed(ending) || entry === this.#job.entries.at(-1);
    await this.#leave([teardown, isOver && this.#lastTeardown], progress, run);
    if (isOver) await this.#context?.driver.close();
    const { steps, objective, ticket } = context?.test ?? planned;
    return {
      ...{ ...progress, ...ending, ...model.usage, objective, ticket },
      startedAt: startedAt.toISOString(),
      durationMs: Date.now() - startedAt.getTime(),
      login: this.#context ? this.#role : roleOf(planned, target),
      values: context?.values.usedIn(JSON.stringify(progress)) ?? {},
      stepsNotRun: steps.slice(progress.steps.length).map(stepText),
    };
  }

  async #enter(test: Test, attempt: AttemptContext): Promise<TestContext> {
    if (!this.#context) {
      this.#role = roleOf({ ...test, login: test.suite?.login ?? test.login }, attempt.target);
      const login = this.#role === undefined ? undefined : await openLoggedIn(test, this.#role, attempt);
      this.#done.push(login?.program ?? '');
      this.#context = login?.context ?? (await openTest(test, attempt));
      return this.#context;
    }
    // Only a ticket that was planned just now can differ here.
    if (!test.suite?.login && test.login && roleOf(test, attempt.target)?.toLowerCase() !== this.#role?.toLowerCase())
      throw new SetupError(
        `Its plan needs the login ${test.login}, which the suite's browser lacks.`,
        'Give the suite a "login".',
      );
    this.#context = nextTest(this.#context, test, attempt);
    // A teardown may have moved the page since the last step looked.
    await this.#context.driver.look();
    this.#context.driver.activity.endStep();
    return this.#context;
  }

  async #perform(
    context: TestContext,
    { entry, setups, opensApp }: { entry: Entry; setups: Hook[]; opensApp: boolean },
    progress: Progress,
    { run, target }: AttemptContext,
  ): Promise<Ending> {
    for (const hook of setups) {
      run.emit({ type: 'hookStarted', hook: 'setup', name: hook.name });
      await setUp(context, hook);
    }
    const effects = await EffectsWatch.open(run.baselines, context.test);
    const around = [run.aroundStepOf?.(entry), effects?.around.bind(effects)].filter((one) => one !== undefined);
    await runSteps(context, progress, { ...run, role: this.#role, around });
    const stop = stopOf(progress);
    if (stop) return endingOf(stop);
    await effects?.keep();

    const plain = (hook: Hook | undefined): string => (hook ? plainOwnProgram(context, hook.program) : '');
    this.#done.push(
      await plainProgram(context, { opensApp, setups: setups.map(({ program }) => program) }),
      plain(entry.hooks.teardown),
    );
    const wasHealed = [...progress.steps, progress.objectiveResult].some((step) => step?.healings.length);
    return {
      verdict: wasHealed ? 'healed' : 'passed',
      export: {
        ...withHelpers([...this.#done, plain(this.#lastTeardown)]),
        browser: browserOptions(run.config, target),
      },
    };
  }

  async #leave(teardowns: (Hook | false | undefined)[], { warnings }: Progress, run: RunContext): Promise<void> {
    for (const hook of teardowns) {
      if (!hook || !this.#context) continue;
      run.emit({ type: 'hookStarted', hook: 'teardown', name: hook.name });
      const warning = await tearDown(this.#context, hook);
      if (warning) warnings.push(warning);
    }
  }
}
