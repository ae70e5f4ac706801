// What one page hands to the next without the test typing it: a form's defaults and totals to the page that confirms
// it, and a record's values to the form that edits it.
import { lettersOf, unique } from '../base/text.ts';
import { descendants, fieldRoles, frameRoles, liesIn, type PageNode, recordOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import { anywhereOn, has, inFields, lost } from './echoes.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts } from './effects.ts';
import { opensRecord } from './landing.ts';
import { stableLinesOf } from './lines.ts';

const maxCarried = 30;
const amount = /\d[.,]\d\d(?![\d.,])/;
/** A longer line with an amount is an offer or a notice. */
const maxWordsOfAnAmount = 3;

/** Other records and sidebars show other people's data, which may equal ours by chance. */
function ownLines(view: View, ownRecord?: PageNode): string[] {
  const isOwn = (line: PageNode): boolean => [undefined, ownRecord].includes(recordOf(line));
  return stableLinesOf(view)
    .filter((line) => isOwn(line) && !liesIn(line, frameRoles))
    .map(({ name }) => name);
}

const isWorthFollowing = (text: string): boolean => lettersOf(text).length > 2;

/** What the page before a write had, which the page of the written record may repeat. */
function submitted(facts: Facts): string[] {
  if (!facts.hasWritten || !opensRecord(facts)) return [];
  const amounts = ownLines(facts.before).filter(
    (text) => amount.test(text) && text.split(' ').length <= maxWordsOfAnAmount,
  );
  return unique([...inFields(facts.before), ...amounts]).filter(isWorthFollowing);
}

/** What the page before a click said of a record, which a form that the click opens may hold. */
function shown({ before, after, acts, hasWritten, entered }: Facts): string[] {
  if (hasWritten || inFields(after).length <= inFields(before).length) return [];
  const clicked = acts[0]?.node;
  const texts = unique(ownLines(before, clicked && recordOf(clicked)));
  return texts.filter((text) => isWorthFollowing(text) && !entered.includes(text));
}

/** Without lists to choose from, whose default may equal a word of the page by chance. */
function typedFields({ page }: View): PageNode[] {
  return descendants(page).filter(({ role }) => fieldRoles.has(role) && role !== 'combobox');
}

const textDigest = (text: string, { named }: Facts): string => digestOf(named(text));
const filledDigest = (field: string, text: string, facts: Facts): string =>
  `${textDigest(field, facts)}=${textDigest(text, facts)}`;

function carriedTo(view: View, facts: Facts): string[] {
  const lines = new Set(ownLines(view));
  const said = new Set(shown(facts));
  const held = new Set(inFields(facts.before));
  const saved = submitted(facts).filter((text) => lines.has(text));
  const filled = typedFields(view).filter(({ value }) => said.has(value) && !held.has(value));
  return [
    ...saved.map((text) => textDigest(text, facts)),
    ...filled.map(({ name, value }) => filledDigest(name, value, facts)),
  ];
}

function missingFromRecord(carried: string[], facts: Facts): string[] {
  const page = anywhereOn(facts.after);
  return submitted(facts).filter((text) => carried.includes(textDigest(text, facts)) && !has(page, text));
}

/** Only an empty field counts. One with another value may belong to another record, or hold a draft. */
function missingFromForm(carried: string[], facts: Facts): string[] {
  const empty = new Set(typedFields(facts.after).flatMap(({ name, value }) => (value ? [] : textDigest(name, facts))));
  const wanted = carried
    .map((pair) => pair.split('='))
    .filter(([field = '']) => empty.has(field))
    .map(([, text]) => text);
  const held = inFields(facts.after);
  return shown(facts).filter((text) => wanted.includes(textDigest(text, facts)) && !has(held, text));
}

export const carryOver: EffectKind = {
  record(facts) {
    if (!facts.hasTriggered) return {};
    const settled = new Set(carriedTo(facts.settled, facts));
    const carried = carriedTo(facts.after, facts).filter((digest) => settled.has(digest));
    return { carries: digestsOf(carried, maxCarried) };
  },

  compare({ carries }, facts) {
    if (!carries) return [];
    return [
      ...lost('The saved record no longer says', missingFromRecord(digestsIn(carries), facts)),
      ...lost('The form no longer comes with', missingFromForm(digestsIn(carries), facts)),
    ];
  },
};
