import { join } from 'node:path';
import { writeAtomically } from '../../util/write-atomically.ts';
import { describeError, SetupError } from '../base/errors.ts';
import { StepFailure } from '../base/failure.ts';
import { readText } from '../base/files.ts';
import { scoped } from '../code/assemble.ts';
import { firstArgumentsOf } from '../code/outline.ts';
import { inventory, isControl } from '../driver/snapshot.ts';
import { digest } from '../learning/memory/entry.ts';
import { Inbox } from '../mail/inbox.ts';
import { type Login, named, type Target } from '../project/config.ts';
import type { StepRecord } from '../results/record.ts';
import { moment } from '../results/reports/text.ts';
import type { TestContext } from '../step/context.ts';
import { literalCheckOf } from '../step/literal.ts';
import { Step } from '../step/step.ts';
import { arranged } from '../tests/arrange.ts';
import { readTestFile } from '../tests/files.ts';
import { stepText, type Test } from '../tests/test.ts';
import { type AttemptContext, fromQaFolder } from './context.ts';
import { plainProgram } from './export.ts';
import { needsOf } from './needs.ts';
import { openApp, openTest, valuesFor } from './open-test.ts';
import { recordStep } from './record-step.ts';
import { isSamePage, type ManualLogin, manualLoginFor, readSavedLogin, type SavedLogin } from './saved-login.ts';
import { openingStep, programStep, scriptSteps } from './script.ts';
import { opensItself, type Progress, runSteps, stopOf } from './steps.ts';

/** A login, read from its file. */
interface Script {
  test: Test;
  program?: string;
  check?: string;
  readsMail?: boolean;
}

/** It has the login's own steps, for the report. */
export class LoginFailure extends StepFailure {
  constructor(
    { code, message, hint }: StepFailure,
    readonly steps: StepRecord[],
  ) {
    super(code, message, hint);
  }
}

type LoggedIn = { context: TestContext; login: SavedLogin };

/** Opens a test in a browser that is logged in: with the saved state if that still works, and else with a new login. */
export async function openLoggedIn(test: Test, role: string, attempt: AttemptContext): Promise<LoggedIn> {
  const usual = await openOnUsualScreen({ ...test, screen: undefined }, role, attempt);
  if (!test.screen) return usual;
  // A small screen may hide what shows that the login holds, so that was looked at on the usual one.
  const state = await usual.context.driver.storageState().finally(() => usual.context.driver.close());
  const context = await openTest(test, attempt, state);
  try {
    await openApp(context, usual.login.landing.url);
    context.driver.activity.endOpening();
    return { context, login: usual.login };
  } catch (error) {
    await context.driver.close();
    throw error;
  }
}

async function openOnUsualScreen(test: Test, role: string, attempt: AttemptContext): Promise<LoggedIn> {
  const { run, target } = attempt;
  const manual = await manualLoginFor(role, target, run);
  if (manual) return { context: await openManually(test, manual, attempt), login: manual };
  const script = await readScript(role, named(run.config.logins, role, 'login'), attempt);
  const { fromPrograms, readsMail } = await needsOf(script.test, run);
  const loginAttempt = { ...attempt, fromPrograms, recordsVideo: false };
  const values = valuesFor(script.test, loginAttempt);
  // Other steps, values or secrets make another file, so a changed login is never served by an old state.
  const steps = script.test.steps.map((step) => values.expand(stepText(step)));
  const key = digest([
    target.url,
    script,
    steps,
    run.config.variables,
    target.variables,
    [...values.secretNames].map((name) => run.secrets.byName[name]),
  ]).slice(0, 6);
  const path = join(run.projectDir, '.baas', 'logins', `${role.toLowerCase().replace(/\W+/g, '-')}-${key}.json`);

  let expired: string | undefined;
  let isFresh = false;
  const savedOrNew = async (): Promise<SavedLogin> => {
    const stored = await readSavedLogin(path);
    if (stored && JSON.stringify(stored.state) !== expired) return stored;
    const fresh = await logInOnce(key, role, { ...script, readsMail }, loginAttempt);
    isFresh = true;
    await writeAtomically(path, JSON.stringify(fresh), 0o600);
    return fresh;
  };
  for (;;) {
    const turn = Promise.resolve(run.logins.turns.get(key)).then(savedOrNew, savedOrNew);
    run.logins.turns.set(key, turn);
    const saved = await turn;
    expired = JSON.stringify(saved.state);
    const context = await openTest(test, attempt, saved.state);
    try {
      await openApp(context, saved.landing.url);
      if (await isLoggedIn(context, saved.landing.controls, script.check && values.expand(script.check))) {
        context.driver.activity.endOpening();
        return { context, login: saved };
      }
      if (isFresh)
        throw new StepFailure('LOGIN_FAILED', `The login as ${role} worked, but does not carry over to a new browser.`);
      await context.driver.close();
    } catch (error) {
      await context.driver.close();
      throw error;
    }
  }
}

