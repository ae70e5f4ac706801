import { z } from 'zod';
import { StepEnd } from '../base/errors.ts';
import { fold } from '../base/text.ts';
import { isSelector, outline, selectorsOf, statementsOf, stringsOf } from '../code/outline.ts';
import type { Outcome, View } from '../driver/browser.ts';
import { refsOf } from '../driver/locators.ts';
import { select } from '../driver/select.ts';
import { looksTheSame, type PageNode, textOf } from '../driver/snapshot.ts';
import { fromPage, sections } from '../model/prompts.ts';
import { isConditional, picksByRule } from '../tests/words/language.ts';
import { literalAction } from '../tests/words/literal.ts';
import { wordingOf } from '../tests/words/wording.ts';
import { admit, Objection, rememberedBy, testWords, withLastingLocators } from './admit.ts';
import { aboutTheTest, guidance, pageNow, valuesOf } from './briefing.ts';
import { endOnPageFaults } from './page-faults.ts';
import { rememberPopup } from './popups.ts';
import { endIfNotTheProgramsFault } from './program-faults.ts';
import type { Step } from './step.ts';

const setbacksAllowed = 4;
const turnsShown = 8;

const schema = z.object({
  reason: z.string(),
  program: z.string(),
  status: z.enum(['done', 'continue', 'popup', 'app_wrong', 'unclear', 'cannot']),
});

const verdicts = { app_wrong: 'failed', unclear: 'test_broken', cannot: 'broken' } as const;

export interface Acted {
  /** All that was done, without popups and without what failed. */
  program: string;
  /** What each of its locators found. */
  elements: Map<string, { node: PageNode; view: View }>;
  /** The model first answered that there was nothing to do. */
  seemedDone?: boolean;
}

/** Has the model do the step's action, one short program at a time, until it is done. */
export class Actor {
  readonly #step: Step;
  readonly #action: string;
  readonly #turns: string[] = [];
  readonly #parts: string[] = [];
  readonly #elements: Acted['elements'] = new Map();
  /** The text of every page seen. */
  readonly #seen: string[] = [];
  /** Calls that sent a write or did nothing, with the page that they were made on. */
  readonly #spent = new Set<string>();
  #metDeadButton = false;
  #wasToldToAct = false;

  constructor(step: Step, action: string) {
    this.#step = step;
    this.#action = action;
  }

  async act(): Promise<Acted> {
    const step = this.#step;
    for (let setbacks = 0; ; ) {
      this.#seen.push(step.view.snapshot);
      const { reason, program, status } = await this.#ask();
      step.note('actor', reason);
      if (status === 'app_wrong' || status === 'unclear' || status === 'cannot')
        throw new StepEnd(verdicts[status], reason);
      try {
        await this.#take(program, status === 'popup');
        if (status === 'done') return this.#finish();
        await endOnPageFaults(step);
      } catch (error) {
        if (!(error instanceof Objection)) throw error;
        this.#turns.push(`${program.trim() || '(no program)'}\n→ ${error.message}`);
        step.note('actor', `Setback: ${error.message}`);
        if (++setbacks >= setbacksAllowed)
          throw new StepEnd('broken', `The model could not do the step. ${error.message}`);
      }
    }
  }

