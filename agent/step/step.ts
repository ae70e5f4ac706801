import { StepFailure } from '../base/failure.ts';
import { placeholdersIn } from '../base/placeholders.ts';
import { unique } from '../base/text.ts';
import type { ActionEffect } from '../checks/change.ts';
import type { Check } from '../code/assemble.ts';
import type { Commands } from '../code/commands.ts';
import { isWrite } from '../driver/activity.ts';
import type { Outcome, Stop } from '../driver/driver.ts';
import { kindOf, type PageKind } from '../driver/kind.ts';
import { looksTheSame, signatureOf } from '../driver/snapshot.ts';
import { blankView, type View } from '../driver/view.ts';
import type { StepEntry } from '../learning/memory/entry.ts';
import type { CheckRecord, StepRecord } from '../results/record.ts';
import { stepText, type TestStep } from '../tests/test.ts';
import { capturesOf, type Wording, type WordingOptions, wordingOf } from '../tests/words/wording.ts';
import type { Action, TestContext } from './context.ts';

const staleAfterMs = 1_500;

/** One step of a test while it runs. */
export class Step {
  readonly context: TestContext;
  readonly source: TestStep;
  /** From 1, or 0 for the objective. */
  readonly number: number;
  /** With its variables written out. */
  readonly text: string;
  readonly wording: Wording;
  readonly wordingOptions: Required<WordingOptions>;
  readonly record: StepRecord;
  /** The page as the step found it. */
  before: View;
  /** Set once a program that can act has run. */
  action: Action | undefined;
  /** The entry that it was replayed from, or learned as. */
  entry: StepEntry | undefined;
  /** It has effects from an earlier pass to be compared with. */
  hasBaseline = false;
  /** What had to be done before its program, on this screen: the click that opened a menu. */
  opening = '';

  constructor(context: TestContext, source: TestStep, number: number) {
    const { values, driver } = context;
    const text = number === 0 ? (source.expected ?? '') : stepText(source);
    this.context = context;
    this.source = source;
    this.number = number;
    this.text = values.expand(text);
    this.wordingOptions = {
      expand: (part) => values.expand(part),
      captures: capturesOf(text, (name) => values.isGiven(name)),
    };
    this.wording = wordingOf(this.isObjective ? { action: 'objective', expected: text } : source, this.wordingOptions);
    this.before = driver.view;
    this.record = {
      ...{ text, verdict: 'success', rung: 'written', checkedOutcome: false, program: '' },
      ...{ durationMs: 0, modelCalls: 0, promptTokens: 0, completionTokens: 0 },
      ...{ checks: [], healings: [], reasons: [], console: [], network: [], warnings: [] },
    };
  }

  get isObjective(): boolean {
    return this.number === 0;
  }

  /** The step that follows in the test, as it would begin on this page. */
  get next(): Step | undefined {
    const source = this.isObjective ? undefined : this.context.test.steps[this.number];
    return source && new Step(this.context, source, this.number + 1);
  }

  get view(): View {
    return this.context.driver.view;
  }

  get hasActed(): boolean {
    return (this.action?.acts.length ?? 0) > 0;
  }

  /** The action that its claims are about: its own, or else the last one. */
  get lastAction(): Action | undefined {
    return this.context.history.actions.at(-1);
  }

  /** The values of this step, of earlier ones and of the run, as a page would show them. */
  get shownValues(): string[] {
    const { values, history } = this.context;
    const own = this.wording.slots.filter(({ kind }) => kind !== 'number').map(({ text }) => text);
    const earlier = history.finished.flatMap((step) => [...step.values, ...step.entered]);
    const all = [...own, ...earlier, ...values.current.values()].map((value) => values.resolve(value));
    return unique(all).filter((value) => value.length > 1);
  }

  /** The names that its code may use. */
  get usableNames(): string[] {
    const { current, sharedSecrets } = this.context.values;
    return unique([...current.keys(), ...placeholdersIn(this.text), ...sharedSecrets.map((name) => `secret:${name}`)]);
  }

  /** All that the test and its user have said so far, and what the agent typed: where expected values may come from. */
  get testWords(): string {
    const { test, history, knowledge, values } = this.context;
    const earlier = history.finished.flatMap((step) => [step.text, ...step.entered]);
    const said = [this.text, test.name, test.objective, test.notes, ...earlier, ...this.entered].join('\n');
    return [said, values.resolve(said), ...values.current.values(), knowledge.brief(this.text, 20_000)].join('\n');
  }

