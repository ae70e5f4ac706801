// What an actor's program must keep to, beside the commands that it may call.
import { InvalidAnswer } from '../base/errors.ts';
import { StepFailure } from '../base/failure.ts';
import { digitsOf, lettersOf, likeness } from '../base/text.ts';
import { outline } from '../code/outline.ts';
import { textOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import { literalAction } from '../tests/words/literal.ts';
import { quotationsIn } from '../tests/words/wording.ts';
import { describeAction } from './briefing.ts';
import type { Step } from './step.ts';

/**
 * "Save changes" for a button "Save all changes" is a tester's shorthand, but "Add item" for "Add and print" is another
 * control.
 */
const leastLikeness = 0.6;

export function validateProgram(step: Step, program: string, { isPopup = false, metDeadButton = false }): void {
  const { driver, values } = step.context;
  const { commands, site } = driver;
  const { calls } = outline(program);
  const constants = commands.argumentsIn(program);
  const roleAt = (start: number | undefined): string | undefined => constants.find((one) => one.start === start)?.role;
  for (const { name, args } of calls) {
    const [first, second] = args.map(({ value }) => value);
    const isGiven =
      typeof first === 'string' &&
      (first === '/' || first === site.pathOf(site.url) || (first.length > 1 && step.testWords.includes(first)));
    if (commands.has(name, 'navigates') && args.length > 0 && !isGiven)
      throw new InvalidAnswer("Navigate only to '/' or to a path that the test gives. Use the page's own controls.");
    if (
      name === 'remember' &&
      (typeof first !== 'string' || !/^[\p{L}_][\p{L}\d_-]*$/u.test(first) || values.isGiven(first))
    )
      throw new InvalidAnswer('remember needs a plain name of its own.');
    if (name === 'remember' && second !== undefined)
      throw new InvalidAnswer('remember must read its value from the page.');
    if (name === 'upload' && !driver.server.files.has(String(second)))
      throw new InvalidAnswer('upload needs the name of one of the files listed.');
    const pressesKeys = commands.has(name, 'types') && roleAt(args[0]?.start) === 'input';
    if (metDeadButton && (commands.has(name, 'navigates') || pressesKeys))
      throw new InvalidAnswer('A button did nothing. Do not go around it.');
  }
  const [only, another] = calls;
  if (isPopup && (another || !(commands.has(only?.name, 'clicks') || commands.has(only?.name, 'types'))))
    throw new InvalidAnswer('Close a popup with one click or key.');
}

/** What a step gives in quotes is typed, or names the control or something around it. `seen` are the pages acted on. */
export function requireQuotedValuesUsed(step: Step, action: string, program: string, seen: View[]): void {
  const { values } = step.context;
  const letters = (text: string): string => lettersOf(values.resolve(text));
  const literal = literalAction(action, step.wordingOptions);
  const controlName = literal && 'name' in literal ? literal.name : undefined;
  const used = (step.action?.acts ?? []).map(({ node, locator }) => (node ? node.name || textOf(node) : locator));
  const context = letters([program, ...used, ...(controlName ? [] : seen.map(({ snapshot }) => snapshot))].join(' '));
  // An icon has no name to compare with.
  const isControl = (value: string): boolean =>
    used.some(
      (name) =>
        name !== undefined && (letters(value).includes(letters(name)) || likeness(name, value) >= leastLikeness),
    );
  // A date or an amount is typed in the form that its field takes.
  const isFigure = (value: string): boolean =>
    value.includes('{{today') || digitsOf(value).join('').length * 2 > letters(value).length;
  const unused = quotationsIn(action, step.wordingOptions).find(
    (text) => !context.includes(letters(text)) && !isControl(text) && !isFigure(text),
  );
  if (unused === undefined) return;
  if (unused === controlName) {
    const done = step.action ? ` ${describeAction(step.action)}.` : '';
    throw new StepFailure(
      'ELEMENT_UNCERTAIN',
      `The step names "${controlName}", but the model took no such control.${done}`,
      'If that is the control, quote its label in the step. If not, the app lacks it.',
    );
  }
  if (step.hasActed) throw new InvalidAnswer(`The step gives "${unused}", which your programs have not used.`);
}
