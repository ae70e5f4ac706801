// A person writes a test beside its browser.

import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { counted } from '../../../util/format.ts';
import { writeAtomically } from '../../../util/write-atomically.ts';
import { describeError, SetupError } from '../../base/errors.ts';
import { readTextIfAny } from '../../base/files.ts';
import { slugOf } from '../../learning/knowledge/layout.ts';
import { chooseTarget } from '../../project/config.ts';
import type { RunEvent } from '../../runner/events.ts';
import { stepFrom } from '../../runner/pause.ts';
import { withPlan } from '../../runner/plan.ts';
import type { Learned } from '../../step/learn.ts';
import { type Test, writtenText } from '../../tests/test.ts';
import { trackerSource } from '../../tickets/tracker-source.ts';
import { keyByForm } from '../../tickets/trackers.ts';
import { asFile, attemptOn, Draft, quoted, type Workbench, type WorkbenchOptions } from '../draft.ts';
import { Passwords } from './passwords.ts';
import { type Control, checkAt, controlAt, stepFor } from './recorder.ts';
import { anew, hasHeld, isWaiting, longestStep, maxSteps, rearranged } from './steps.ts';
import type { Gesture, Question, StudioState, StudioStep } from './types.ts';

const ticketRequest = /^(?:test\s+)?(?<ticket>\S+?)(?:\s+on\s+(?<target>\S+?))?[.!]?$/i;
const listMarker = /^(\d+[.)]|[-*•])\s+/;

/** It does one thing at a time. Whoever calls it waits while `state.doing` is set. */
export class Studio {
  readonly state: StudioState;
  readonly #options: WorkbenchOptions;
  readonly #passwords: Passwords;
  /** For each file, the text that it last wrote. It replaces a file only if that is still its text. */
  readonly #written = new Map<string, string>();
  #workbench: Workbench;
  #draft?: Draft;
  #stop = new AbortController();
  #lastId = 0;
  /** The field whose value is being asked for. By then another may be at the same point of the page. */
  #asked?: Control;

