import type { BrowserOptions, Session, StorageState } from '../../sdk/index.ts';
import { StepEnd } from '../base/errors.ts';
import { stringLiteral } from '../code/outline.ts';
import { Browser, type BrowserContext, type View } from '../driver/browser.ts';
import { callOf } from '../learning/knowledge/procedures.ts';
import type { ModelClient } from '../model/client.ts';
import type { Config, Target } from '../project/config.ts';
import { Site } from '../project/site.ts';
import type { PageEvidence } from '../results/record.ts';
import type { FinishedStep, Stage } from '../step/stage.ts';
import { stepText, type Test } from '../tests/test.ts';
import { Values } from '../tests/words/values.ts';
import { capturesOf } from '../tests/words/wording.ts';
import type { RunContext } from './context.ts';

/** A test's share of a run. */
export interface TestContext {
  run: RunContext;
  target: Target;
  modelClient: ModelClient;
  /** Fires when the run is stopped or the test's time is up. */
  signal: AbortSignal;
  /** How long its browser is needed, when that is longer than the test's time limit. */
  lifetime?: number;
  /** The names that its setup will remember. */
  fromSetup?: string[];
}

export function browserOptions({ viewport, locale, timezone }: Config, target: Target): BrowserOptions {
  return { ...viewport, locale, timezone, trackTimers: true, allowedOrigins: new Site(target).origins };
}

/** The config, with the limits that a test sets for itself. */
export function configFor(test: Test, config: Config): Config {
  const {
    timeout = config.timeout,
    commandTimeout = config.commandTimeout,
    maxActions = config.maxActions,
    maxModelCalls = config.maxModelCalls,
  } = test;
  return { ...config, timeout, commandTimeout, maxActions, maxModelCalls };
}

/** Values for a test: fresh ones, but for those of `earlier`. It throws if a step names one that it will not have. */
export function valuesFor(test: Test, { run, target, fromSetup }: TestContext, earlier?: Values): Values {
  const values = new Values(
    { ...run.config.variables, ...target.variables, ...test.variables },
    run.secrets,
    run.config.timezone,
  );
  for (const [name, value] of earlier?.current ?? []) values.current.set(name, value);
  const captured = new Set(fromSetup);
  const { procedures } = run.knowledge;
  for (const step of [...test.steps, { action: test.objective ?? '' }]) {
    const inProcedure = callOf(step, procedures)?.procedure.variants.flatMap(({ steps }) => steps) ?? [];
    for (const text of [...inProcedure, step].map(stepText))
      for (const name of capturesOf(text, (other) => values.isGiven(other))) captured.add(name);
    values.require(stepText(step), captured);
  }
  return values;
}

export interface OpenStage extends Stage {
  session: Session;
  /** Hands the browser, as it is, to the next test of a suite. */
  next(test: Test, context: TestContext): OpenStage;
  close(): Promise<void>;
}

/** Opens a browser, on a blank page, for one attempt at a test or a suite. */
export async function openStage(test: Test, context: TestContext, storageState?: StorageState): Promise<OpenStage> {
  const { run, target, signal, lifetime = configFor(test, run.config).timeout } = context;
  const { client, commands, memory, knowledge, secrets, files, folder } = run;
  const site = new Site(target);
  const own = partOf(test, context);
  signal.throwIfAborted();
  // The session outlives the test's limit by a little, so that it is the test that runs out of time.
  const timeout = lifetime + 60_000;
  const session = await client.createSession({ ...browserOptions(run.config, target), storageState, timeout });

  const saved = new Map<string, Promise<string>>();
  const evidenceOf = async ({ url, screenshot }: View): Promise<PageEvidence> => {
    if (!screenshot) return { url };
    if (!saved.has(screenshot)) saved.set(screenshot, folder.saveFile('page.jpg', Buffer.from(screenshot, 'base64')));
    return { url, screenshot: await saved.get(screenshot) };
  };
  const forBrowser = ({ values, config, signal }: TestPart): BrowserContext => ({
    ...{ client, site, commands, secrets, files, values, signal },
    commandTimeout: config.commandTimeout,
  });
  const browserContext = forBrowser(own);
  return {
    ...{ client, commands, memory, knowledge, site, secrets, files, session, evidenceOf },
    ...own,
    browser: new Browser(session, browserContext),
    finished: [],
    pastViews: [],
    saveFile: (name, bytes) => folder.saveFile(name, bytes),
    next(this: OpenStage, nextTest, nextContext) {
      const part = partOf(nextTest, nextContext, this.values);
      Object.assign(browserContext, forBrowser(part));
      return { ...this, ...part, finished: this.finished.map(withoutProof) };
    },
    // A session that cannot be reached ends by itself.
    close: () => session.close({ signal: AbortSignal.timeout(5_000) }).catch(() => undefined),
  };
}

type TestPart = Pick<
  Stage,
  'test' | 'config' | 'modelClient' | 'values' | 'sharedSecrets' | 'ignoredErrors' | 'signal' | 'readings'
>;

/** What differs between the tests of a suite. */
function partOf(test: Test, context: TestContext, earlier?: Values): TestPart {
  const { run, target, modelClient, signal } = context;
  return {
    ...{ test, modelClient, signal },
    config: configFor(test, run.config),
    values: valuesFor(test, context, earlier),
    sharedSecrets: run.secrets.loadNamedIn(`${test.notes ?? ''}\n${run.knowledge.text}`),
    ignoredErrors: [...run.config.ignoreErrors, ...target.ignoreErrors, ...(test.expectErrors ?? [])],
    readings: new Map(),
  };
}

/** A test may build on what an earlier one did, but its objective cannot rest on that one's checks. */
function withoutProof(step: FinishedStep): FinishedStep {
  return { ...step, routine: { ...step.routine, checks: [] }, checkedOutcome: false };
}

/** Goes to an address of the app, by default the one that it was given by. */
export async function openApp({ browser, site }: Stage, url = site.url): Promise<void> {
  const { failure } = await browser.run({ program: `navigate(${stringLiteral(url)});`, beginsAction: true });
  if (!failure) return;
  const isDown = failure.message.includes('net::ERR_CONNECTION_REFUSED');
  const why = isDown ? 'the connection was refused. Start the app, or correct its address.' : failure.message;
  throw new StepEnd('broken', `The app at ${site.url} could not be opened: ${why}`);
}
