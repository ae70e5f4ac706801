// What one page hands to the next without the test typing it: a form's defaults and totals to the page that confirms
// it, and a record's values to the form that edits it.
import { clip, lettersOf, unique } from '../base/text.ts';
import { descendants, fieldRoles, frameRoles, liesIn, recordOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import { anywhereOn, has, inFields } from './echoes.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts } from './effects.ts';
import { opensRecord } from './landing.ts';
import { stableLinesOf } from './lines.ts';

const maxCarried = 30;
const amount = /\d[.,]\d\d(?![\d.,])/;

/** Records and sidebars show other people's data, which may equal ours by chance. */
function ownLines(view: View): string[] {
  return stableLinesOf(view).flatMap((line) => (recordOf(line) || liesIn(line, frameRoles) ? [] : line.name));
}

/** For each list of the form, its options. */
function choicesOn({ page }: View): string[][] {
  return descendants(page)
    .filter(({ role }) => fieldRoles.has(role))
    .map(({ children }) => children.map(({ name }) => name));
}

/** What the page before a write had, which the page of the written record may repeat. */
function submitted(facts: Facts): string[] {
  const { before, hasWritten } = facts;
  if (!hasWritten || !opensRecord(facts)) return [];
  return [...inFields(before), ...choicesOn(before).flat(), ...ownLines(before).filter((text) => amount.test(text))];
}

/** What the page before a click said, which a form that the click opens may hold. */
function shown({ before, after, hasWritten, entered }: Facts): string[] {
  const isNewForm = !hasWritten && inFields(after).length > inFields(before).length;
  return isNewForm ? stableLinesOf(before).flatMap(({ name }) => (entered.includes(name) ? [] : name)) : [];
}

const worthFollowing = (texts: string[]): string[] => unique(texts).filter((text) => lettersOf(text).length > 2);

export const carryOver: EffectKind = {
  record(facts) {
    if (!facts.hasTriggered) return {};
    const [fromForm, fromPage] = [worthFollowing(submitted(facts)), worthFollowing(shown(facts))];
    const carriedTo = (view: View): string[] => {
      const [lines, fields, held] = [ownLines(view), inFields(view), inFields(facts.before)];
      return [
        ...fromForm.filter((text) => lines.includes(text)),
        ...fromPage.filter((text) => fields.includes(text) && !held.includes(text) && isTypedInto(text, view)),
      ];
    };
    const settled = carriedTo(facts.settled);
    const carried = carriedTo(facts.after).filter((text) => settled.includes(text));
    return {
      carries: digestsOf(
        carried.map((text) => digestOf(facts.named(text))),
        maxCarried,
      ),
    };
  },

  compare({ carries }, facts) {
    if (!carries) return [];
    const isCarried = (text: string): boolean => digestsIn(carries).includes(digestOf(facts.named(text)));
    const [page, fields, held] = [anywhereOn(facts.after), inFields(facts.after), inFields(facts.before)];
    // Where the form left the choice open, the app may make another, as when it assigns work in turns.
    const isRechosen = (text: string): boolean =>
      choicesOn(facts.before).some(
        (options) =>
          options.includes(text) &&
          (held.includes(text) ? [] : options).some(
            (other) => !isCarried(other) && ownLines(facts.after).includes(other),
          ),
      );
    const quote = (texts: string[]): string => texts.map((text) => `"${clip(text, 80)}"`).join(', ');
    const [unsaid, unfilled] = [
      quote(
        worthFollowing(submitted(facts)).filter((text) => isCarried(text) && !has(page, text) && !isRechosen(text)),
      ),
      quote(worthFollowing(shown(facts)).filter((text) => isCarried(text) && !has(fields, text))),
    ];
    return [
      unsaid && { sentence: `The saved record no longer says ${unsaid}.`, was: `It had ${unsaid}`, now: 'Not there' },
      unfilled && {
        sentence: `The form no longer comes with ${unfilled}.`,
        was: `It had ${unfilled}`,
        now: 'Not there',
      },
    ].flatMap((change) => change || []);
  },
};

/** A list's default may equal a word of the page by chance, and differ with the next record. */
function isTypedInto(text: string, { page }: View): boolean {
  return descendants(page).some(({ role, value }) => fieldRoles.has(role) && role !== 'combobox' && value === text);
}
