import { StepEnd } from '../base/errors.ts';
import { placeholder } from '../base/placeholders.ts';
import type { ReadyCheck } from '../code/assemble.ts';
import { stringsOf } from '../code/outline.ts';
import { compile } from '../code/placeholders.ts';
import { blankView, type Message, type Outcome, type View } from '../driver/browser.ts';
import { kindOf, type PageKind } from '../driver/kind.ts';
import { recordedWorld, runIn } from '../driver/recorded.ts';
import type { Check } from '../learning/memory/entry.ts';
import type { CheckRecord, StepRecord } from '../results/record.ts';
import { stepText, type TestStep } from '../tests/test.ts';
import { capturesOf, type Wording, type WordingOptions, wordingOf } from '../tests/words/wording.ts';
import { inPlainWords } from './failure-text.ts';
import type { Stage } from './stage.ts';

/** One step of a test while it runs. */
export class Step {
  readonly stage: Stage;
  readonly source: TestStep;
  /** From 1, or 0 for the objective. */
  readonly number: number;
  /** With its variables written out. */
  readonly text: string;
  readonly wording: Wording;
  readonly wordingOptions: Required<WordingOptions>;
  readonly record: StepRecord;
  before: View;
  /** How many commands have acted on the page. */
  acts = 0;
  /** The pattern under which it is remembered first, when that is another. */
  sameAs: string | undefined;
  #hasBegun = false;

  constructor(stage: Stage, source: TestStep, number: number) {
    const { values } = stage;
    const text = number === 0 ? (source.expected ?? '') : stepText(source);
    this.stage = stage;
    this.source = source;
    this.number = number;
    this.text = values.expand(text);
    this.wordingOptions = {
      expand: (part) => values.expand(part),
      captures: capturesOf(text, (name) => values.isGiven(name)),
    };
    this.wording = wordingOf(this.isObjective ? { action: 'objective', expected: text } : source, this.wordingOptions);
    this.before = stage.browser.view;
    this.record = {
      text,
      verdict: 'success',
      rung: 'written',
      durationMs: 0,
      modelCalls: 0,
      promptTokens: 0,
      completionTokens: 0,
      checkedOutcome: false,
      program: '',
      checks: [],
      healings: [],
      reasons: [],
      console: [],
      network: [],
      warnings: [],
    };
  }

  get isObjective(): boolean {
    return this.number === 0;
  }

  get view(): View {
    return this.stage.browser.view;
  }

  /** The page before this step's action or, when it has none, before the last one. */
  get baseline(): View {
    return this.stage.pastViews.at(-1) ?? blankView;
  }

  /** The values of this step, of earlier ones and of the run, as a page would show them. */
  get shownValues(): string[] {
    const { values, finished } = this.stage;
    const own = this.wording.slots.filter(({ kind }) => kind !== 'number').map(({ text }) => text);
    const all = [...own, ...finished.flatMap((step) => [...step.values, ...step.entered]), ...values.current.values()];
    return [...new Set(all.map((value) => values.resolve(value)))].filter((value) => value.length > 1);
  }

  /** The names that its code may use. */
  get usableNames(): string[] {
    const inText = [...this.text.matchAll(placeholder)].map(([, name = '']) => name);
    return [
      ...new Set([
        ...this.stage.values.current.keys(),
        ...inText,
        ...this.stage.sharedSecrets.map((name) => `secret:${name}`),
      ]),
    ];
  }

  kindOf(view = this.before): PageKind {
    return kindOf(view.url, view.page, this.stage.site, this.shownValues);
  }

  async lookAgain(pauseMs = 0): Promise<void> {
    this.before = await this.stage.browser.look(pauseMs);
  }

  note(role: string, text: string): void {
    if (text.trim()) this.record.reasons.push({ role, text: text.trim() });
  }

  /** Runs a part of the step. The first part that can act begins the action. */
  async run({ program = '', checks = [] }: { program?: string; checks?: Check[] }): Promise<Outcome> {
    const { browser, commands, config, pastViews } = this.stage;
    const beginsAction = !this.#hasBegun && commands.acts(program);
    if (beginsAction) pastViews.push(this.before);
    this.#hasBegun ||= beginsAction;
    const ready: ReadyCheck[] = [];
    for (const check of checks) ready.push(await this.ready(check));
    const message: Message = { program, beginsAction, checks: ready };
    const { view } = browser;
    const outcome = await browser.run(message);
    if (outcome.failure) Object.assign(outcome.failure, inPlainWords(outcome.failure, view, browser.view));
    this.acts += outcome.acts.filter(({ failed }) => !failed).length;
    if (this.acts > config.maxActions) throw this.tooManyActions();
    return outcome;
  }

  tooManyActions(): StepEnd {
    return new StepEnd('broken', `The step reached its limit of ${this.stage.config.maxActions} actions (maxActions).`);
  }

  /** Reads what a check needs of the earlier page. It is `null` when that cannot be read. */
  async ready({ code, before }: Check): Promise<ReadyCheck> {
    if (before === undefined) return { code };
    const { site, commands, values } = this.stage;
    const read = await runIn(
      recordedWorld(this.baseline, this.view),
      compile(`return (${before});`, site),
      commands,
      values.current,
    );
    return { code, before: (read.outcome === 'held' ? read.value : undefined) ?? null };
  }

  /** `failure.index` counts the checks that have code. */
  recordChecks(checks: Check[], failure: Outcome['failure'], heldBefore: (boolean | undefined)[] = []): void {
    const stoppedAt = !failure ? Number.POSITIVE_INFINITY : failure.part === 'check' ? failure.index : -1;
    this.record.checks = checks.map(({ claim, code, before }, index): CheckRecord => {
      const expected = stringsOf(code).find(
        ({ within }) => within?.isWhole && within.argument === expectedArgument[within.call],
      )?.value;
      return {
        claim,
        code: before === undefined ? code : `// before: ${before}\n${code}`,
        outcome: index < stoppedAt ? 'held' : index === stoppedAt ? 'failed' : 'not_run',
        expected: expected && this.stage.values.resolve(expected),
        heldBefore: heldBefore[index],
        ...(failure &&
          index === stoppedAt && {
            expected: failure.expected ?? expected,
            actual: failure.actual,
            message: failure.message,
          }),
      };
    });
  }
}

/** Which argument of an assertion is the text that it expects. */
export const expectedArgument: Record<string, number> = {
  assertText: 1,
  assertNoText: 1,
  assertValue: 1,
  assertURL: 0,
  assertShown: 0,
  assertNotShown: 0,
  assertAppeared: 0,
};