  /** What its program has typed into fields that its words do not give. */
  get entered(): string[] {
    const typed = this.context.driver.commands
      .stringsIn(this.record.program)
      .flatMap(({ value, role, within }) => (role === 'input' && within?.argument === 1 ? value : []));
    return unique(typed).filter((value) => !this.text.includes(value) && !value.includes('{{secret:'));
  }

  pageKind(view = this.before): PageKind {
    const { driver, values } = this.context;
    return kindOf(view.url, view.page, driver.site, [...values.current.values()]);
  }

  async lookAgain(pauseMs = 0): Promise<void> {
    this.before = await this.context.driver.look(pauseMs);
  }

  note(role: string, text: string): void {
    if (text.trim()) this.record.reasons.push({ role, text: text.trim() });
  }

  warn(warning: string): void {
    if (!this.record.warnings.includes(warning)) this.record.warnings.push(warning);
  }

  /** Runs a part of the step. The first part that can act begins the action. */
  async run({ program = '', checks = [] as Check[] }): Promise<Outcome> {
    const { driver, history } = this.context;
    const beginsAction = !this.action && driver.commands.acts(program);
    if (beginsAction) {
      // What came and went while a model was thinking is not this action's doing.
      if (this.view !== blankView && Date.now() - this.view.takenAt > staleAfterMs) await this.lookAgain();
      const { before, number: stepNumber } = this;
      this.action = {
        stepNumber,
        before,
        after: before,
        settled: before,
        acts: [],
        inputs: [],
        windows: [],
        wroteToServer: false,
        loadedPage: false,
      };
      history.actions.push(this.action);
    }
    const earlier = driver.activity.current.network.map(({ sequence }) => sequence);
    const outcome = await driver.run({ program, beginsAction, checks });
    if (this.action) {
      const requests = driver.activity.current.network.filter(
        ({ sequence, url }) => !earlier.includes(sequence) && driver.site.owns(url),
      );
      this.action.acts.push(...outcome.acts);
      if (outcome.window) this.action.windows.push(outcome.window);
      this.action.after = driver.view;
      if (outcome.acts.length > 0) {
        this.action.settled = driver.view;
        this.action.inputs.push(...driver.commands.inputsIn(program));
      }
      this.action.wroteToServer ||= requests.some(isWrite);
      this.action.loadedPage ||= requests.some(({ type }) => type === 'document');
    }
    this.requireRoomFor(0);
    // Only for a wait is a timeout a finding about the app. Any other command has then observed nothing.
    if (outcome.failure?.code === 'STEP_TIMEOUT' && !driver.commands.isWait(outcome.failure.command)) {
      this.record.program ||= program;
      throw new StepFailure('PAGE_TOO_SLOW', `The page was too slow: ${outcome.failure.detail}`);
    }
    return outcome;
  }

  requireRoomFor(moreActs: number): void {
    const { maxActions } = this.context.limits;
    if ((this.action?.acts.length ?? 0) + moreActs > maxActions)
      throw new StepFailure('TOO_MANY_ACTIONS', `The step reached its limit of ${maxActions} actions (maxActions).`);
  }

  recordChecks(checks: Check[], stop: Stop | undefined, heldBefore: (boolean | undefined)[] = []): void {
    const { driver, values } = this.context;
    const stoppedAt = !stop ? Number.POSITIVE_INFINITY : stop.part === 'check' ? stop.index : -1;
    this.record.checks = checks.map(({ claim, code, before }, index): CheckRecord => {
      const given = driver.commands
        .argumentsIn(code)
        .find(({ role, within }) => role === 'expected' && within?.isWhole);
      const expected = typeof given?.value === 'string' ? values.resolve(given.value) : given?.value;
      return {
        claim,
        code: before === undefined ? code : `// before: ${before}\n${code}`,
        outcome: index < stoppedAt ? 'held' : index === stoppedAt ? 'failed' : 'not_run',
        heldBefore: heldBefore[index],
        expected,
        ...(stop && index === stoppedAt && { expected: stop.expected ?? expected, actual: stop.actual }),
      };
    });
  }
}

export function effectOf({ before, after, acts, wroteToServer, loadedPage }: Action, commands: Commands): ActionEffect {
  const withoutValue: typeof signatureOf = (node) => signatureOf({ ...node, value: '' });
  return {
    wroteToServer,
    loadedPage,
    changedPage: before.url !== after.url || !looksTheSame(before.page, after.page, withoutValue),
    acts: acts.map(({ command, node, locator }) => ({
      triggers: commands.has(command, 'clicks') || (commands.has(command, 'types') && locator === undefined),
      element: commands.has(command, 'clicks') ? node : undefined,
    })),
  };
}
