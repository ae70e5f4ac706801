// What a page repeats: the values that the test has entered, and what the list said of the record that it opened.
import { clip, fold, lettersOf, likeness, unique, wholePart } from '../base/text.ts';
import { descendants, fieldRoles, type PageNode, recordOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import type { UnexpectedChange } from '../results/record.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts } from './effects.ts';
import { opensRecord } from './landing.ts';
import { linesOf, stableLinesOf } from './lines.ts';
import { isTick } from './slots.ts';

const maxEchoes = 20;

export function has(texts: string[], wanted: string): boolean {
  const pattern = wholePart(fold(wanted));
  return texts.some((text) => pattern.test(fold(text)));
}

export function inFields({ page }: View): string[] {
  const chosen = ({ children }: PageNode): string[] =>
    children.flatMap(({ name, states }) => (states.selected ? name : []));
  return descendants(page).flatMap((node) => (fieldRoles.has(node.role) ? [node.value, ...chosen(node)] : []));
}

/** With the names of controls, since a redesign may turn a text into a button. */
export function anywhereOn(view: View): string[] {
  const names = descendants(view.page).flatMap(({ role, name }) => (role === 'option' ? [] : name));
  return [...names, ...inFields(view), ...view.appeared];
}

function inLines(view: View): string[] {
  return stableLinesOf(view).map(({ name }) => name);
}

/** The texts of the row or card whose link the step followed. */
function saidByRecord(facts: Facts): string[] {
  const [act, another] = facts.acts;
  const record = act?.node && !another && opensRecord(facts) ? recordOf(act.node) : undefined;
  const own = new Set(record ? descendants(record) : []);
  return unique(
    linesOf(facts.before).flatMap((line) => (own.has(line) && lettersOf(line.name).length > 2 ? line.name : [])),
  );
}

export function lost(sentence: string, texts: string[]): UnexpectedChange[] {
  const quoted = texts.map((text) => `"${clip(text, 80)}"`).join(', ');
  return texts.length > 0 ? [{ sentence: `${sentence} ${quoted}.`, was: `It had ${quoted}`, now: 'Not there' }] : [];
}

export const echoes: EffectKind = {
  record(facts) {
    const { after, settled, entered, named } = facts;
    if (!facts.hasTriggered) return {};
    const digestsFor = (texts: string[], where: (view: View) => string[]): string | undefined =>
      digestsOf(
        texts.flatMap((text) => (has(where(after), text) && has(where(settled), text) ? digestOf(named(text)) : [])),
        maxEchoes,
      );
    return {
      shows: digestsFor(entered, inLines),
      holds: digestsFor(entered, inFields),
      repeats: digestsFor(saidByRecord(facts), inLines),
    };
  },

  compare({ shows, holds, repeats }, facts) {
    const page = anywhereOn(facts.after);
    const among = (digests: string | undefined, texts: string[]): string[] =>
      texts.filter((text) => digestsIn(digests).includes(digestOf(facts.named(text))));
    const missing = (texts: string[]): string[] => texts.filter((text) => !has(page, text));
    const shown = among(shows, facts.entered);
    // If none of its values is there, more data may have pushed the record off the page.
    const isInSight = missing(shown).length < shown.length;
    const repeated = missing(among(repeats, saidByRecord(facts)));
    return [
      ...lost('The page no longer shows what was entered:', isInSight ? missing(shown) : []),
      ...lost('The form has lost what was entered:', missing(among(holds, facts.entered))),
      ...lost(
        'The page that opened no longer says what the list did:',
        repeated.filter((text) => !page.some((other) => isTick(text, other) && likeness(text, other) > 0.6)),
      ),
    ];
  },
};
