// A test that is being written. Each step runs as it is added, just as it will in a run, and is remembered.

import { join } from 'node:path';
import { squash } from '../base/text.ts';
import type { Driver } from '../driver/driver.ts';
import { Inbox } from '../mail/inbox.ts';
import { ModelClient } from '../model/client.ts';
import { chooseTarget, readConfig, type Target } from '../project/config.ts';
import type { StepRecord } from '../results/record.ts';
import type { AttemptContext, RunContext } from '../runner/context.ts';
import { needsOf } from '../runner/needs.ts';
import { openApp, valuesFor } from '../runner/open-test.ts';
import { prepare, type QaOptions } from '../runner/prepare.ts';
import { type AroundStep, type Progress, runSteps } from '../runner/steps.ts';
import { Browsers } from '../runner/users.ts';
import type { TestContext } from '../step/context.ts';
import { type Learned, learn } from '../step/learn.ts';
import { arrangedSteps } from '../tests/arrange.ts';
import { readTestFile } from '../tests/files.ts';
import type { Test, TestStep } from '../tests/test.ts';
import { planMarkdown } from '../tickets/plan-markdown.ts';

const lifetimeMs = 3_600_000;

/** A project, opened to write tests of one app. */
export interface Workbench {
  run: RunContext;
  target: Target;
}

export type WorkbenchOptions = Omit<QaOptions, 'targets' | 'namedSecretsOnly'>;

/** Steps come from a model or over HTTP, so they get only the secrets that the project names. */
export async function openWorkbench(options: WorkbenchOptions, scratch: string): Promise<Workbench> {
  const target = chooseTarget(await readConfig(options.projectDir), { name: options.target, url: options.url });
  const { run } = await prepare({ ...options, targets: [], product: target.product, namedSecretsOnly: true }, scratch);
  return { run, target };
}

export function attemptOn({ run, target }: Workbench): AttemptContext {
  const model = new ModelClient(run.models.choose(), run);
  return { run, target, model, signal: run.signal, lifetime: lifetimeMs, inbox: new Inbox(run.mailboxes, target.mail) };
}

/** A text in a step. Steps are one line each. */
export function quoted(text: string): string {
  return `"${squash(text).replace(/["\\]/g, '\\$&')}"`;
}

/**
 * The text of a test's file, and the test as a run will read it. Secrets are masked, unless the text has only their
 * names.
 */
export async function asFile(
  { run, target }: Workbench,
  draft: Test,
  { namesItsSecrets = false } = {},
): Promise<{ text: string; test: Test }> {
  const isUsual = Object.keys(run.config.targets).length === 1 || target.name === run.config.target;
  const written = planMarkdown({ ...draft, target: isUsual ? undefined : target.name });
  const text = namesItsSecrets ? written : run.secrets.mask(written);
  const [test = draft] = await readTestFile(join(run.projectDir, draft.source.location), run.projectDir, text);
  return { text, test };
}

export class Draft implements AsyncDisposable {
  readonly #context: TestContext;
  readonly #attempt: AttemptContext;
  readonly #browsers: Browsers;
  readonly #progress: Progress = { steps: [], warnings: [] };

  private constructor(context: TestContext, attempt: AttemptContext, browsers: Browsers) {
    this.#context = context;
    this.#browsers = browsers;
    this.#attempt = attempt;
  }

  /** A new browser on the app's first page, logged in as the test says. Its steps are not run. */
  static async open(workbench: Workbench, given: Test): Promise<Draft> {
    const attempt = attemptOn(workbench);
    const browsers = new Browsers();
    try {
      // A step that reads mail comes only after the one that had it sent.
      if (workbench.target.mail) await attempt.inbox.watch();
      const context = await browsers.openOwn({ ...given, steps: [] }, attempt);
      await openApp(context);
      return new Draft(context, attempt, browsers);
    } catch (error) {
      await browsers.close();
      throw error;
    }
  }

  get driver(): Driver {
    return this.#context.driver;
  }

  /**
   * Runs a step, by `lesson` if its program is known. One that does not succeed is left out, though what it did to the
   * page stays done. It throws for a value that it lacks.
   */
  async add(step: TestStep, lesson?: Learned): Promise<StepRecord[]> {
    const context = this.#context;
    const attempt = this.#attempt;
    const { run } = attempt;
    const { steps } = this.#progress;
    const [earlier, count] = [context.test, steps.length];
    const test = { ...earlier, steps: [...earlier.steps, ...arrangedSteps([step], undefined).flat()] };
    attempt.fromPrograms = (await needsOf(test, run)).fromPrograms;
    for (const name of valuesFor(test, attempt).secretNames) context.values.secretNames.add(name);
    context.test = test;
    const teach: AroundStep = async (one, work) => {
      if (lesson) await learn(one, lesson);
      await work();
    };
    await runSteps(context, this.#progress, attempt, { emit: run.emit, browsers: this.#browsers, around: [teach] });
    // A step that calls a procedure becomes several. A later step may also find that an earlier one was done wrongly.
    const records = steps.slice(Math.min(count, steps.length - 1));
    if (records.some(({ verdict }) => verdict !== 'success')) {
      context.test = earlier;
      steps.length = Math.min(count, steps.length);
    }
    return run.secrets.maskAll(records);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#browsers.close();
  }
}
