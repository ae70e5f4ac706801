import { describeError } from '../base/errors.ts';
import type { Purpose } from '../code/commands.ts';
import { outline, tidy } from '../code/outline.ts';
import { namesIn, withNames } from '../code/placeholders.ts';
import { refsOf, replaceRefsLastingly } from '../driver/locators.ts';
import { numbersOf, spelledNumbersOf } from '../tests/words/language.ts';
import type { Step } from './step.ts';

/** A model's answer cannot be used. The message is told to the model, which may try again. */
export class Objection extends Error {
  override readonly name = 'Objection';
}

/** Tidies a model's code, and refuses it unless it is correct and uses only what it may. */
export async function admit(step: Step, written: string, purpose: Purpose): Promise<string> {
  const { client, browser, values, site, signal } = step.stage;
  let code: string;
  try {
    code = withNames(tidy(written.replace(/^\s*```\w*|```\s*$/g, '')), values.current, site);
  } catch (error) {
    throw new Objection(`The code does not parse: ${describeError(error)}`);
  }
  const forbidden = forbiddenIn(step, code, purpose);
  if (forbidden) throw new Objection(forbidden);
  const [problem] = await client.check(`((before) => {\n${code}\n})`, { sessionID: browser.sessionID, signal });
  if (problem) throw new Objection([problem.message, problem.hint].filter(Boolean).join(' '));
  return code;
}

/** `captured` are names that will have a value by the time that the code runs. */
export function forbiddenIn(step: Step, code: string, purpose: Purpose, captured: string[] = []): string | undefined {
  const usable = [...step.usableNames, ...captured, ...rememberedBy(code)];
  const unknown = namesIn(code).find((name) => !usable.includes(name));
  return (
    step.stage.commands.objection(code, purpose) ?? (unknown && `{{${unknown}}} is not a value that this step may use.`)
  );
}

export function rememberedBy(code: string): string[] {
  return outline(code).calls.flatMap(({ name, args }) => (name === 'remember' ? [String(args[0]?.value)] : []));
}

/** All that the test and its user have said so far, and what the agent typed: where expected values may come from. */
export function testWords({ stage: { test, finished, knowledge }, text }: Step): string {
  const earlier = finished.flatMap((step) => [step.text, ...step.entered]);
  return [text, test.name, test.objective, test.notes, ...earlier, knowledge.brief(text, 20_000)].join('\n');
}

export function testNumbers(step: Step, entered: string[] = []): Set<number> {
  const words = [testWords(step), ...entered].join('\n');
  return new Set([...numbersOf(words), ...spelledNumbersOf(words)]);
}

/** The same code with lasting locators in place of refs. */
export async function withLastingLocators(step: Step, codes: string[]): Promise<string[]> {
  const { browser, values, site } = step.stage;
  const lasting = await replaceRefsLastingly(browser, codes, {
    values: step.shownValues,
    words: testWords(step),
    numbers: new Set(numbersOf(step.text)),
  });
  const [left] = lasting.flatMap(refsOf);
  if (left)
    throw new Objection(`There is no element ${left} on the page, or it is not the first part of its selector.`);
  return lasting.map((code) => withNames(code, values.current, site));
}
