import type { BrowserOptions, StorageState } from '../../sdk/protocol.ts';
import { StepFailure } from '../base/failure.ts';
import { callSource } from '../code/outline.ts';
import type { DriverSettings } from '../driver/driver.ts';
import { callOf } from '../learning/knowledge/procedures.ts';
import { accessTo } from '../project/access.ts';
import type { Config, Target } from '../project/config.ts';
import { layoutOf, type Screen, screenNamed } from '../project/screens.ts';
import { Site } from '../project/site.ts';
import type { History, TestContext } from '../step/context.ts';
import { stepText, type Test } from '../tests/test.ts';
import { Values } from '../tests/words/values.ts';
import { capturesOf } from '../tests/words/wording.ts';
import type { AttemptContext } from './context.ts';

export function browserOptions({ locale, timezone }: Config, target: Target, screen: Screen): BrowserOptions {
  const { width, height, device } = screen;
  return { width, height, device, locale, timezone, trackTimers: true, allowedOrigins: new Site(target).origins };
}

/** Values for a test: fresh ones, but for those of `earlier`. It throws if a step names one that it will not have. */
export function valuesFor(test: Test, { run, target, fromPrograms }: AttemptContext, earlier?: Values): Values {
  const given = { ...run.config.variables, ...target.variables, ...test.variables, ...test.example };
  const values = new Values(given, run.secrets, run.config.timezone, target.mail?.address);
  for (const [name, value] of earlier?.current ?? []) values.current.set(name, value);
  const captured = new Set(fromPrograms);
  const { procedures } = run.knowledge;
  for (const step of [...test.steps, { action: test.objective ?? '' }]) {
    const inProcedure = callOf(step, procedures)?.procedure.variants.flatMap(({ steps }) => steps) ?? [];
    for (const text of [...inProcedure, step].map(stepText))
      for (const name of capturesOf(text, (other) => values.isGiven(other))) captured.add(name);
    values.require(stepText(step), captured);
  }
  values.sharedSecrets = run.secrets.loadNamedIn(`${test.notes ?? ''}\n${run.knowledge.text}`);
  return values;
}

/** Opens a browser, on a blank page, for one attempt at a test or a suite. */
export async function openTest(test: Test, attempt: AttemptContext, storageState?: StorageState): Promise<TestContext> {
  const { run, target, lifetime = test.timeout ?? run.config.timeout } = attempt;
  const own = withoutBrowser(test, attempt);
  const access = accessTo(target, run.secrets);
  // The session outlives the test's limit by a little, so that it is the test that runs out of time.
  const options = {
    ...browserOptions(run.config, target, own.screen),
    ...access,
    storageState,
    inspectWrites: true,
    faultInjection: run.injectsFaults,
    recordVideo: attempt.recordsVideo,
    spread: run.isParallel,
    timeout: lifetime + 60_000,
  };
  const driver = await run.server.open(new Site(target), options, settingsFor(own, attempt));
  await run.onBrowser?.(driver, test);
  return { ...own, driver, history: { finished: [], actions: [], readings: new Map(), mistakes: new Map() } };
}

/** Hands the browser, as it is, to the next test of a suite. That may build on earlier steps, but not on their checks. */
export function nextTest({ driver, history, values }: TestContext, test: Test, attempt: AttemptContext): TestContext {
  const own = withoutBrowser(test, attempt, values);
  driver.settings = settingsFor(own, attempt);
  return { ...own, driver, history: carriedOver(history) };
}

export function carriedOver(history: History): History {
  const finished = history.finished.map((step) => ({ ...step, number: 0, routine: { ...step.routine, checks: [] } }));
  return { ...history, finished, readings: new Map(), mistakes: new Map() };
}

type WithoutBrowser = Omit<TestContext, 'driver' | 'history'>;

function withoutBrowser(test: Test, attempt: AttemptContext, earlier?: Values): WithoutBrowser {
  const { run, target, model } = attempt;
  const { config, memory, knowledge, calibration } = run;
  const limits = {
    commandTimeout: test.commandTimeout ?? config.commandTimeout,
    maxActions: test.maxActions ?? config.maxActions,
    maxModelCalls: test.maxModelCalls ?? config.maxModelCalls,
    ignoreErrors: [...config.ignoreErrors, ...target.ignoreErrors, ...(test.expectErrors ?? [])],
    ignoreRequests: target.ignoreChanges.requests,
  };
  const screen = test.screen ?? screenNamed('desktop', config.viewport);
  return {
    ...{ limits, model, memory, knowledge, calibration, screen },
    test: { ...test, name: test.outline ?? test.name },
    layout: layoutOf(screen) === layoutOf(config.viewport) ? undefined : layoutOf(screen),
    values: valuesFor(test, attempt, earlier),
  };
}

function settingsFor(
  { values, limits, model, memory }: WithoutBrowser,
  { signal, target, run }: AttemptContext,
): DriverSettings {
  const keepsCopies = model.isAvailable || memory.mayComparePages;
  const [{ regions }, { commandTimeout }] = [target.ignoreChanges, limits];
  return { values, signal, keepsCopies, watchesEffects: !run.baselines.isOff, regions, commandTimeout };
}

/** Goes to an address of the app, by default the one that it was given by. */
export async function openApp({ driver }: TestContext, url = driver.site.url): Promise<void> {
  const { failure } = await driver.run({ program: callSource('navigate', url), beginsAction: true });
  if (!failure) return;
  const why = failure.netError === 'net::ERR_CONNECTION_REFUSED' ? 'the connection was refused.' : failure.detail;
  const hint = failure.netError?.startsWith('net::ERR_CERT')
    ? "Name the certificate's authority in BAAS_CA_FILE, or give the target `access: { ignoreHTTPSErrors: true }`."
    : undefined;
  const code = failure.code === 'URL_BLOCKED' ? 'ORIGIN_BLOCKED' : 'APP_UNAVAILABLE';
  throw new StepFailure(code, `The app at ${driver.site.url} could not be opened: ${why}`, hint);
}
