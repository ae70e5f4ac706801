import { z } from 'zod';
import { InvalidAnswer } from '../base/errors.ts';
import { StepFailure } from '../base/failure.ts';
import { fold } from '../base/text.ts';
import { callSource } from '../code/outline.ts';
import { isPosition, roleIn, selectorParts, textsOf } from '../code/selectors.ts';
import {
  describeControl,
  fieldRoles,
  type PageNode,
  pressableRoles,
  recordOf,
  textOf,
  toggleRoles,
} from '../driver/snapshot.ts';
import type { StepEntry } from '../learning/memory/entry.ts';
import { fromPage, sections } from '../model/prompts.ts';
import { aboutTheTest, pageNow, pageReference, valuesOf } from './briefing.ts';
import type { Step } from './step.ts';
import { validateCode, withoutRefs } from './validate-code.ts';

const schema = z.object({
  reason: z.string(),
  finding: z.enum(['moved', 'popup', 'missing', 'broken']),
  selector: z.string().optional(),
});

const reference = `Give a short reason and a finding:
- moved: the very same element is there, with the same purpose, though moved, restyled or reworded. Give its selector, with any nth= and any value that the old one has. Another control that leads to the same place, or one that was there before too, is not the same element
- popup: something unrelated, such as a cookie banner, is in the way. Give the selector of the control that closes it. An error message is no popup
- missing: the element is not there, or this is not the page that it should be
- broken: it is there, but the app does not let a user reach it
${pageReference}`;

export type KnownElements = Pick<StepEntry, 'elements' | 'otherControls'>;

/** A locator of an action that found nothing, or something that could not be reached. */
export interface LostElement {
  locator: string;
  /** The statement that stopped, and why. */
  account: string;
  known: KnownElements;
}

export interface Fix {
  finding: 'moved' | 'popup';
  locator: string;
  node: PageNode;
  reason: string;
}

function wasBeside({ otherControls = '' }: KnownElements, description: string): boolean {
  return otherControls.split(' | ').includes(description);
}

/** When a locator such as a test id is gone, but exactly one element still has the role and the name that it had. */
export async function sameElementByName(step: Step, { locator: old, known }: LostElement): Promise<Fix | undefined> {
  const description = known.elements?.[old] ?? '';
  const locator = `role=${description.replace(' ', '[name=')}]`;
  const isRule = selectorParts(old).some(isPosition) || old.includes(':has-text');
  if (!description.includes(' ') || wasBeside(known, description) || isRule || locator === old) return undefined;
  const [[only, another] = []] = await step.context.driver.find([locator]);
  if (!only || another) return undefined;
  return { finding: 'moved', locator, node: only.node, reason: `It is still the only ${description}.` };
}

/** Asks the model what became of an element. With no fix, the text says why the app is wrong. */
export async function findFix(step: Step, lost: LostElement): Promise<Fix | string> {
  const { model, calibration, driver } = step.context;
  await calibration.require(model);
  const was = lost.known.elements?.[lost.locator];
  let refused: string | undefined;
  for (let tries = 0; tries < 2; tries++) {
    const prompt = sections({
      ...(await aboutTheTest(step)),
      Step: step.text,
      'What failed': fromPage(lost.account),
      'The old selector': lost.locator + (was ? `   (was: ${was})` : ''),
      Values: valuesOf(step),
      'The page now': await pageNow(step),
      'Your last answer was refused': refused,
    });
    const screenshots = [step.view.screenshot];
    const { reason, finding, selector } = await model.ask({ role: 'healer', reference, prompt, screenshots, schema });
    step.note('healer', reason);
    if (finding === 'missing' || finding === 'broken') return reason;
    try {
      if (!selector) throw new InvalidAnswer('Give a selector.');
      const [code = ''] = await withoutRefs(step, [await validateCode(step, callSource('click', selector), 'action')]);
      const [locator = ''] = driver.commands.selectorsIn(code);
      const [[match] = []] = await driver.find([locator]);
      if (!match || match.isRoot) throw new InvalidAnswer(`${selector} finds no single element on the page.`);
      const fix = { finding, locator, node: match.node, reason };
      const isOwnControl = wasBeside(lost.known, describeControl(fix.node));
      const notAPopup = isOwnControl ? `${describeControl(fix.node)} is part of the page, not of a popup.` : undefined;
      const difference = finding === 'moved' ? notTheSameElement(step, fix, lost) : notAPopup;
      if (difference) step.note('healer', `Refused: ${difference}`);
      return difference ?? fix;
    } catch (error) {
      if (!(error instanceof InvalidAnswer)) throw error;
      refused = error.message;
    }
  }
  throw new StepFailure(
    'ELEMENT_UNCERTAIN',
    `The model could not say what became of an element: ${refused}`,
    'Forget the step with "baas memory forget", so that it is worked out again.',
  );
}

function familyOf(role: string): ReadonlySet<string> | undefined {
  return [pressableRoles, toggleRoles, fieldRoles].find((roles) => roles.has(role));
}

/** Healing changes how an element is found, never which one is meant. */
function notTheSameElement(
  step: Step,
  { locator, node }: Fix,
  { locator: old, known }: LostElement,
): string | undefined {
  const { values } = step.context;
  const was = known.elements?.[old];
  const now = describeControl(node);
  const oldWords = fold(values.resolve([...textsOf(old), was].join(' ')));
  const newWords = fold([values.resolve(locator), node.name, textOf(recordOf(node) ?? node)].join(' '));
  const dropped = [...step.wording.slots.map(({ text }) => values.resolve(text)), ...values.current.values()].find(
    (value) => value && oldWords.includes(fold(value)) && !newWords.includes(fold(value)),
  );
  const ruleOf = (selector: string): string => selectorParts(selector).filter(isPosition).join();
  const oldRole = was?.split(' ')[0] ?? roleIn(old);

  if (dropped !== undefined) return `The step names "${dropped}", which ${now} is not.`;
  if (ruleOf(old) !== '' && ruleOf(old) !== ruleOf(locator) && was === undefined)
    return `${locator} does not follow the rule of ${old}.`;
  if (oldRole && familyOf(node.role) && familyOf(oldRole) !== familyOf(node.role)) return `${now} is not a ${oldRole}.`;
  if (was && now !== was && wasBeside(known, now))
    return `${now} is another control: it was there beside ${was} before.`;
  return undefined;
}
