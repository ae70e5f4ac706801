import { z } from 'zod';
import { InvalidAnswer } from '../base/errors.ts';
import { StepFailure } from '../base/failure.ts';
import { fold, wordsOf } from '../base/text.ts';
import { declares, outline, statementsOf } from '../code/outline.ts';
import type { Stop } from '../driver/driver.ts';
import { looksTheSame, type PageNode } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import { guidanceForStep, pageOf } from '../learning/knowledge/guidance.ts';
import { fromPage, sections } from '../model/prompts.ts';
import type { Phase } from '../tests/words/reading.ts';
import { requireQuotedValuesUsed, validateProgram } from './action-rules.ts';
import { aboutTheTest, pageBudget, pageNow, pageReference, valuesOf } from './briefing.ts';
import { describeStop, endIfNotTheProgramsFault } from './failure-text.ts';
import { endOnPageFaults } from './page-faults.ts';
import { rememberPopup } from './popups.ts';
import type { Step } from './step.ts';
import { rememberedBy, validateCode, withoutRefs } from './validate-code.ts';

const setbacksAllowed = 4;
const turnsShown = 8;

const schema = z.object({
  reason: z.string(),
  program: z.string(),
  status: z.enum(['done', 'continue', 'popup', 'more', 'app_wrong', 'unclear', 'cannot']),
});

const refusals = { app_wrong: 'CONTROL_MISSING', unclear: 'STEP_UNCLEAR', cannot: 'ACTION_FAILED' } as const;

const reference = `Give a short reason, the program and a status:
- done: the program completes the action. Write it even if the page seems to be there already, unless your programs so far have done it
- continue: run it, then show me the page. Act only on what you see now
- popup: it is one click or key that closes something unrelated, such as a cookie banner. Never an error message
- more: list the rarer commands of the groups that the program names
- app_wrong: a control that the step needs is missing, disabled or does nothing. Never find a way round it
- unclear: the step is ambiguous here, or needs data that no step has set up
- cannot: a user could do it, but these commands cannot
A program is refused if it navigates to anything but '/' or a path that the test gives, clicks again on what has sent a write or did nothing, or leaves out a value or a control that the step quotes. Commands are synchronous and wait for their element, of which only one may be visible, except for getTexts and isShown. Derive other forms of a date from its {{name}} in code.
${pageReference}`;

export interface Acted {
  /** All that was done, without popups and without what failed. */
  program: string;
  /** What each of its locators found. */
  elements: Map<string, { node: PageNode; view: View }>;
}

/** Has the model do the step's action, one short program at a time, until it is done. */
export class Actor {
  readonly #step: Step;
  readonly #phase: Phase;
  readonly #turns: string[] = [];
  readonly #parts: string[] = [];
  readonly #elements: Acted['elements'] = new Map();
  readonly #seen: View[] = [];
  /** The clicks that sent a write or did nothing, with the page that they were made on. */
  readonly #spent = new Set<string>();
  /** The groups of rare commands that the model has asked for. */
  readonly #groups: string[] = [];
  #metDeadButton = false;
  #wasToldToAct = false;
  #hasWaited = false;

  constructor(step: Step, phase: Phase) {
    this.#step = step;
    this.#phase = phase;
  }

