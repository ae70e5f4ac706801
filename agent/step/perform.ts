import { StepEnd } from '../base/errors.ts';
import { fold } from '../base/text.ts';
import { isSelector, mapStrings, selectorsOf, statementsOf } from '../code/outline.ts';
import type { Outcome } from '../driver/browser.ts';
import { textsOf } from '../driver/locators.ts';
import type { Check } from '../learning/memory/entry.ts';
import { rememberedBy } from './admit.ts';
import { describeFailure } from './failure-text.ts';
import { findRemedy, type Known, type Remedy, sameElementByName, type Trouble } from './healer.ts';
import { endOnPageFaults } from './page-faults.ts';
import { closeKnownPopup, closePopup, rememberPopup } from './popups.ts';
import { endIfNotTheProgramsFault, isCovered, isFinding, isLost } from './program-faults.ts';
import type { Routine } from './stage.ts';
import type { Step } from './step.ts';
import { heldOnBaseline } from './vet.ts';

const recoveriesAllowed = 12;

type Stop = NonNullable<Outcome['failure']>;

/** The program itself went wrong, which says nothing of the app. */
export class Misbehaved extends Error {
  override readonly name = 'Misbehaved';
}

/** A routine being run. Its locators are healed on the way; what it expects never changes. */
export class Performance {
  program: string;
  checks: Check[];
  /** Whether each check held before the action. `undefined` where that is not known. */
  heldBefore: (boolean | undefined)[] = [];
  /** The locators of the elements acted on, in order. */
  readonly targets: string[] = [];
  readonly #step: Step;
  readonly #known: Known & { unproven?: boolean };

  constructor(
    step: Step,
    { program, checks }: Pick<Routine, 'program' | 'checks'>,
    known: Known & { unproven?: boolean } = {},
  ) {
    this.#step = step;
    this.#known = known;
    this.program = program;
    this.checks = checks;
  }

  /** Returns when every check has held. */
  async run(): Promise<void> {
    const step = this.#step;
    // The statements that are still to run, by their place in the program.
    let pending = statementsOf(this.program).map((_statement, index) => index);
    for (let recoveries = 0; recoveries <= recoveriesAllowed; recoveries++) {
      const statements = statementsOf(this.program);
      const { failure, heldBefore, acts } = await step.run({
        program: pending.map((index) => statements[index]).join('\n'),
        checks: this.checks,
      });
      if (recoveries === 0 && step.stage.commands.acts(this.program)) this.heldBefore = heldBefore;
      this.targets.push(...acts.flatMap(({ target, failed }) => (target && !failed ? [target] : [])));
      if (this.program) step.record.program = this.program;
      step.recordChecks(this.checks, failure, this.heldBefore);
      if (!failure) return;

      await endOnPageFaults(step);
      endIfNotTheProgramsFault(failure);
      if (failure.part === 'check') {
        pending = [];
        await this.#healCheck(failure);
      } else {
        const stoppedAt = pending[failure.index] ?? 0;
        const statement = statements[stoppedAt] ?? '';
        const isCompound = !/^\w+\(.*\);$/.test(statement) || statement.split(/\bclick|\bpress/).length > 2;
        if (isCompound && step.stage.browser.activity.writes > 0 && acts.some(({ failed }) => !failed)) {
          throw new StepEnd('broken', `${failure.message} The step has sent a write, so it is not tried again.`);
        }
        await this.#healAction(failure, statement);
        // What only declares a variable is run again, for the statements that use it. What was done is not.
        const onlyDeclares = (code = ''): boolean =>
          /^(const|let|var|function)\b/.test(code) &&
          !step.stage.commands.acts(code) &&
          rememberedBy(code).length === 0;
        pending = pending.filter((index) => index >= stoppedAt || onlyDeclares(statements[index]));
      }
    }
    throw new StepEnd('broken', `The step still did not work after ${recoveriesAllowed} recoveries.`);
  }