async function openManually(test: Test, login: ManualLogin, attempt: AttemptContext): Promise<TestContext> {
  const { role, state, landing, savedAt } = login;
  const advice = 'Log in and save it again, from a session in the console.';
  const context = await openTest(test, attempt, state);
  try {
    await openApp(context, landing.url).catch((error) => {
      // An expired login often leads to a sign-in site, which tests may not visit.
      if (!(error instanceof StepFailure) || attempt.signal.aborted) throw error;
      throw new StepFailure('LOGIN_FAILED', `${error.message} The login as ${role} may have expired.`, advice);
    });
    if (!isSamePage(context.driver.view.url, landing.url) || !(await isLoggedIn(context, landing.controls, undefined)))
      throw new StepFailure(
        'LOGIN_FAILED',
        `Could not log in as ${role}. The login of ${moment(savedAt)} has expired.`,
        advice,
      );
    context.driver.activity.endOpening();
    return context;
  } catch (error) {
    await context.driver.close();
    throw error;
  }
}

async function readScript(
  role: string,
  { test: testFile, program: programFile, check }: Login,
  { run }: AttemptContext,
): Promise<Script> {
  const location = fromQaFolder(testFile ?? programFile ?? '');
  const path = join(run.projectDir, 'qa', location);
  if (programFile === undefined) {
    const [test, ...others] = await readTestFile(path, run.projectDir);
    if (!test || others.length > 0) throw new SetupError(`qa/${location} must hold one test.`);
    if (arranged(test).steps.some(({ user }) => user))
      throw new SetupError(
        `qa/${location} is a login, so it cannot have steps of other users.`,
        'Remove "As …:" from them.',
      );
    return { test: arranged(test), check };
  }
  const program = await readText(path);
  // As steps, they are loaded and required like those of any test.
  const steps = secretsOf(program, location).map((name) => ({ action: `{{secret:${name}}}` }));
  return { test: { name: `Log in as ${role}`, source: { kind: 'program', location }, steps }, program, check };
}

async function logInOnce(key: string, role: string, script: Script, attempt: AttemptContext): Promise<SavedLogin> {
  const { logins, emit } = attempt.run;
  const earlier = logins.failed.get(key);
  if (earlier) throw earlier;
  emit({ type: 'loggingIn', role });
  // What a login reads of the mail is not "the email" of the test.
  const inbox = new Inbox(attempt.run.mailboxes, attempt.target.mail);
  if (script.readsMail) await inbox.watch();
  const context = await openTest(script.test, attempt);
  const progress: Progress = { steps: [], warnings: [] };
  try {
    return await logIn(context, script, progress, { ...attempt, inbox });
  } catch (error) {
    if (!(error instanceof StepFailure) || attempt.signal.aborted) throw error;
    // A login that stopped for want of a model or of the app says so, since its own steps are not at fault.
    const isOutside = ['model', 'environment'].includes(error.diagnosis.cause);
    const reason = `Could not log in as ${role}. ${error.message}`;
    const cause = isOutside ? new StepFailure(error.code, reason, error.hint) : new StepFailure('LOGIN_FAILED', reason);
    const failure = new LoginFailure(cause, progress.steps);
    logins.failed.set(key, failure);
    throw failure;
  } finally {
    await context.driver.close();
  }
}

