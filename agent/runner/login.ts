import { join } from 'node:path';
import { describeError, SetupError, StepEnd } from '../base/errors.ts';
import { readText, writeAtomically } from '../base/files.ts';
import { scoped } from '../code/assemble.ts';
import { stringLiteral } from '../code/outline.ts';
import { inventory, isControl } from '../driver/snapshot.ts';
import { digest } from '../learning/memory/entry.ts';
import { type Login, named, type Target } from '../project/config.ts';
import { moment } from '../results/reports/text.ts';
import { literalCheckOf } from '../step/literal.ts';
import type { Stage } from '../step/stage.ts';
import { Step } from '../step/step.ts';
import { readTestFile } from '../tests/files.ts';
import { stepText, type Test } from '../tests/test.ts';
import { plainProgram } from './export.ts';
import { type OpenStage, openApp, openStage, type TestContext, valuesFor } from './open-stage.ts';
import { isSamePage, type ManualLogin, manualLoginFor, readSavedLogin, type SavedLogin } from './saved-login.ts';
import { opensItself, type Progress, runSteps, stopOf } from './steps.ts';

/** A login, read from its file. */
interface Script {
  test: Test;
  program?: string;
  check?: string;
}

/** Opens a stage that is logged in: with the saved state if that still works, and else with a new login. */
export async function openLoggedIn(
  test: Test,
  role: string,
  context: TestContext,
): Promise<{ stage: OpenStage; program: string }> {
  const { run, target } = context;
  const manual = await manualLoginFor(role, target, run);
  if (manual) return { stage: await openManually(test, manual, context), program: manual.program };
  const script = await readScript(role, named(run.config.logins, role, 'login'), context);
  const values = valuesFor(script.test, context);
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
    const fresh = await logInOnce(key, role, script, context);
    isFresh = true;
    await writeAtomically(path, JSON.stringify(fresh), 0o600);
    return fresh;
  };
  for (;;) {
    const turn = Promise.resolve(run.loginTurns.get(key)).then(savedOrNew, savedOrNew);
    run.loginTurns.set(key, turn);
    const saved = await turn;
    expired = JSON.stringify(saved.state);
    const stage = await openStage(test, context, saved.state);
    try {
      await openApp(stage, saved.landing.url);
      if (await isLoggedIn(stage, saved.landing.controls, script.check && values.expand(script.check))) {
        stage.browser.activity.endStep();
        return { stage, program: saved.program };
      }
      if (isFresh)
        throw new StepEnd('broken', `The login as ${role} worked, but does not carry over to a new browser.`);
      await stage.close();
    } catch (error) {
      await stage.close();
      throw error;
    }
  }
}

async function openManually(test: Test, login: ManualLogin, context: TestContext): Promise<OpenStage> {
  const { role, state, landing, savedAt } = login;
  const advice = 'Log in and save it again, from a session in the console.';
  const stage = await openStage(test, context, state);
  try {
    await openApp(stage, landing.url).catch((error) => {
      // An expired login often leads to a sign-in site, which tests may not visit.
      if (!(error instanceof StepEnd) || context.signal.aborted) throw error;
      throw new StepEnd('broken', `${error.message} The login as ${role} may have expired. ${advice}`);
    });
    if (!isSamePage(stage.browser.view.url, landing.url) || !(await isLoggedIn(stage, landing.controls, undefined)))
      throw new StepEnd(
        'broken',
        `Could not log in as ${role}. The login of ${moment(savedAt)} has expired. ${advice}`,
      );
    stage.browser.activity.endStep();
    return stage;
  } catch (error) {
    await stage.close();
    throw error;
  }
}

async function readScript(
  role: string,
  { test: testFile, program: programFile, check }: Login,
  { run }: TestContext,
): Promise<Script> {
  const location = (testFile ?? programFile ?? '').replace(/^(\.\/)?qa\//, '');
  const path = join(run.projectDir, 'qa', location);
  if (programFile === undefined) {
    const [test, ...others] = await readTestFile(path, run.projectDir);
    if (!test || others.length > 0) throw new SetupError(`qa/${location} must hold one test.`);
    return { test, check };
  }
  const program = await readText(path);
  // As steps, they are loaded and required like those of any test.
  const steps = [...program.matchAll(/getSecret\(\s*['"`](\w+)/g)].map(([, name]) => ({
    action: `{{secret:${name}}}`,
  }));
  return { test: { name: `Log in as ${role}`, source: { kind: 'program', location }, steps }, program, check };
}

async function logInOnce(key: string, role: string, script: Script, context: TestContext): Promise<SavedLogin> {
  const { failedLogins, emit } = context.run;
  const earlier = failedLogins.get(key);
  if (earlier) throw new StepEnd('broken', earlier);
  emit({ type: 'loggingIn', role });
  const stage = await openStage(script.test, context);
  try {
    return await logIn(stage, script);
  } catch (error) {
    if (!(error instanceof StepEnd) || context.signal.aborted) throw error;
    failedLogins.set(key, `Could not log in as ${role}. ${describeError(error)}`);
    throw new StepEnd('broken', failedLogins.get(key) ?? '');
  } finally {
    await stage.close();
  }
}

async function logIn(stage: Stage, { program, check }: Script): Promise<SavedLogin> {
  const { browser, site, values } = stage;
  if (program !== undefined || !opensItself(stage)) await openApp(stage);
  const start = browser.view;
  if (program === undefined) {
    const progress: Progress = { steps: [], warnings: [] };
    await runSteps(stage, progress, () => undefined);
    const stop = stopOf(progress);
    if (stop) throw new StepEnd('broken', stop.reason);
  } else {
    const failure = await browser.runOwn(program, { ...values.all(), url: site.base });
    if (failure) throw new StepEnd('broken', failure.message);
  }
  const loggedOut = inventory((stage.pastViews.at(-1) ?? start).page, isControl);
  const controls = inventory(browser.view.page, isControl).filter((control) => !loggedOut.includes(control));
  if (!(await isLoggedIn(stage, controls, check)))
    throw new StepEnd('broken', check ? `Expected: ${check}.` : 'The page still asks for a password.');

  const ownProgram = `navigate(${stringLiteral(site.url)});\n${scoped(`const getValue = (name) => (${JSON.stringify({ ...values.all(), url: site.base })})[name] ?? '';\n${program}`)}\nwaitForSettled();`;
  const plain = program === undefined ? await plainProgram(stage, !opensItself(stage)) : ownProgram;
  return {
    version: 1,
    state: await browser.storageState(),
    landing: { url: browser.view.url, controls },
    program: plain,
  };
}

/** By the config's check, or else by the page where the login ended: it asks no password, and has what the login brought. */
async function isLoggedIn(stage: Stage, controls: string[], check: string | undefined): Promise<boolean> {
  const { browser } = stage;
  if (check !== undefined) {
    const literal = literalCheckOf(new Step(stage, { expected: check }, 1), check);
    if (!literal)
      throw new SetupError(`The login check "${check}" is not literal.`, 'Write it as: "Sign out" is shown');
    return !(await browser.run({ checks: [literal] })).failure;
  }
  const present = inventory(browser.view.page, isControl);
  const ways = controls.filter((control) => /\b(log|sign) ?(out|off)\b/i.test(control));
  if (ways.length > 0) return ways.some((control) => present.includes(control));
  const hasMost = controls.filter((control) => present.includes(control)).length * 2 >= controls.length;
  return hasMost && (await browser.read("isShown('input[type=password]')")) !== true;
}

export function roleOf(test: Test, target: Target): string | undefined {
  const role = test.login ?? target.login;
  return role?.toLowerCase() === 'none' ? undefined : role;
}
