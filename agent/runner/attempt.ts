import { asFailure, describeError, SetupError } from '../base/errors.ts';
import { type Diagnosis, StepFailure } from '../base/failure.ts';
import { namesGivenBy, type Program } from '../built-in/program.ts';
import { Inbox } from '../mail/inbox.ts';
import { ModelClient } from '../model/client.ts';
import { hasPassed, hasProblem, type TestRecord, type Usage } from '../results/record.ts';
import type { TestContext } from '../step/context.ts';
import { arranged } from '../tests/arrange.ts';
import { type Test, writtenText } from '../tests/test.ts';
import type { AttemptContext, RunContext } from './context.ts';
import { EffectsWatch } from './effects-watch.ts';
import { plainOwnProgram, plainProgram, withHelpers } from './export.ts';
import { setUp, tearDown, teardownLimitMs } from './hooks.ts';
import type { Entry, Job } from './jobs.ts';
import { LoginFailure, roleOf } from './login.ts';
import { needsOf } from './needs.ts';
import { browserOptions, nextTest, openApp } from './open-test.ts';
import { allPausesMs } from './pause.ts';
import { withPlan } from './plan.ts';
import { scriptOf } from './script.ts';
import { opensItself, type Progress, runSteps, stopOf } from './steps.ts';
import { TimeLimit } from './time-limit.ts';
import { Browsers } from './users.ts';

type Ending = Pick<TestRecord, 'verdict' | 'reason' | 'export' | 'script' | 'loginSteps' | 'video'> &
  Partial<Diagnosis>;

export type Attempt = Progress &
  Ending &
  Usage &
  Pick<TestRecord, 'values' | 'stepsNotRun' | 'objective' | 'login' | 'ticket' | 'startedAt' | 'durationMs'>;

function endingOf(failure: StepFailure, verdict?: TestRecord['verdict']): Ending {
  return {
    verdict: verdict ?? (failure.verdict === 'failed' ? 'failed' : 'broken'),
    reason: failure.message,
    loginSteps: failure instanceof LoginFailure ? failure.steps : undefined,
    ...failure.diagnosis,
  };
}

/** One go at a job: its tests in order, in browsers that close after the last or the first that does not pass. */
export class BrowserRun {
  readonly #job: Job;
  readonly #browsers = new Browsers();
  #context: TestContext | undefined;
  #inbox: Inbox | undefined;
  /** All that was done in the browser, as plain programs, until something is done that no program could. */
  #done: string[] | undefined = [];
  /** The suite's teardown, from when its setup has begun. */
  #lastTeardown: Program | undefined;

  constructor(job: Job) {
    this.#job = job;
  }

