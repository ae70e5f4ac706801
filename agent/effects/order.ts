// A list that was sorted one way is not now sorted the other way.
import { unique } from '../base/text.ts';
import { frameRoles, liesIn, recordOf, textOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import { columnsOn, isNamedIn } from './columns.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts, type StepEffects } from './effects.ts';
import { stableLinesOf } from './lines.ts';
import { type Column, listsOf } from './lists.ts';

const maxOrders = 30;
/** Fewer values are often in order by chance. */
const leastSorted = 4;
const collator = new Intl.Collator('en', { numeric: true });
const numericDate = /^(\d{1,4})[/.-](\d\d?)[/.-](\d{1,4})\b/;

type Order = 'Ascending' | 'Descending';

interface Sorting {
  /** As a sentence would say what it is by. */
  by: string;
  order: Order;
  /** Of the list, and of the order that it had before if that matters. */
  digest: string;
}

const oppositeOf = (order: Order): Order => (order === 'Ascending' ? 'Descending' : 'Ascending');

function directionOf(keys: string[], least: number): Order | undefined {
  const turns = keys.slice(1).map((key, index) => collator.compare(key, keys[index] ?? ''));
  const [rises, falls] = [turns.some((turn) => turn > 0), turns.some((turn) => turn < 0)];
  if (unique(keys).length < least || rises === falls) return undefined;
  return rises ? 'Ascending' : 'Descending';
}

/** The day may stand before or after the month, so the readings that make dates of all the texts must not conflict. */
function orderOfDates(texts: string[], least: number): Order | undefined {
  const parts = texts.map((text) => numericDate.exec(text)?.slice(1).map(Number) ?? []);
  const readings = [
    parts.map(([year = 0, month = 0, day = 0]) => ({ year, month, day })),
    parts.map(([month = 0, day = 0, year = 0]) => ({ year, month, day })),
    parts.map(([day = 0, month = 0, year = 0]) => ({ year, month, day })),
  ].filter((dates) => dates.every(({ year, month, day }) => year > 31 && month <= 12 && day <= 31));
  const keysOf = (dates: (typeof readings)[number]): string[] => dates.map((date) => Object.values(date).join(' '));
  const [order, another] = unique(readings.flatMap((dates) => directionOf(keysOf(dates), least) ?? []));
  return another ? undefined : order;
}

/** Amounts have none, since their text does not sort as they do. */
function orderOf({ cells }: Column): Order | undefined {
  const texts = cells.map(textOf);
  if (texts.every((text) => numericDate.test(text))) return orderOfDates(texts, leastSorted);
  return texts.some((text) => /\d\D+\d/.test(text)) ? undefined : directionOf(texts, leastSorted);
}

/**
 * An app may remember how the last run sorted, so a column that the test names counts only at the step that names it,
 * and from the same order.
 */
function sortedColumns(facts: Facts): Sorting[] {
  const earlier = listsOf(facts.before).flatMap((list) => list.columns);
  return columnsOn(facts).flatMap((column) => {
    const { name, digest } = column;
    const isChosen = isNamedIn(facts.allSteps, column);
    const order = orderOf(column);
    if (!order || (isChosen && !isNamedIn(facts.words, column))) return [];
    const start = isChosen ? earlier.find((one) => one.name === name) : undefined;
    return { by: `"${name}"`, order, digest: digestOf([digest, start && orderOf(start)].join()) };
  });
}

/** A grid with no roles has no header that a test could name, so it counts only from the order that this run has seen. */
function sortedDates({ after, sinceWrite }: Facts): Sorting[] {
  const datesOn = (view: View): string[] =>
    stableLinesOf(view).flatMap((line) =>
      numericDate.test(line.name) && !recordOf(line) && !liesIn(line, frameRoles) ? line.name : [],
    );
  const dates = datesOn(after);
  const order = orderOfDates(dates, leastSorted);
  const isPart = (some: string[]): boolean => unique(some).length > 1 && some.every((date) => dates.includes(date));
  const earlier = order && sinceWrite.findLast((view) => view.url === after.url && isPart(datesOn(view)));
  const start = earlier && orderOfDates(datesOn(earlier), 2);
  return order && start ? [{ by: 'date', order, digest: digestOf(start) }] : [];
}

const sortingsOn = (facts: Facts): Sorting[] => [...sortedColumns(facts), ...sortedDates(facts)];

const markOf = ({ digest, order }: Sorting): string => `${digest}=${order}`;

function reverseOf(mark: string): string {
  const [digest, order] = mark.split('=');
  return `${digest}=${oppositeOf(order === 'Ascending' ? order : 'Descending')}`;
}

/** An order that the test goes on to reverse may be remembered for its next run. */
export function withoutChosenOrders(steps: StepEffects[]): StepEffects[] {
  return steps.map((step, index) => {
    const later = steps.slice(index + 1).flatMap(({ sorted }) => digestsIn(sorted));
    const lasting = digestsIn(step.sorted).filter((mark) => !later.includes(reverseOf(mark)));
    return { ...step, sorted: digestsOf(lasting, maxOrders) };
  });
}

export const order: EffectKind = {
  record(facts) {
    const all = facts.acts.length > 0 || facts.isFirst ? sortingsOn(facts) : [];
    return { sorted: digestsOf(all.map(markOf), maxOrders) };
  },

  // More data can disturb an order that held by chance, but does not reverse it.
  compare({ sorted }, facts) {
    const [had, all] = [digestsIn(sorted), sorted ? sortingsOn(facts) : []];
    const reversed = all.find((sorting) => had.includes(reverseOf(markOf(sorting))));
    if (!reversed || all.some((sorting) => had.includes(markOf(sorting)))) return [];
    const sentence = `The list is sorted the other way round by ${reversed.by}.`;
    return [{ sentence, was: oppositeOf(reversed.order), now: reversed.order }];
  },
};