  async #healAction(failure: Stop, statement: string): Promise<void> {
    const step = this.#step;
    const isInTheWay = isCovered(failure);
    if (!isInTheWay && !isLost(failure))
      throw isFinding(failure) ? new StepEnd('failed', failure.message) : new Misbehaved(failure.message);
    if (await closeKnownPopup(step)) return;

    const trouble: Trouble = { purpose: 'action', code: statement, message: failure.message, known: this.#known };
    let remedy: Remedy | string | undefined = isInTheWay ? undefined : sameElementByName(step, trouble);
    if (!remedy && !step.stage.modelClient.isAvailable) {
      const names = selectorsOf(statement).flatMap((selector) => [
        ...textsOf(selector),
        this.#known.elements?.[selector] ?? '',
      ]);
      const isNamed = step.wording.slots.some(
        ({ text, kind }) => kind !== 'number' && text && names.some((name) => fold(name).includes(fold(text))),
      );
      if (isNamed && failure.code === 'ELEMENT_NOT_FOUND') throw new StepEnd('failed', failure.message);
      throw new StepEnd('broken', `${failure.message} No model is configured to tell a redesign from a bug.`);
    }
    remedy ??= await findRemedy(step, trouble);
    if (typeof remedy === 'string') throw new StepEnd('failed', `${failure.message} ${remedy}`);
    const { finding, oldLocator, newLocator, asWritten, reason } = remedy;
    if (finding === 'popup') {
      const view = step.view;
      if (!(await closePopup(step, newLocator)))
        throw new StepEnd('failed', `${failure.message} What covers it could not be closed.`);
      await rememberPopup(step, view, [asWritten], [newLocator]);
    } else {
      this.program = relocate(this.program, oldLocator, newLocator);
    }
    step.record.healings.push({ kind: finding === 'popup' ? 'popup' : 'action', oldLocator, newLocator, reason });
  }

  async #healCheck(failure: Stop): Promise<void> {
    const step = this.#step;
    const { claim = '', code = '' } = this.checks[failure.index] ?? {};
    const failed = (more = ''): StepEnd => new StepEnd('failed', `${describeFailure(claim, failure)} ${more}`.trim());
    const record = step.record.checks[failure.index];
    if (record && this.#known.unproven) record.unproven = true;
    // A check that throws has met text of another form than it expects, such as a total of NaN.
    if (!isLost(failure) && !isFinding(failure) && failure.code !== 'UNCAUGHT_EXCEPTION')
      throw new Misbehaved(failure.message);
    if (!(isLost(failure) || this.#known.unproven) || selectorsOf(code).length === 0) throw failed();
    if (!step.stage.modelClient.isAvailable) {
      throw failure.code === 'AMBIGUOUS_SELECTOR'
        ? new StepEnd('broken', `${failure.message} No model is configured to choose.`)
        : failed();
    }

    const remedy = await findRemedy(step, { purpose: 'check', code, message: failure.message, known: this.#known });
    if (typeof remedy === 'string') throw failed(remedy);
    const { oldLocator, newLocator, asWritten, reason } = remedy;
    if (newLocator === oldLocator) throw failed();
    for (const [index, check] of this.checks.entries()) {
      if (!selectorsOf(check.code).includes(oldLocator)) continue;
      // The probe used the old locator, and so was false for no good reason.
      this.heldBefore[index] = await heldOnBaseline(step, {
        ...check,
        code: relocate(check.code, oldLocator, asWritten),
      });
    }
    this.checks = this.checks.map((check) => ({ ...check, code: relocate(check.code, oldLocator, newLocator) }));
    step.record.healings.push({ kind: 'check', oldLocator, newLocator, reason });
  }
}

function relocate(code: string, oldLocator: string, newLocator: string): string {
  return mapStrings(code, (text, constant) => (text === oldLocator && isSelector(constant) ? newLocator : text));
}