  async attempt(entry: Entry, run: RunContext): Promise<Attempt> {
    const { test, target } = entry;
    const startedAt = new Date();
    const limit = new TimeLimit(test.timeout ?? run.config.timeout);
    const signal = AbortSignal.any([run.signal, limit.signal]);
    const model = new ModelClient(run.models.choose(test.model), { ...run, signal });
    const lifetime = this.#job.entries.reduce(
      (sum, one) => sum + (one.test.timeout ?? run.config.timeout) + teardownLimitMs,
      run.onFailure ? allPausesMs : 0,
    );
    this.#inbox ??= new Inbox(run.mailboxes, target.mail);
    const attempt: AttemptContext = { run, target, model, signal, lifetime, inbox: this.#inbox };
    const progress: Progress = { steps: [], warnings: [] };
    let planned = test;
    let context: TestContext | undefined;
    let teardown: Program | undefined;
    let effects: EffectsWatch | undefined;
    let ending: Ending;

    try {
      const isFirst = !this.#context;
      const setups = [isFirst ? this.#job.hooks.setup : undefined, entry.hooks.setup].filter((hook) => !!hook);
      attempt.fromPrograms = setups.flatMap(namesGivenBy);
      planned = arranged(await withPlan(test, attempt));
      const needs = await needsOf(planned, run);
      attempt.fromPrograms.push(...needs.fromPrograms);
      // An audit fails tests on purpose, and keeps no evidence.
      attempt.recordsVideo = run.config.video && !run.injectsFaults;
      if (needs.readsMail || this.#job.readsMail) await this.#inbox.watch();
      context = await this.#enter(planned, attempt);
      const opensApp = isFirst && (setups.length > 0 || !opensItself(context));
      if (opensApp) await openApp(context);
      // A login that fails should do so before anything is changed.
      for (const { user } of planned.steps) await this.#browsers.of(user, context, attempt);
      teardown = entry.hooks.teardown;
      this.#lastTeardown = this.#job.hooks.teardown;
      effects = await EffectsWatch.open(run.baselines, test);
      ending = await this.#perform(context, { entry, setups, opensApp, effects, limit }, progress, attempt);
    } catch (error) {
      ending = endingOf(asFailure(error));
    }
    limit.clear();
    if (ending.verdict === 'broken' && run.signal.aborted)
      ending = endingOf(new StepFailure('CANCELLED', 'The run was stopped.'), 'cancelled');
    else if (ending.verdict === 'broken' && limit.signal.aborted) {
      const timeout = new StepFailure('TIMEOUT', `The test reached its time limit of ${limit.ms / 1000} s.`);
      ending = endingOf(timeout, 'timeout');
      for (const step of [...progress.steps, progress.objectiveResult])
        if (step?.code === 'CANCELLED') Object.assign(step, timeout.diagnosis);
    }

    ending = await this.#afterTeardown(teardown, ending, progress, run);
    const isOver = !hasPassed(ending) || entry === this.#job.entries.at(-1);
    if (isOver) ending = await this.#afterTeardown(this.#lastTeardown, ending, progress, run);
    if (hasPassed(ending)) await effects?.keep();
    const isWorthSeeing =
      attempt.recordsVideo && hasProblem(ending) && ending.cause !== 'model' && progress.steps.length > 0;
    if (isWorthSeeing) ending.video = await this.#saveVideo(progress, run);
    if (isOver) await this.#browsers.close();
    const { steps, objective, ticket } = context?.test ?? planned;
    return {
      ...{ ...progress, ...ending, ...model.usage, objective, ticket },
      startedAt: startedAt.toISOString(),
      durationMs: Date.now() - startedAt.getTime(),
      login: this.#context ? this.#browsers.all[0]?.role : roleOf(planned, target),
      values: context?.values.usedIn(JSON.stringify(progress)) ?? {},
      stepsNotRun: steps.slice(progress.steps.length).map(writtenText),
    };
  }

  async #enter(test: Test, attempt: AttemptContext): Promise<TestContext> {
    if (!this.#context) {
      this.#context = await this.#browsers.openOwn(test, attempt);
      this.#done?.push(this.#browsers.all[0]?.login?.program ?? '');
      return this.#context;
    }
    // Only a ticket that was planned just now can differ here.
    const role = this.#browsers.all[0]?.role;
    if (!test.suite?.login && test.login && roleOf(test, attempt.target)?.toLowerCase() !== role?.toLowerCase())
      throw new SetupError(
        `Its plan needs the login ${test.login}, which the suite's browser lacks.`,
        'Give the suite a "login".',
      );
    this.#context = nextTest(this.#context, test, attempt);
    this.#browsers.passTo(this.#context);
    // A teardown may have moved the page since the last step looked.
    await this.#context.driver.look();
    this.#context.driver.activity.endStep();
    return this.#context;
  }

  async #perform(
    context: TestContext,
    work: { entry: Entry; setups: Program[]; opensApp: boolean; effects?: EffectsWatch; limit: TimeLimit },
    progress: Progress,
    attempt: AttemptContext,
  ): Promise<Ending> {
    const { entry, setups, opensApp, effects, limit } = work;
    const { run, target } = attempt;
    const { onFailure, emit } = run;
    const browsers = this.#browsers;
    for (const hook of setups) {
      emit({ type: 'hookStarted', hook: 'setup', name: hook.name });
      await setUp(context, hook);
    }
    const firstFailure = await runSteps(context, progress, attempt, {
      ...{ emit, browsers },
      around: [run.aroundStepOf?.(entry), effects?.around.bind(effects)].filter((one) => one !== undefined),
      onFailure: onFailure && ((pause) => limit.without(() => onFailure(pause))),
    });
    // A step that was fixed by hand at a pause is still wrong in the test's file or in the app.
    const stop = stopOf(progress) ?? firstFailure;
    if (stop) return endingOf(stop);

    const hooks = { opensApp, setups, teardown: entry.hooks.teardown, suiteTeardown: this.#lastTeardown };
    const script = scriptOf(context, browsers.all, attempt, hooks);
    const allSteps = [...script.steps, ...script.browsers.flatMap(({ login }) => login?.steps ?? [])];
    if (browsers.all.length > 1 || allSteps.some(({ parts }) => parts.some(({ mail }) => mail))) this.#done = undefined;
    const plain = (hook: Program | undefined): string => (hook ? plainOwnProgram(context, hook.program) : '');
    this.#done?.push(
      await plainProgram(context, { opensApp, setups: setups.map(({ program }) => program) }),
      plain(entry.hooks.teardown),
    );
    const wasHealed = [...progress.steps, progress.objectiveResult].some((step) => step?.healings.length);
    return {
      verdict: wasHealed ? 'healed' : 'passed',
      script,
      export: this.#done && {
        ...withHelpers([...this.#done, plain(this.#lastTeardown)]),
        browser: browserOptions(run.config, target, context.screen),
      },
    };
  }

  /** Of the browser in which the test stopped. */
  async #saveVideo({ warnings }: Progress, { folder, signal }: RunContext): Promise<string | undefined> {
    try {
      const video = await this.#browsers.last?.driver.video(signal);
      return video && (await folder.saveFile('video.webm', video));
    } catch (error) {
      if (!signal.aborted) warnings.push(`There is no video: ${describeError(error)}`);
      return undefined;
    }
  }

  /** A failed assertion fails a test that had passed. Any other failure is a warning. */
  async #afterTeardown(
    hook: Program | undefined,
    ending: Ending,
    { warnings }: Progress,
    run: RunContext,
  ): Promise<Ending> {
    if (!hook || !this.#context) return ending;
    run.emit({ type: 'hookStarted', hook: 'teardown', name: hook.name });
    const failure = await tearDown(this.#context, hook);
    if (failure?.verdict === 'failed' && hasPassed(ending)) return endingOf(failure);
    if (failure) warnings.push(failure.message);
    return ending;
  }
}
