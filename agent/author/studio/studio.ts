// A person writes a test beside its browser.

import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { describeError, SetupError } from '../../base/errors.ts';
import { readTextIfAny, writeAtomically } from '../../base/files.ts';
import { slugOf } from '../../learning/knowledge/layout.ts';
import { chooseTarget } from '../../project/config.ts';
import { notNamed, projectSecrets, secretsIn } from '../../project/named-secrets.ts';
import { counted } from '../../results/reports/text.ts';
import { withPlan } from '../../runner/plan.ts';
import type { Learned } from '../../step/learn.ts';
import { stepText, type Test, type TestStep } from '../../tests/test.ts';
import { trackerSource } from '../../tickets/tracker-source.ts';
import { keyByForm } from '../../tickets/trackers.ts';
import { asFile, attemptOn, Draft, quoted, type Workbench, type WorkbenchOptions } from '../draft.ts';
import { checkAt, controlAt, stepFor } from './recorder.ts';
import type { Gesture, Question, StudioState, StudioStep } from './types.ts';

const maxSteps = 200;
const ticketRequest = /^(?:test\s+)?(?<ticket>\S+?)(?:\s+on\s+(?<target>\S+?))?[.!]?$/i;

/** The reverse of `stepText`. An arrow in quotes is text. */
function stepOf(text: string): TestStep {
  const [, action, expected] = /^(?:Expected: |((?:[^"→]|"(?:[^"\\]|\\.)*")+) → )(.+)$/.exec(text) ?? [];
  return expected ? { action, expected } : { action: text };
}

const hasHeld = ({ records, problem }: StudioStep): boolean =>
  !problem && records.length > 0 && records.every(({ verdict }) => verdict === 'success');

/** It does one thing at a time. Whoever calls it waits while `state.doing` is set. */
export class Studio {
  readonly state: StudioState;
  readonly #options: WorkbenchOptions;
  #workbench: Workbench;
  #draft?: Draft;
  #stop = new AbortController();
  #lastId = 0;
  /** What it last wrote, which alone it may replace. */
  #written?: string;
  /** The names that it gave to passwords. */
  readonly #ownSecrets: string[] = [];

  constructor(workbench: Workbench, options: WorkbenchOptions, { name, login }: { name: string; login?: string }) {
    this.#workbench = workbench;
    this.#options = options;
    this.state = {
      id: randomUUID(),
      name,
      login,
      url: workbench.target.url,
      steps: [],
      messages: [],
      needsReplay: true,
    };
  }

  /** A ticket to test, or steps, one on each line. */
  say(given: string): Promise<void> {
    return this.#busy('Reading', async () => {
      const { ticket = '', target } = ticketRequest.exec(given.trim())?.groups ?? {};
      if (keyByForm(ticket)) {
        this.#tell(given, 'person');
        return this.#testTicket(ticket, target);
      }
      const steps = given.split('\n').flatMap((line) => (line.trim() ? this.#append(line.trim()) : []));
      await (this.state.needsReplay ? this.#replay() : this.#runUntilOneFails(steps));
    });
  }

  /** Gives a question when the gesture is not yet a step. */
  record(gesture: Gesture): Promise<Question | undefined> {
    return this.#busy('Recording', async () => {
      const driver = this.#draft?.driver;
      if (!driver || this.state.needsReplay)
        throw new SetupError('The browser is not where the steps lead.', 'Run them again first.');
      if (gesture.kind === 'press') return void (await this.#run(this.#append(`Press the ${quoted(gesture.key)} key`)));
      if (gesture.kind === 'check') return void (await this.#run(this.#append(await checkAt(driver, gesture))));
      const { node, question } = await controlAt(driver, gesture);
      if (question && gesture.value === undefined) return question;
      const value =
        question?.type === 'password' && gesture.value ? await this.#asSecret(gesture.value) : gesture.value;
      const { text, lesson } = await stepFor(driver, node, question, value);
      return void (await this.#run(this.#append(text), lesson));
    });
  }

  /** Takes the steps in a new order or wording, or fewer of them. Nothing runs, since that would repeat their writes. */
  arrange(wanted: { id: number; text: string }[]): void {
    const { state } = this;
    const done = state.steps.filter(hasHeld);
    const steps = wanted.map(({ id, text }) => {
      const known = state.steps.find((step) => step.id === id);
      return known?.text === text ? known : { id: known ? id : ++this.#lastId, text: this.#mask(text), records: [] };
    });
    const firstChange = done.findIndex(
      (step, index) => steps.filter((one) => hasHeld(one) || one.records.length === 0)[index] !== step,
    );
    state.needsReplay ||= firstChange >= 0 || steps.some(({ records }) => records.length === 0);
    const stale = firstChange < 0 ? [] : done.slice(firstChange);
    state.steps = steps.map((step) => (stale.includes(step) ? { ...step, records: [] } : step));
    state.savedAs = undefined;
  }

  replay(): Promise<void> {
    return this.#busy('Opening the app', () => this.#replay());
  }

  save(name: string): Promise<void> {
    return this.#busy('Saving', async () => {
      const { projectDir } = this.#options;
      if (this.state.steps.length === 0) throw new SetupError('There are no steps to save.');
      const { text, test } = await asFile(this.#workbench, this.#test(name));
      // A test is one of the project's files, so saving one must not be a way to name more secrets.
      const named = [...(await projectSecrets(projectDir, { anyFolder: true })), ...this.#ownSecrets];
      const added = secretsIn(text).find((name) => !named.includes(name));
      if (added) throw notNamed(added);
      const { location } = test.source;
      const present = await readTextIfAny(join(projectDir, location));
      if (present !== undefined && present !== this.#written)
        throw new SetupError(`There is another ${location}.`, 'Give this test another name.');
      await writeAtomically(join(projectDir, location), text);
      this.#written = text;
      Object.assign(this.state, { name, savedAs: location });
      const unproven = this.state.steps.filter((step) => !hasHeld(step)).length;
      this.#tell(
        `Saved as ${location}.${unproven > 0 ? ` Of its steps, ${unproven} did not pass or did not run.` : ''}`,
      );
    });
  }

  /** Ends what is running, and closes the browser. The steps stay. */
  async stop(): Promise<void> {
    const draft = this.#draft;
    this.#stop.abort();
    this.#draft = undefined;
    this.state.needsReplay = true;
    await draft?.[Symbol.asyncDispose]();
  }

  async close(): Promise<void> {
    await this.stop();
    await this.#workbench.run.mailboxes.close();
  }

  async #busy<Result>(doing: string, work: () => Promise<Result>): Promise<Result> {
    this.state.doing = doing;
    if (this.#stop.signal.aborted) this.#stop = new AbortController();
    try {
      return await work();
    } catch (error) {
      throw new SetupError(this.#stop.signal.aborted ? 'It was stopped.' : this.#mask(describeError(error)));
    } finally {
      this.state.doing = undefined;
    }
  }

  get #stoppable(): Workbench {
    const { run, target } = this.#workbench;
    // A login that failed may be tried again, since a person has asked for that.
    return { target, run: { ...run, signal: this.#stop.signal, logins: { failed: new Map(), turns: new Map() } } };
  }

  #test(name = this.state.name): Test {
    const { login, steps } = this.state;
    const source = { kind: 'markdown', location: `qa/tests/${slugOf(name) || 'test'}.md` };
    return { name, login, source, steps: steps.map(({ text }) => stepOf(text)) };
  }

  async #replay(): Promise<void> {
    const { state } = this;
    await this.#draft?.[Symbol.asyncDispose]();
    this.#draft = undefined;
    state.needsReplay = true;
    state.steps = state.steps.map(({ id, text }) => ({ id, text, records: [] }));
    state.doing = 'Opening the app';
    this.#draft = await Draft.open(this.#stoppable, this.#test());
    state.sessionId = this.#draft.driver.sessionId;
    state.needsReplay = false;
    await this.#runUntilOneFails(state.steps);
  }

  async #runUntilOneFails(steps: StudioStep[]): Promise<void> {
    for (const step of steps) {
      if (await this.#run(step)) continue;
      this.state.needsReplay ||= step !== steps.at(-1);
      return;
    }
  }

  #append(text: string): StudioStep {
    if (this.state.steps.length >= maxSteps) throw new SetupError(`A test here has at most ${maxSteps} steps.`);
    const step = { id: ++this.#lastId, text: this.#mask(text), records: [] };
    this.state.steps.push(step);
    this.state.savedAs = undefined;
    return step;
  }

  async #run(step: StudioStep, lesson?: Learned): Promise<boolean> {
    this.state.doing = step.id;
    try {
      const records = (await this.#draft?.add(stepOf(step.text), lesson)) ?? [];
      // The live view shows the page, and no run keeps its pictures.
      step.records = records.map((record) => ({ ...record, before: undefined, after: undefined, download: undefined }));
      this.state.needsReplay ||= records.some(({ code }) => code === 'BROWSER_FAILED');
    } catch (error) {
      step.problem = this.#mask(describeError(error));
    }
    return hasHeld(step);
  }

  async #testTicket(ticket: string, name: string | undefined): Promise<void> {
    const { state } = this;
    const { run } = this.#stoppable;
    if (state.steps.length > 0)
      throw new SetupError('A ticket brings its own steps.', 'Drop these first, or open another test.');
    const target = name ? chooseTarget(run.config, { name }) : this.#workbench.target;
    if (target.product !== this.#workbench.target.product)
      throw new SetupError(`${name} is another product.`, 'Open a test on it.');
    const { client, env } = this.#options;
    const [loaded] =
      (await trackerSource.load(ticket, {
        ...run,
        client,
        env,
        memory: 'read-write',
        warn: (text) => this.#tell(text),
      })) ?? [];
    if (!loaded) throw new SetupError(`"${ticket}" is no ticket of a tracker that is set up.`);
    state.doing = 'Planning the steps';
    const test = await withPlan({ ...loaded, login: loaded.login ?? state.login }, attemptOn({ run, target }));
    this.#workbench = { ...this.#workbench, target };
    Object.assign(state, { name: this.#mask(test.name), login: test.login ?? state.login, url: target.url });
    for (const step of test.steps) this.#append(stepText(step));
    await this.#replay();
    const failed = state.steps.findIndex((step) => !hasHeld(step));
    const outcome =
      failed < 0 ? `All ${counted(state.steps.length, 'step')} passed.` : `It stopped at step ${failed + 1}.`;
    this.#tell(`${outcome} Nothing was posted to the ticket.`);
  }

  /** The project's own name for a password, or else a new one that no variable has. */
  async #asSecret(password: string): Promise<string> {
    const { secrets } = this.#workbench.run;
    const { projectDir, env } = this.#options;
    const named = await projectSecrets(projectDir, { anyFolder: true });
    secrets.loadNamedIn(named.map((name) => `{{secret:${name}}}`).join(''));
    const [known] = Object.entries(secrets.byName).find(([, value]) => value === password) ?? [];
    if (known) return `{{secret:${known}}}`;
    let name = 'QA_PASSWORD';
    for (let count = 2; name in env || name in secrets.byName || named.includes(name); count++)
      name = `QA_PASSWORD_${count}`;
    secrets.provide(name, password);
    this.#ownSecrets.push(name);
    this.#tell(`The password is not written down. Before you run this test, put it in the variable ${name}.`);
    return `{{secret:${name}}}`;
  }

  #tell(text: string, from: 'agent' | 'person' = 'agent'): void {
    const { messages, steps } = this.state;
    this.state.messages = [...messages.slice(-49), { from, text: this.#mask(text), after: steps.at(-1)?.id ?? 0 }];
  }

  #mask(text: string): string {
    return this.#workbench.run.secrets.mask(text);
  }
}