  constructor(workbench: Workbench, options: WorkbenchOptions, { name, login }: { name: string; login?: string }) {
    this.#workbench = workbench;
    this.#options = options;
    this.#passwords = new Passwords(workbench.run.secrets, options);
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

  /** A ticket to test, or steps, one on each line. It throws only if it has not taken them. */
  say(given: string): Promise<void> {
    return this.#busy('Reading', async () => {
      const { ticket = '', target } = ticketRequest.exec(given.trim())?.groups ?? {};
      if (keyByForm(ticket)) return this.#testTicket(given, ticket, target);
      const lines = given.split('\n').map((line) => line.trim().replace(listMarker, ''));
      this.#append(...lines.filter(Boolean));
      await this.#catchUp();
    });
  }

  /** Gives a question when the gesture is not yet a step. */
  record(gesture: Gesture): Promise<Question | undefined> {
    return this.#busy('Recording', async () => {
      const driver = this.#draft?.driver;
      if (!driver || this.state.needsReplay || this.state.steps.some(isWaiting))
        throw new SetupError('The browser is not where the steps lead.', 'Run them first.');
      if (gesture.kind === 'press') return this.#take({ text: `Press the ${quoted(gesture.key)} key` });
      if (gesture.kind === 'answer') {
        const field = this.#asked;
        if (!field) throw new SetupError('No field is waiting for a value.', 'Click it again.');
        return this.#take(await stepFor(driver, field, await this.#concealed(gesture.value, field)));
      }
      this.#asked = undefined;
      if (gesture.kind === 'check') return this.#take({ text: await checkAt(driver, gesture) });
      const control = await controlAt(driver, gesture);
      if (!control.question) return this.#take(await stepFor(driver, control));
      this.#asked = control;
      return control.question;
    });
  }

  /**
   * Takes the steps in a new order or wording, or fewer of them. A reworded step runs at once if the browser is at its
   * place. Otherwise nothing runs, since that would repeat the writes of the steps before it.
   */
  async arrange(wanted: Pick<StudioStep, 'id' | 'text'>[]): Promise<void> {
    const { state } = this;
    const old = state.steps;
    const { steps, isOnTrack } = rearranged(
      old,
      wanted.map(({ id, text }) => ({
        id: old.some((step) => step.id === id) ? id : ++this.#lastId,
        text: this.#passwords.conceal(text),
      })),
    );
    Object.assign(state, { steps, savedAs: undefined, needsReplay: state.needsReplay || !isOnTrack });
    const next = steps.find(isWaiting);
    if (next && !old.includes(next) && !state.needsReplay) await this.resume();
  }

  /** Runs the steps that have not run, from the start only if it must. */
  resume(): Promise<void> {
    return this.#busy('Running', () => this.#catchUp());
  }

  replay(): Promise<void> {
    return this.#busy('Opening the app', () => this.#replay());
  }

  save(name: string): Promise<void> {
    return this.#busy('Saving', async () => {
      const { projectDir } = this.#options;
      if (this.state.steps.length === 0) throw new SetupError('There are no steps to save.');
      const { text, test } = await asFile(this.#workbench, this.#test(name), { namesItsSecrets: true });
      await this.#passwords.requireNamed(text);
      const { location } = test.source;
      const present = await readTextIfAny(join(projectDir, location));
      if (present !== undefined && present !== this.#written.get(location))
        throw new SetupError(`There is another ${location}.`, 'Give this test another name.');
      await writeAtomically(join(projectDir, location), text);
      this.#written.set(location, text);
      Object.assign(this.state, { name, savedAs: location });
      const { url, name: target } = this.#workbench.target;
      this.#tell(`Saved as ${location}.${target ? '' : ` It names no app, so run it with the address ${url}.`}`);
    });
  }

  /** Ends what is running, and closes the browser. The steps stay. */
  async stop(): Promise<void> {
    this.#stop.abort();
    await this.#closeBrowsers();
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
    const emit = (event: RunEvent): void => {
      if (event.type === 'stepStarted') this.state.lastSessionId = event.sessionId;
    };
    // A login that failed may be tried again, since a person has asked for that.
    return {
      target,
      run: { ...run, emit, signal: this.#stop.signal, logins: { failed: new Map(), turns: new Map() } },
    };
  }

  #test(name = this.state.name): Test {
    const { login, steps } = this.state;
    const source = { kind: 'markdown', location: `qa/tests/${slugOf(name) || 'test'}.md` };
    return { name, login, source, steps: steps.map(({ text }) => stepFrom(text)) };
  }

  async #closeBrowsers(): Promise<void> {
    const draft = this.#draft;
    this.#draft = undefined;
    Object.assign(this.state, { needsReplay: true, sessionId: undefined, lastSessionId: undefined });
    await draft?.[Symbol.asyncDispose]();
  }

  async #replay(): Promise<void> {
    const { state } = this;
    await this.#closeBrowsers();
    Object.assign(state, { steps: state.steps.map(anew), doing: 'Opening the app' });
    const workbench = this.#stoppable;
    this.#draft = await Draft.open(workbench, this.#test());
    if (workbench.run.signal.aborted) return this.#closeBrowsers();
    Object.assign(state, { sessionId: this.#draft.driver.sessionId, needsReplay: false });
    await this.#runUntilOneFails();
  }

  /**
   * The steps are kept whatever happens, so an app that cannot be opened is reported in the transcript, and not thrown.
   */
  async #catchUp(): Promise<void> {
    if (!this.state.needsReplay) return this.#runUntilOneFails();
    await this.#replay().catch((error) => this.#stop.signal.aborted || this.#tell(describeError(error)));
  }

  async #runUntilOneFails(): Promise<void> {
    for (const step of this.state.steps.filter(isWaiting)) if (!(await this.#run(step))) return;
  }

  #append(...texts: string[]): StudioStep[] {
    if (this.state.steps.length + texts.length > maxSteps)
      throw new SetupError(`A test here has at most ${maxSteps} steps.`);
    const steps = texts.map((text) => anew({ id: ++this.#lastId, text: this.#passwords.conceal(text) }));
    if (steps.some(({ text }) => text.length > longestStep))
      throw new SetupError(`A step has at most ${longestStep} characters.`, 'Split it into several lines.');
    this.state.steps.push(...steps);
    this.state.savedAs = undefined;
    return steps;
  }

  async #take({ text, lesson }: { text: string; lesson?: Learned }): Promise<undefined> {
    for (const step of this.#append(text)) await this.#run(step, lesson);
  }

  async #run(step: StudioStep, lesson?: Learned): Promise<boolean> {
    const { signal } = this.#stop;
    this.state.doing = step.id;
    this.#asked = undefined;
    try {
      const records = (await this.#draft?.add(stepFrom(step.text), lesson)) ?? [];
      // A step that is interrupted has neither passed nor failed.
      if (signal.aborted) return false;
      // The live view shows the page, and no run keeps its pictures.
      const noFiles = { before: undefined, after: undefined, download: undefined, look: undefined };
      step.records = records.map((record) => ({ ...record, ...noFiles }));
      this.state.needsReplay ||= records.some(({ code }) => code === 'BROWSER_FAILED');
    } catch (error) {
      if (!signal.aborted) step.problem = this.#mask(describeError(error));
    }
    return hasHeld(step);
  }

  async #testTicket(request: string, ticket: string, name: string | undefined): Promise<void> {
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
    this.#tell(request, 'person');
    this.#append(...test.steps.map(writtenText));
    state.needsReplay = true;
    await this.#catchUp();
    const failed = state.steps.findIndex((step) => !hasHeld(step));
    const outcome =
      failed < 0 ? `All ${counted(state.steps.length, 'step')} passed.` : `It stopped at step ${failed + 1}.`;
    this.#tell(`${outcome} Nothing was posted to the ticket.`);
  }

  async #concealed(value: string, { question }: Control): Promise<string> {
    if (question?.type !== 'password' || value === '') return this.#passwords.conceal(value);
    const { placeholder, newName } = await this.#passwords.name(value);
    for (const step of this.state.steps) step.text = this.#passwords.conceal(step.text);
    if (newName)
      this.#tell(`The password is not written down. Before you run this test, put it in the variable ${newName}.`);
    return placeholder;
  }

  #tell(text: string, from: 'agent' | 'person' = 'agent'): void {
    const { messages, steps } = this.state;
    this.state.messages = [...messages.slice(-49), { from, text: this.#mask(text), after: steps.at(-1)?.id ?? 0 }];
  }

  #mask(text: string): string {
    return this.#workbench.run.secrets.mask(text);
  }
}