  async #ask(): Promise<z.infer<typeof schema>> {
    const step = this.#step;
    const { modelClient, commands, files, values } = step.stage;
    const action = values.expand(this.#action);
    const prompt = sections({
      ...(await aboutTheTest(step)),
      ...(await guidance(step)),
      Step: step.text,
      'Your part of it': fold(action) === fold(step.text) ? undefined : action,
      Values: valuesOf(step),
      'Files to upload': [...files.keys()].slice(0, 40).join(', '),
      'Your programs for this step so far': fromPage(this.#turns.slice(-turnsShown).join('\n\n')),
      'The page now': await pageNow(step),
    });
    const reference = `Commands:\n${commands.describe('action')}`;
    return modelClient.ask({ role: 'actor', reference, prompt, screenshots: [step.view.screenshot], schema });
  }

  async #take(written: string, isPopup: boolean): Promise<void> {
    const step = this.#step;
    const { browser, commands, config } = step.stage;
    const withRefs = await admit(step, written, 'action');
    const [program = ''] = await withLastingLocators(step, [withRefs]);
    this.#vet(withRefs, program, isPopup);
    if (
      step.acts + outline(program).calls.filter(({ name }) => commands.kindOf(name) === 'act').length >
      config.maxActions
    )
      throw step.tooManyActions();

    const view = step.view;
    const { length: requests } = browser.activity.current.network;
    const { writes } = browser.activity;
    const asWritten = stringsOf(withRefs);
    for (const [index, constant] of stringsOf(program).entries()) {
      const found = isSelector(constant)
        ? select(view.page, step.stage.values.resolve(asWritten[index]?.value ?? ''))
        : undefined;
      if (found?.length === 1 && found[0] && !isPopup) this.#elements.set(constant.value, { node: found[0], view });
    }
    const outcome = await step.run({ program });
    const statements = statementsOf(program);
    const ran = statements.slice(0, outcome.failure?.index).join('\n');
    if (isPopup && !outcome.failure) await rememberPopup(step, view, selectorsOf(withRefs), selectorsOf(program));
    else if (outcome.failure ? commands.acts(ran) || rememberedBy(ran).length > 0 : ran) this.#parts.push(ran);
    step.record.program = this.#program;

    const didNothing =
      looksTheSame(view.snapshot, step.view.snapshot) &&
      browser.activity.current.network.length === requests &&
      !step.view.download;
    if (browser.activity.writes > writes || didNothing)
      for (const click of clicksOf(ran)) this.#spent.add(this.#onThisPage(click, view));
    this.#metDeadButton ||=
      didNothing && clicksOf(ran).some((click) => this.#elements.get(click)?.node.role === 'button');
    if (outcome.failure) await this.#setback(outcome.failure, statements[outcome.failure.index] ?? '');
    this.#turns.push(
      `${written.trim() || '(no program)'}\n→ It ran${didNothing && outcome.acts.length > 0 ? ', and nothing on the page changed' : ''}.`,
    );
  }

  async #setback(failure: NonNullable<Outcome['failure']>, statement: string): Promise<never> {
    await endOnPageFaults(this.#step);
    endIfNotTheProgramsFault(failure);
    const isNamed = this.#quotedValues().some((value) => fold(statement).includes(fold(value)));
    if (
      failure.code === 'ELEMENT_NOT_READY' &&
      /disabled/.test(failure.message) &&
      isNamed &&
      statement.startsWith('click')
    )
      throw new StepEnd('failed', failure.message);
    throw new Objection(
      `It stopped at ${statement} ${failure.index > 0 ? 'What came before was done. ' : ''}${failure.message}`,
    );
  }