  async act(): Promise<Acted> {
    const step = this.#step;
    for (let setbacks = 0; ; ) {
      this.#seen.push(step.view);
      const { reason, program, status } = await this.#ask();
      step.note('actor', reason);
      if (status === 'app_wrong' || status === 'unclear' || status === 'cannot') {
        if (await this.#hasPageMovedOn()) continue;
        throw new StepFailure(refusals[status], reason);
      }
      try {
        if (status === 'more') {
          this.#addGroups(program);
          continue;
        }
        await this.#take(program, status === 'popup');
        if (status === 'done') return this.#finish();
        await endOnPageFaults(step);
      } catch (error) {
        if (!(error instanceof InvalidAnswer)) throw error;
        this.#turns.push(`${program.trim() || '(no program)'}\n→ ${error.message}`);
        step.note('actor', `Setback: ${error.message}`);
        if (++setbacks >= setbacksAllowed)
          throw new StepFailure('ACTION_FAILED', `The model could not do the step. ${error.message}`);
      }
    }
  }

  #addGroups(names: string): void {
    const { commands } = this.#step.context.driver;
    const listed = commands.reference(this.#groups);
    this.#groups.push(...wordsOf(names));
    if (commands.reference(this.#groups) === listed)
      throw new InvalidAnswer('It names no group that is not listed yet.');
  }

  /** The model is asked again only if there is something new to show it. */
  async #hasPageMovedOn(): Promise<boolean> {
    const { view, context } = this.#step;
    if (this.#hasWaited) return false;
    this.#hasWaited = true;
    return !looksTheSame(view.page, (await context.driver.look(Math.min(1_000, context.limits.commandTimeout))).page);
  }

  async #ask(): Promise<z.infer<typeof schema>> {
    const step = this.#step;
    const { model, driver, knowledge, history, test } = step.context;
    const { action = '', claims } = this.#phase;
    const about = { step: step.text, test: test.name, page: pageOf(step.view.url, driver.site) };
    const prompt = sections({
      ...(await aboutTheTest(step)),
      // What was learned or imported is for the actor alone, so it can never bear on a check.
      ...guidanceForStep(knowledge, about, (await pageBudget(step)) / 8),
      Step: step.text,
      'Your part of it': claims.length > 0 && fold(action) !== fold(step.source.action ?? '') ? action : undefined,
      Values: valuesOf(step),
      'Files to upload': driver.server.fileList,
      'A first try misread the step, and was undone': fromPage(history.mistakes.get(step.number) ?? ''),
      'Your programs for this step so far': fromPage(this.#turns.slice(-turnsShown).join('\n\n')),
      'The page now': await pageNow(step, { behindDialog: 'all' }),
    });
    const withCommands = `${reference}\nCommands:\n${driver.commands.reference(this.#groups)}`;
    return model.ask({ role: 'actor', reference: withCommands, prompt, screenshots: [step.view.screenshot], schema });
  }

  async #take(written: string, isPopup: boolean): Promise<void> {
    const step = this.#step;
    const { driver } = step.context;
    const { commands, activity } = driver;
    const [program = ''] = await withoutRefs(step, [await validateCode(step, written, 'action')]);
    validateProgram(step, program, { isPopup, metDeadButton: this.#metDeadButton });
    const { view } = step;
    const clicksOf = (code: string): string[] =>
      commands
        .stringsIn(code)
        .flatMap(({ value, role, within }) =>
          role === 'selector' && within?.isWhole && commands.has(within.call, 'clicks') ? value : [],
        );
    const spentAs = (click: string): string => JSON.stringify([click, view.url, step.pageKind(view)]);
    const repeated = clicksOf(program).find((click) => this.#spent.has(spentAs(click)));
    if (repeated) throw new InvalidAnswer(`${repeated} was clicked already, and may not be clicked again.`);
    step.requireRoomFor(outline(program).calls.filter(({ name }) => commands.isAction(name)).length);

    const selectors = commands.selectorsIn(program);
    const found = await driver.find(selectors);
    const [requests, writes] = [activity.current.network.length, activity.writes];
    const { failure, acts } = await step.run({ program });
    const statements = statementsOf(program);
    const ran = statements.slice(0, failure?.index).join('\n');
    const closer = found[0]?.[0]?.node;
    if (isPopup && !failure) {
      if (closer && selectors[0]) await rememberPopup(step, closer, selectors[0]);
    } else if (failure ? commands.acts(ran) || rememberedBy(ran).length > 0 : ran) {
      this.#parts.push(ran);
      for (const [index, selector] of selectors.entries()) {
        const [only, another] = found[index] ?? [];
        if (only && !another) this.#elements.set(selector, { node: only.node, view });
      }
    }
    step.record.program = this.#program;

    const didNothing =
      looksTheSame(view.page, step.view.page) && activity.current.network.length === requests && !step.view.download;
    if (activity.writes > writes || didNothing) for (const click of clicksOf(ran)) this.#spent.add(spentAs(click));
    this.#metDeadButton ||=
      didNothing && acts.some(({ command, node }) => commands.has(command, 'clicks') && node?.role === 'button');
    if (failure) await this.#setback(failure, statements[failure.index] ?? '');
    const result = didNothing && acts.length > 0 ? 'It ran, and nothing but the focus changed.' : 'It ran.';
    this.#turns.push(`${program || '(no program)'}\n→ ${result}`);
  }

  async #setback(failure: Stop, statement: string): Promise<never> {
    const step = this.#step;
    await endOnPageFaults(step);
    endIfNotTheProgramsFault(failure);
    const isNamed = step.wording.slots.some(
      ({ text, kind }) => kind === 'quoted' && fold(statement).includes(fold(text)),
    );
    if (failure.obstacle === 'disabled' && isNamed && step.context.driver.commands.has(failure.command, 'clicks'))
      throw new StepFailure('CONTROL_REFUSED', describeStop(step, failure));
    const done = failure.index > 0 ? 'What came before was done. ' : '';
    throw new InvalidAnswer(`It stopped at ${statement} ${done}${failure.detail ?? failure.message}`);
  }

  #finish(): Acted {
    const step = this.#step;
    const acted = { program: this.#program, elements: this.#elements };
    const remembered = rememberedBy(acted.program);
    const forgotten = step.wordingOptions.captures.find((name) => !remembered.includes(name));
    if (forgotten) throw new InvalidAnswer(`Nothing has been remembered as ${forgotten}.`);
    if (this.#phase.optional) return acted;
    if (!step.hasActed && remembered.length === 0 && !this.#wasToldToAct) {
      this.#wasToldToAct = true;
      throw new InvalidAnswer('Nothing has been done. Write the action: it is replayed from other states.');
    }
    requireQuotedValuesUsed(step, this.#phase.action ?? '', acted.program, this.#seen);
    return acted;
  }

  /** On a replay, nothing else would let the page settle between one turn and the next. */
  get #program(): string {
    const { commands } = this.#step.context.driver;
    const settles = (part: string, index: number): boolean => index < this.#parts.length - 1 && commands.acts(part);
    return this.#parts
      .map(
        (part, index) =>
          (index > 0 && declares(part) ? `{\n${part}\n}` : part) + (settles(part, index) ? '\nwaitForSettled();' : ''),
      )
      .join('\n');
  }
}
