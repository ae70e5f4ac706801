import { describeError, SetupError, StepEnd } from '../errors.ts';
import { Advisor } from '../model/advisor.ts';
import type { Target } from '../project/config.ts';
import type { TestRecord, TestVerdict } from '../run-record.ts';
import { stepText, type Test } from '../sources/source.ts';
import type { RunContext } from './context.ts';
import { plainProgram, withHelpers } from './export.ts';
import { openLoggedIn, roleOf } from './login.ts';
import { browserOptions, openApp, openStage, type TestContext } from './open-stage.ts';
import { withPlan } from './plan.ts';
import { opensItself, type Progress, runSteps, stopOf } from './steps.ts';

type Attempt = Progress &
  Pick<
    TestRecord,
    | 'verdict'
    | 'reason'
    | 'values'
    | 'export'
    | 'stepsNotRun'
    | 'objective'
    | 'login'
    | 'ticket'
    | 'modelCalls'
    | 'promptTokens'
    | 'completionTokens'
  >;

/** Runs a test, and starts it again up to `retries` times while it does not pass. */
export async function runTest(test: Test, target: Target, run: RunContext, retries: number): Promise<TestRecord> {
  const startedAt = new Date();
  const attempts: Attempt[] = [];
  let last: Attempt;
  do {
    run.emit({ type: 'testStarted', name: test.name, attempt: attempts.length + 1 });
    last = await attempt(test, target, run);
    attempts.push(last);
  } while (attempts.length <= retries && /^(failed|timeout|broken)$/.test(last.verdict) && !run.signal.aborted);

  const total = (field: 'modelCalls' | 'promptTokens' | 'completionTokens'): number =>
    attempts.reduce((sum, one) => sum + one[field], 0);
  const earlier = attempts.slice(0, -1);
  // A retry that could not even test does not undo what an earlier attempt found.
  const found = last.verdict === 'broken' ? earlier.findLast(({ verdict }) => verdict === 'failed') : undefined;
  return {
    ...notRun(test, target),
    ...(found ?? last),
    startedAt: startedAt.toISOString(),
    durationMs: Date.now() - startedAt.getTime(),
    modelCalls: total('modelCalls'),
    promptTokens: total('promptTokens'),
    completionTokens: total('completionTokens'),
    flaky: earlier.length > 0 && /^(passed|healed)$/.test(last.verdict),
    earlierAttempts: attempts
      .filter((one) => one !== (found ?? last))
      .map(({ verdict, reason, steps }) => ({ verdict, reason, steps })),
  };
}

export function notRun(test: Test, target: Target): TestRecord {
  return {
    name: test.name,
    source: test.source,
    url: target.url,
    verdict: 'skipped',
    startedAt: new Date().toISOString(),
    durationMs: 0,
    modelCalls: 0,
    promptTokens: 0,
    completionTokens: 0,
    steps: [],
    stepsNotRun: test.steps.map(stepText),
    objective: test.objective,
    login: roleOf(test, target),
    ticket: test.ticket,
    flaky: false,
    earlierAttempts: [],
    values: {},
    warnings: [],
  };
}

async function attempt(test: Test, target: Target, run: RunContext): Promise<Attempt> {
  const limitMs = test.timeout ?? run.config.timeout;
  const timeUp = new AbortController();
  const timer = setTimeout(() => timeUp.abort(), limitMs);
  const signal = AbortSignal.any([run.signal, timeUp.signal]);
  const advisor = new Advisor(run.models.choose(test.model), { prompts: run.prompts, secrets: run.secrets, signal });
  const context: TestContext = { run, target, advisor, signal };
  const progress: Progress = { steps: [], warnings: [] };
  let stage: Awaited<ReturnType<typeof openStage>> | undefined;
  let ending: { verdict: TestVerdict; reason?: string; export?: TestRecord['export'] };
  let planned = test;
  try {
    planned = await withPlan(test, context);
    const role = roleOf(planned, target);
    const login = role === undefined ? undefined : await openLoggedIn(planned, role, context);
    stage = login?.stage ?? (await openStage(planned, context));
    const needsOpening = !opensItself(stage);
    if (needsOpening) await openApp(stage);
    await runSteps(stage, progress, run.emit);
    ending = verdictOf(progress);
    if (ending.reason === undefined) {
      const { program, secrets } = withHelpers([login?.program ?? '', await plainProgram(stage, needsOpening)]);
      ending.export = { program, secrets, browser: browserOptions(run.config, target) };
    }
  } catch (error) {
    const isForeseen =
      error instanceof StepEnd || error instanceof SetupError || (error instanceof Error && 'code' in error);
    ending = {
      verdict: 'broken',
      reason:
        isForeseen || !(error instanceof Error) ? describeError(error) : `The agent itself went wrong: ${error.stack}`,
    };
  } finally {
    clearTimeout(timer);
    await stage?.close();
  }
  if (ending.verdict === 'broken' && run.signal.aborted)
    ending = { verdict: 'cancelled', reason: 'The run was stopped.' };
  else if (ending.verdict === 'broken' && timeUp.signal.aborted)
    ending = { verdict: 'timeout', reason: `The test reached its time limit of ${limitMs / 1000} s.` };
  const { steps, objective, ticket } = planned;
  return {
    ...progress,
    ...ending,
    ...advisor.usage,
    objective,
    ticket,
    login: roleOf(planned, target),
    values: stage?.values.usedIn(JSON.stringify(progress)) ?? {},
    stepsNotRun: steps.slice(progress.steps.length).map(stepText),
  };
}

function verdictOf(progress: Progress): { verdict: TestVerdict; reason?: string } {
  const stop = stopOf(progress);
  if (stop) return { verdict: stop.step.verdict === 'failed' ? 'failed' : 'broken', reason: stop.reason };
  return {
    verdict: [...progress.steps, progress.objectiveResult].some((step) => step?.healings.length) ? 'healed' : 'passed',
  };
}