  #vet(withRefs: string, program: string, isPopup: boolean): void {
    const step = this.#step;
    const { site, values } = step.stage;
    const { calls } = outline(program);
    for (const { name, args } of calls) {
      const [first, second] = args.map(({ value }) => value);
      const isGiven =
        typeof first === 'string' &&
        (first === '/' || first === site.pathOf(site.url) || (first.length > 1 && testWords(step).includes(first)));
      if (name === 'navigate' && !isGiven)
        throw new Objection("Navigate only to '/' or to a path that the test gives. Use the page's own controls.");
      if (
        name === 'remember' &&
        (typeof first !== 'string' || !/^[\p{L}_][\p{L}\d_-]*$/u.test(first) || values.isGiven(first))
      )
        throw new Objection('remember needs a plain name of its own.');
      if (name === 'remember' && second !== undefined)
        throw new Objection('remember must read its value from the page.');
      if (name === 'upload' && !step.stage.files.has(String(second)))
        throw new Objection('upload needs the name of one of the files listed.');
      if (this.#metDeadButton && /^(navigate|reload|press|sendKeys|doubleClick)$/.test(name))
        throw new Objection('A button did nothing. Do not go around it.');
    }
    if (isPopup && (calls.length !== 1 || !/^(click|press)$/.test(calls[0]?.name ?? '')))
      throw new Objection('Close a popup with one click or key.');
    const repeated = clicksOf(program).find((click) => this.#spent.has(this.#onThisPage(click, step.view)));
    if (repeated) throw new Objection(`${repeated} was clicked already, and may not be clicked again.`);
    const showsRule = /nth=|getTexts|N\(/.test([...this.#parts, withRefs].join());
    if (
      !isPopup &&
      picksByRule(this.#action) &&
      !showsRule &&
      refsOf(withRefs).length > 0 &&
      this.#turns.length === 0
    ) {
      throw new Objection(
        'If the step chooses by a rule, write the rule with nth= or getTexts. If it does not, give the same program again.',
      );
    }
  }

  #finish(): Acted {
    const step = this.#step;
    const program = this.#program;
    const forgotten = step.wordingOptions.captures.find((name) => !rememberedBy(program).includes(name));
    if (forgotten) throw new Objection(`Nothing has been remembered as ${forgotten}.`);
    if (isConditional(this.#action)) return { program, elements: this.#elements };
    if (step.acts === 0 && rememberedBy(program).length === 0 && !this.#wasToldToAct) {
      this.#wasToldToAct = true;
      throw new Objection(
        'Nothing has been done. Write the action even if the page seems to be there already, since it is replayed from other states.',
      );
    }
    // What a step gives in quotes is typed, or names the control or something around it.
    const letters = (text: string): string => fold(step.stage.values.resolve(text)).replace(/[^\p{L}\d]/gu, '');
    const used = [...this.#elements.values()].map(({ node }) => letters(node.name || textOf(node)));
    const namesTheControl = literalAction(this.#action, step.wordingOptions) !== undefined;
    const context = letters([program, ...used, ...(namesTheControl ? [] : this.#seen)].join(' '));
    const describesOne = (value: string): boolean =>
      used.some(
        (name) =>
          name === '' || new RegExp(`^(the)?${name}(button|link|icon|tab|field|box|menu)$`).test(letters(value)),
      );
    const unused = this.#quotedValues().find((value) => !context.includes(letters(value)) && !describesOne(value));
    if (unused !== undefined && namesTheControl) throw new StepEnd('failed', `The page has no "${unused}".`);
    if (unused !== undefined && step.acts > 0)
      throw new Objection(`The step gives "${unused}", which no program has used.`);
    return { program, elements: this.#elements, seemedDone: this.#wasToldToAct };
  }

  /** On a replay, nothing else would let the page settle between one turn and the next. */
  get #program(): string {
    const { commands } = this.#step.stage;
    const redeclares = (part: string, index: number): boolean => index > 0 && /\b(const|let)\b/.test(part);
    return this.#parts
      .map(
        (part, index) =>
          (redeclares(part, index) ? `{\n${part}\n}` : part) +
          (index < this.#parts.length - 1 && commands.acts(part) ? '\nwaitForSettled();' : ''),
      )
      .join('\n');
  }

  #quotedValues(): string[] {
    return wordingOf(this.#action, this.#step.wordingOptions).slots.flatMap(({ text, kind }) =>
      kind === 'quoted' && !text.includes('{{today') ? [text] : [],
    );
  }

  #onThisPage(click: string, view: View): string {
    return JSON.stringify([click, view.url, this.#step.kindOf(view)]);
  }
}

function clicksOf(code: string): string[] {
  return outline(code).calls.flatMap(({ name, args }) =>
    name === 'click' && typeof args[0]?.value === 'string' ? [args[0].value] : [],
  );
}

/** What a program types that the step's words do not give. */
export function enteredBy(step: Step, program: string): string[] {
  const typed = stringsOf(program).filter(
    ({ within }) => within?.argument === 1 && /^(fill|sendKeysToElement|selectOption)$/.test(within.call),
  );
  return [...new Set(typed.map(({ value }) => value))].filter(
    (value) => !step.text.includes(value) && !value.includes('{{secret:'),
  );
}
