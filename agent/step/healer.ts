import { z } from 'zod';
import { StepEnd } from '../base/errors.ts';
import { fold } from '../base/text.ts';
import type { Purpose } from '../code/commands.ts';
import { selectorsOf, stringLiteral, stringsOf } from '../code/outline.ts';
import { textsOf } from '../driver/locators.ts';
import { matchesAnyPage } from '../driver/recorded.ts';
import { select, selectorParts } from '../driver/select.ts';
import { ancestors, fieldRoles, type PageNode, pressableRoles, textOf, toggleRoles } from '../driver/snapshot.ts';
import type { StepEntry } from '../learning/memory/entry.ts';
import { fromPage, sections } from '../model/prompts.ts';
import { admit, Objection, withLastingLocators } from './admit.ts';
import { aboutTheTest, pageNow, valuesOf } from './briefing.ts';
import { requireSoundModel } from './control.ts';
import { describeControl } from './learn.ts';
import type { Step } from './step.ts';

const schema = z.object({
  reason: z.string(),
  finding: z.enum(['moved', 'popup', 'missing', 'right']),
  oldSelector: z.string(),
  newSelector: z.string().nullable(),
});

export type Known = Pick<StepEntry, 'elements' | 'otherControls'>;

export interface Trouble {
  purpose: Purpose;
  /** The statement or check that failed. */
  code: string;
  message: string;
  known: Known;
}

export interface Remedy {
  finding: 'moved' | 'popup';
  oldLocator: string;
  /** As the model gave it, which a snapshot can answer. */
  asWritten: string;
  newLocator: string;
  reason: string;
}

/** When a locator such as a test id is gone, but exactly one element still has the role and the name that it had. */
export function sameElementByName(step: Step, { code, known }: Trouble): Remedy | undefined {
  const [oldLocator = '', ...others] = selectorsOf(code);
  const description = known.elements?.[oldLocator] ?? '';
  const [, role, name] = /^(\w+) (".*")$/.exec(description) ?? [];
  const newLocator = `role=${role}[name=${name}]`;
  const wasUnique = !known.otherControls?.split(' | ').includes(description);
  const isRule = /nth=|has-text/.test(oldLocator);
  if (
    !role ||
    others.length > 0 ||
    !wasUnique ||
    isRule ||
    newLocator === oldLocator ||
    select(step.view.page, newLocator)?.length !== 1
  )
    return undefined;
  return {
    finding: 'moved',
    oldLocator,
    asWritten: newLocator,
    newLocator,
    reason: `It is still the only ${description}.`,
  };
}

/** Asks the model what became of an element. With no remedy, the app is wrong, and the text says why. */
export async function findRemedy(step: Step, trouble: Trouble): Promise<Remedy | string> {
  await requireSoundModel(step);
  const selectors = selectorsOf(trouble.code);
  let refused: string | undefined;
  for (let tries = 0; tries < 2; tries++) {
    const prompt = sections({
      ...(await aboutTheTest(step)),
      Step: step.text,
      [`The ${trouble.purpose} that failed`]: `${trouble.code}\n${fromPage(trouble.message)}`,
      'Its selectors (oldSelector is one of these)': selectors
        .map((old) => old + (trouble.known.elements?.[old] ? `   (was: ${trouble.known.elements[old]})` : ''))
        .join('\n'),
      Values: valuesOf(step),
      'The page now': await pageNow(step),
      'Your last answer was refused': refused,
    });
    const { reason, finding, oldSelector, newSelector } = await step.stage.modelClient.ask({
      role: 'healer',
      prompt,
      screenshots: [step.view.screenshot],
      schema,
    });
    step.note('healer', reason);
    if (finding === 'missing' || finding === 'right') return reason;
    try {
      const oldLocator = selectors.length === 1 ? selectors[0] : selectors.find((old) => old === oldSelector.trim());
      if (oldLocator === undefined || !newSelector)
        throw new Objection('Give one of the old selectors, and a new one.');
      const use = stringsOf(trouble.code).find(({ value }) => value === oldLocator)?.within?.call;
      const asWritten =
        stringsOf(await admit(step, `isShown(${stringLiteral(newSelector)})`, trouble.purpose))[0]?.value ?? '';
      const [lasting = ''] = await withLastingLocators(step, [
        `${finding === 'moved' && use ? use : 'click'}(${stringLiteral(asWritten)})`,
      ]);
      const newLocator = stringsOf(lasting)[0]?.value ?? '';
      const remedy = { finding, oldLocator, asWritten, newLocator, reason };
      const nodes = select(step.view.page, step.stage.values.resolve(asWritten));
      if (!nodes?.[0]) throw new Objection(`${newSelector} finds nothing on the page.`);
      const difference =
        finding === 'moved' ? notTheSameElement(step, remedy, nodes[0], trouble) : notAPopup(nodes[0], trouble);
      if (difference) step.note('healer', `Refused: ${difference}`);
      return difference ?? remedy;
    } catch (error) {
      if (!(error instanceof Objection)) throw error;
      refused = error.message;
    }
  }
  throw new StepEnd('broken', `${trouble.message} The model could not say what became of the element: ${refused}`);
}

function familyOf(role: string): string {
  return pressableRoles.has(role)
    ? 'pressable'
    : toggleRoles.has(role)
      ? 'toggle'
      : fieldRoles.has(role)
        ? 'field'
        : 'other';
}

/** Healing changes how an element is found, never which one is meant. */
function notTheSameElement(
  step: Step,
  { oldLocator, newLocator }: Remedy,
  node: PageNode,
  { known, purpose }: Trouble,
): string | undefined {
  const { values } = step.stage;
  const was = known.elements?.[oldLocator];
  const now = describeControl(node);
  const old = fold(values.resolve([...textsOf(oldLocator), was].join(' ')));
  const given = [...step.wording.slots.map(({ text }) => values.resolve(text)), ...values.current.values()].filter(
    (value) => value && old.includes(fold(value)),
  );
  const row = ancestors(node).find(({ role }) => /^(row|listitem|article)$/.test(role));
  const found = fold([values.resolve(newLocator), node.name, textOf(row ?? node)].join(' '));
  const dropped = given.find((value) => !found.includes(fold(value)));
  const rules = (locator: string): string =>
    selectorParts(locator)
      .filter((part) => part.startsWith('nth='))
      .join();
  const oldRole = /^\w+/.exec(was ?? '')?.[0] ?? /^role=(\w+)/.exec(selectorParts(oldLocator).at(-1) ?? '')?.[1];

  if (dropped !== undefined) return `The step names "${dropped}", which ${now} is not.`;
  if (matchesAnyPage(newLocator) || /^(page|main)$/.test(node.role)) return `${newLocator} is the whole page.`;
  if (purpose === 'action' && rules(oldLocator) !== '' && rules(oldLocator) !== rules(newLocator) && was === undefined)
    return `${newLocator} does not follow the rule of ${oldLocator}.`;
  if (
    oldRole &&
    familyOf(oldRole) !== familyOf(node.role) &&
    !(purpose === 'action' && familyOf(node.role) === 'other')
  )
    return `${now} is not a ${oldRole}.`;
  if (was && now !== was && known.otherControls?.split(' | ').includes(now))
    return `${now} is another control: it was there beside ${was} before.`;
  return undefined;
}

function notAPopup(node: PageNode, { known, purpose }: Trouble): string | undefined {
  if (purpose === 'check') return 'A check is never helped by closing something.';
  return known.otherControls?.split(' | ').includes(describeControl(node))
    ? `${describeControl(node)} is part of the page, not of a popup.`
    : undefined;
}
