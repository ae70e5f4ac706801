import { describeError, InvalidAnswer } from '../base/errors.ts';
import { digitsOf } from '../base/text.ts';
import type { Purpose } from '../code/commands.ts';
import { firstArgumentsOf, mapStrings, tidy } from '../code/outline.ts';
import { namesIn, withNames } from '../code/placeholders.ts';
import { isRef, selectorParts, withRefForm } from '../code/selectors.ts';
import { withStableLocators } from '../driver/locators.ts';
import type { Step } from './step.ts';

/** Tidies a model's code, and refuses it unless it is correct and uses only what it may. */
export async function validateCode(step: Step, written: string, purpose: Purpose): Promise<string> {
  const { driver, values } = step.context;
  let code: string;
  try {
    const withRefs = mapStrings(tidy(written.replace(/^\s*```\w*|```\s*$/g, '')), (text, constant) => {
      const { role } = driver.commands.describe(constant);
      return role === 'selector' || role === undefined ? withRefForm(text) : text;
    });
    code = withNames(withRefs, values.current, driver);
  } catch (error) {
    throw new InvalidAnswer(`The code does not parse: ${describeError(error)}`);
  }
  const problem = forbiddenIn(step, code, purpose) ?? (await driver.diagnose(code));
  if (problem) throw new InvalidAnswer(problem);
  return code;
}

/** `captured` are names that will have a value by the time that the code runs. */
export function forbiddenIn(step: Step, code: string, purpose: Purpose, captured: string[] = []): string | undefined {
  const { driver, values } = step.context;
  const names = namesIn(code);
  // A date such as {{today+1}} gets its value when it is first named.
  for (const name of names) values.expand(`{{${name}}}`);
  const usable = [...step.usableNames, ...captured, ...rememberedBy(code)];
  const unknown = names.find((name) => !usable.includes(name));
  return driver.commands.refusal(code, purpose) ?? (unknown && `{{${unknown}}} is not a value that this step may use.`);
}

export function rememberedBy(code: string): string[] {
  return firstArgumentsOf(code, 'remember');
}

/** The same code with stable locators in place of refs. */
export async function withoutRefs(step: Step, codes: string[]): Promise<string[]> {
  const { driver, values } = step.context;
  // The cents of "$6.00" do not name the count in "Cart 0".
  const digits = digitsOf(step.text.replace(/(?<=\d)[.,]0+\b/g, ''));
  const hints = { values: step.shownValues, words: step.testWords, digits };
  const stable = await withStableLocators(driver, codes, hints);
  const left = stable
    .flatMap((code) => driver.commands.selectorsIn(code))
    .flatMap(selectorParts)
    .find(isRef);
  if (left) throw new InvalidAnswer(`There is no element ${left} on the page, or it is not first in its selector.`);
  return stable.map((code) => withNames(code, values.current, driver));
}
