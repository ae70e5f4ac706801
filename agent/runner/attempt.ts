import { describeError, SetupError, StepEnd } from '../base/errors.ts';
import { ModelClient } from '../model/client.ts';
import { hasPassed, type TestRecord, type Usage } from '../results/record.ts';
import { stepText, type Test } from '../tests/test.ts';
import type { RunContext } from './context.ts';
import { plainProgram, withHelpers } from './export.ts';
import { type Hook, namesGivenBy, plainHook, setUp, tearDown, teardownLimitMs } from './hooks.ts';
import type { Entry, Job } from './jobs.ts';
import { openLoggedIn, roleOf } from './login.ts';
import { browserOptions, configFor, type OpenStage, openApp, openStage, type TestContext } from './open-stage.ts';
import { withPlan } from './plan.ts';
import { opensItself, type Progress, runSteps, stopOf } from './steps.ts';

type Ending = Pick<TestRecord, 'verdict' | 'reason' | 'export'>;

export type Attempt = Progress &
  Ending &
  Usage &
  Pick<TestRecord, 'values' | 'stepsNotRun' | 'objective' | 'login' | 'ticket' | 'startedAt' | 'durationMs'>;

/** One go at a job: its tests in order, in one browser, which closes after the last or the first that does not pass. */
export class Sitting {
  readonly #job: Job;
  #stage: OpenStage | undefined;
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
    const limitMs = configFor(test, run.config).timeout;
    const timeUp = new AbortController();
    const timer = setTimeout(() => timeUp.abort(), limitMs);
    const signal = AbortSignal.any([run.signal, timeUp.signal]);
    const modelClient = new ModelClient(run.models.choose(test.model), {
      prompts: run.prompts,
      secrets: run.secrets,
      signal,
    });
    const context: TestContext = { run, target, modelClient, signal, lifetime: this.#lifetime(run) };
    const progress: Progress = { steps: [], warnings: [] };
    let planned = test;
    let stage: OpenStage | undefined;
    let teardown: Hook | undefined;
    let ending: Ending;
    try {
      const setups = [this.#stage ? undefined : this.#job.hooks.setup, entry.hooks.setup].filter((hook) => !!hook);
      context.fromSetup = setups.flatMap(namesGivenBy);
      planned = await withPlan(test, context);
      const isFirst = !this.#stage;
      stage = await this.#enter(planned, context);
      const opensApp = isFirst && (setups.length > 0 || !opensItself(stage));
      if (opensApp) await openApp(stage);
      teardown = entry.hooks.teardown;
      this.#lastTeardown = this.#job.hooks.teardown;
      ending = await this.#perform(stage, { setups, opensApp, teardown }, progress, context);
    } catch (error) {
      ending = { verdict: 'broken', reason: reasonOf(error) };
    }
    clearTimeout(timer);
    if (ending.verdict === 'broken' && run.signal.aborted)
      ending = { verdict: 'cancelled', reason: 'The run was stopped.' };
    else if (ending.verdict === 'broken' && timeUp.signal.aborted)
      ending = { verdict: 'timeout', reason: `The test reached its time limit of ${limitMs / 1000} s.` };

    const isOver = !hasPassed(ending) || entry === this.#job.entries.at(-1);
    await this.#leave([teardown, isOver && this.#lastTeardown], progress, run);
    if (isOver) await this.#stage?.close();
    const { steps, objective, ticket } = stage?.test ?? planned;
    return {
      ...progress,
      ...ending,
      ...modelClient.usage,
      objective,
      ticket,
      startedAt: startedAt.toISOString(),
      durationMs: Date.now() - startedAt.getTime(),
      login: this.#stage ? this.#role : roleOf(planned, target),
      values: stage?.values.usedIn(JSON.stringify(progress)) ?? {},
      stepsNotRun: steps.slice(progress.steps.length).map(stepText),
    };
  }

  #lifetime({ config }: RunContext): number {
    return this.#job.entries.reduce((sum, { test }) => sum + configFor(test, config).timeout + teardownLimitMs, 0);
  }

  async #enter(test: Test, context: TestContext): Promise<OpenStage> {
    if (this.#stage) {
      // Only a ticket that was planned just now can differ here.
      if (
        !test.suite?.login &&
        test.login &&
        roleOf(test, context.target)?.toLowerCase() !== this.#role?.toLowerCase()
      ) {
        throw new SetupError(
          `Its plan needs the login ${test.login}, which the suite's browser lacks.`,
          'Give the suite a "login".',
        );
      }
      this.#stage = this.#stage.next(test, context);
      // A teardown may have moved the page since the last step looked.
      await this.#stage.browser.look();
      this.#stage.browser.activity.endStep();
      return this.#stage;
    }
    this.#role = roleOf({ ...test, login: test.suite?.login ?? test.login }, context.target);
    const login = this.#role === undefined ? undefined : await openLoggedIn(test, this.#role, context);
    this.#done.push(login?.program ?? '');
    this.#stage = login?.stage ?? (await openStage(test, context));
    return this.#stage;
  }

  async #perform(
    stage: OpenStage,
    { setups, opensApp, teardown }: { setups: Hook[]; opensApp: boolean; teardown?: Hook },
    progress: Progress,
    { run, target }: TestContext,
  ): Promise<Ending> {
    for (const hook of setups) {
      run.emit({ type: 'hookStarted', hook: 'setup', name: hook.name });
      await setUp(stage, hook);
    }
    const earlierSteps = stage.finished.length;
    await runSteps(stage, progress, run.emit, this.#role);
    const stop = stopOf(progress);
    if (stop) return { verdict: stop.step.verdict === 'failed' ? 'failed' : 'broken', reason: stop.reason };

    const plain = (hook: Hook | undefined): string => (hook ? plainHook(stage, hook) : '');
    const own = { ...stage, finished: stage.finished.slice(earlierSteps) };
    this.#done.push(await plainProgram(own, opensApp, setups.map(plain)), plain(teardown));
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
      if (!hook || !this.#stage) continue;
      run.emit({ type: 'hookStarted', hook: 'teardown', name: hook.name });
      const warning = await tearDown(this.#stage, hook);
      if (warning) warnings.push(warning);
    }
  }
}

function reasonOf(error: unknown): string {
  const isForeseen =
    error instanceof StepEnd || error instanceof SetupError || (error instanceof Error && 'code' in error);
  return isForeseen || !(error instanceof Error) ? describeError(error) : `The agent itself went wrong: ${error.stack}`;
}