async function logIn(
  context: TestContext,
  { program, check, test }: Script,
  progress: Progress,
  attempt: AttemptContext,
): Promise<SavedLogin> {
  /** For what is no step of a test, but should be seen as one if it fails. */
  async function asStep(action: string, work: () => Promise<void>): Promise<void> {
    const step = new Step(context, { action }, progress.steps.length + 1);
    step.record.rung = 'literal';
    const { record, failure } = await recordStep(step, work, attempt.run.folder);
    progress.steps.push(record);
    if (failure) throw failure;
  }
  const { driver, history } = context;
  if (program !== undefined || !opensItself(context)) await openApp(context);
  const start = driver.view;
  if (program === undefined) {
    await runSteps(context, progress, attempt, { emit: () => undefined });
    const stop = stopOf(progress);
    if (stop) throw stop;
  } else {
    await asStep(`Run "${test.source.location}"`, async () => {
      const { failure } = await driver.runOwn(scoped(program), { operationTimeout: '20s' });
      await driver.look();
      if (failure) throw new StepFailure('LOGIN_FAILED', failure.message);
    });
  }
  const loggedOut = [start, history.actions.at(-1)?.before ?? start].flatMap(({ page }) => inventory(page, isControl));
  const controls = inventory(driver.view.page, isControl).filter((control) => !loggedOut.includes(control));
  await asStep(`Verify ${check ?? 'that it is logged in'}`, async () => {
    if (!(await isLoggedIn(context, controls, check)))
      throw new StepFailure('LOGIN_FAILED', check ? `Expected: ${check}.` : 'The page still asks for a password.');
  });

  const plain =
    program === undefined
      ? await plainProgram(context, { opensApp: !opensItself(context) })
      : await plainProgram(context, { opensApp: true, setups: [program] });
  return {
    version: 1,
    state: await driver.storageState(),
    landing: { url: driver.view.url, controls },
    program: plain,
    steps: [
      ...(program === undefined && opensItself(context) ? [] : [openingStep(driver.site)]),
      ...(program === undefined
        ? scriptSteps(context, [context])
        : [programStep('Run', { name: test.source.location, program })]),
    ],
  };
}

/** By the config's check, or else by the page where the login ended: it asks no password, and has what the login brought. */
async function isLoggedIn(context: TestContext, controls: string[], check: string | undefined): Promise<boolean> {
  const { driver } = context;
  if (check !== undefined) {
    const literal = literalCheckOf(check, { expand: (text) => context.values.expand(text) });
    if (!literal)
      throw new SetupError(`The login check "${check}" is not literal.`, 'Write it as: "Sign out" is shown');
    return !(await driver.run({ checks: [literal] })).failure;
  }
  const present = inventory(driver.view.page, isControl);
  // A logout control is the best sign of being logged in, where one can be recognized by name.
  const waysOut = controls.filter(isWayOut);
  if (waysOut.length > 0) return waysOut.some((control) => present.includes(control));
  const hasMost = controls.filter((control) => present.includes(control)).length * 2 >= controls.length;
  return hasMost && !(await driver.read<boolean>("isShown('input[type=password]')"));
}

export function isWayOut(control: string): boolean {
  return /\b(log|sign) ?(out|off)\b/i.test(control);
}

export function roleOf(test: Test, target: Target): string | undefined {
  const role = test.login ?? target.login;
  return role?.toLowerCase() === 'none' ? undefined : role;
}

function secretsOf(program: string, location: string): string[] {
  try {
    return firstArgumentsOf(scoped(program), 'getSecret');
  } catch (error) {
    throw new SetupError(`qa/${location} is not a program: ${describeError(error)}`);
  }
}
