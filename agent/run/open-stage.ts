import type { BrowserOptions, StorageState } from '../../sdk/index.ts';
import { stringLiteral } from '../code/outline.ts';
import { StepEnd } from '../errors.ts';
import type { Advisor } from '../model/advisor.ts';
import { Browser, type View } from '../page/browser.ts';
import { Site } from '../page/site.ts';
import type { Config, Target } from '../project/config.ts';
import type { PageEvidence } from '../run-record.ts';
import { stepText, type Test } from '../sources/source.ts';
import type { Stage } from '../step/stage.ts';
import { Values } from '../words/values.ts';
import { capturesOf } from '../words/wording.ts';
import type { RunContext } from './context.ts';

/** A test's share of a run. */
export interface TestContext {
  run: RunContext;
  target: Target;
  advisor: Advisor;
  /** Fires when the run is stopped or the test's time is up. */
  signal: AbortSignal;
}

export function browserOptions({ viewport, locale, timezone }: Config, target: Target): BrowserOptions {
  return { ...viewport, locale, timezone, trackTimers: true, allowedOrigins: new Site(target).origins };
}

/** Fresh values for a test. It throws if a step names one that it will not have. */
export function valuesFor(test: Test, { run, target }: TestContext): Values {
  const values = new Values(
    { ...run.config.variables, ...target.variables, ...test.variables },
    run.secrets,
    run.config.timezone,
  );
  requireValues(test, values);
  return values;
}

export function requireValues({ steps, objective = '' }: Test, values: Values): void {
  const captured = new Set<string>();
  for (const text of [...steps.map(stepText), objective]) {
    for (const name of capturesOf(text, (other) => values.isGiven(other))) captured.add(name);
    values.require(text, captured);
  }
}

/** Opens a browser, on a blank page, for one attempt at a test. */
export async function openStage(
  test: Test,
  context: TestContext,
  storageState?: StorageState,
): Promise<Stage & { close(): Promise<void> }> {
  const { run, target, advisor, signal } = context;
  const { config, client, commands, memory, knowledge, secrets, files, folder } = run;
  const values = valuesFor(test, context);
  const site = new Site(target);
  const sharedSecrets = secrets.loadNamedIn(`${test.notes ?? ''}\n${knowledge.text}`);
  // The session outlives the test's limit by a little, so that it is the test that runs out of time.
  const lifetime = (test.timeout ?? config.timeout) + 60_000;
  signal.throwIfAborted();
  const session = await client.createSession({ ...browserOptions(config, target), storageState, timeout: lifetime });

  const saved = new Map<string, Promise<string>>();
  const evidenceOf = async ({ url, screenshot }: View): Promise<PageEvidence> => {
    if (!screenshot) return { url };
    if (!saved.has(screenshot)) saved.set(screenshot, folder.saveFile('page.jpg', Buffer.from(screenshot, 'base64')));
    return { url, screenshot: await saved.get(screenshot) };
  };
  return {
    ...{
      test,
      config,
      client,
      commands,
      memory,
      knowledge,
      advisor,
      site,
      values,
      secrets,
      sharedSecrets,
      files,
      signal,
      evidenceOf,
    },
    browser: new Browser(session, {
      client,
      site,
      commands,
      values,
      secrets,
      files,
      commandTimeout: config.commandTimeout,
      signal,
    }),
    ignoredErrors: [...config.ignoreErrors, ...target.ignoreErrors, ...(test.expectErrors ?? [])],
    finished: [],
    pastViews: [],
    readings: new Map(),
    saveFile: (name, bytes) => folder.saveFile(name, bytes),
    // A session that cannot be reached ends by itself.
    close: () => session.close({ signal: AbortSignal.timeout(5_000) }).catch(() => undefined),
  };
}

/** Goes to an address of the app, by default the one that it was given by. */
export async function openApp({ browser, site }: Stage, url = site.url): Promise<void> {
  const { failure } = await browser.run({ program: `navigate(${stringLiteral(url)});`, beginsAction: true });
  if (failure) throw new StepEnd('broken', `The app at ${site.url} could not be opened: ${failure.message}`);
}
