// Figures that count the records of a list, or add up one of its columns, must go on doing so.
import { clip, lettersOf, withoutDigits } from '../base/text.ts';
import { type PageNode, recordOf, textOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import type { UnexpectedChange } from '../results/record.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts, shapeOf } from './effects.ts';
import { countsOf, stableLinesOf } from './lines.ts';
import { distinctListsOf, gistOf, type List } from './lists.ts';
import { figuresIn, namesPeriod } from './slots.ts';

const maxTallies = 8;
const maxFigures = 100;

interface Tally {
  digest: string;
  line: PageNode;
  /** What the line says. */
  stated: number;
  /** What the records make. */
  due: number;
  /** By how much rounding may set the two apart. */
  tolerance: number;
  /** The list may go on over other pages, which the line includes. */
  mayGoOn: boolean;
}

/** The lines with digits outside some records, by a key that finds each again. */
function figureLines(view: View, records: PageNode[], facts: Facts): Map<string, PageNode> {
  const inside = new Set<PageNode | undefined>(records);
  const lines = stableLinesOf(view).filter((line) => !inside.has(recordOf(line)));
  const keyed = lines.flatMap((line, index): [string, PageNode][] => {
    if (withoutDigits(line.name) === line.name) return [];
    const shape = shapeOf(line.name, facts);
    // A figure with no words of its own is known by the line before it.
    const key = lettersOf(shape) === '' ? `${shapeOf(lines[index - 1]?.name ?? '', facts)} ${shape}` : shape;
    return [[key, line]];
  });
  const counts = countsOf(keyed.map(([key]) => key));
  return new Map(keyed.filter(([key]) => counts.get(key) === 1).slice(0, maxFigures));
}

/** The one figure of a text. Hours and minutes count as hours. */
function amountIn(text: string): number | undefined {
  const figures = figuresIn(text);
  const [first, minutes = 0] = figures;
  if (first !== undefined && figures.length === 2 && /\d:\d\d/.test(text)) return first + minutes / 60;
  return figures.length === 1 ? first : undefined;
}

/** Undefined unless the cells hold only amounts, and at least two of them. */
function sumOf(cells: PageNode[]): number | undefined {
  const texts = cells.map(textOf).filter(Boolean);
  const parts = texts.flatMap((text) => amountIn(text) ?? []);
  if (parts.length < texts.length || parts.filter(Boolean).length < 2) return undefined;
  return parts.reduce((sum, part) => sum + part);
}

/**
 * The figures that may be the total of a list's first `size` records. A total can equal a column's sum by chance, as
 * when each quantity is one or nothing is paid yet, so it is compared only when the records are the same.
 */
function totalsOf({ records, irregular, columns }: List, size: number, facts: Facts): Tally[] {
  const sums = columns.map(({ cells }) => sumOf(cells.slice(0, size)));
  if (sums.every((sum) => sum === undefined)) return [];
  const data = digestOf(columns.map(({ cells }) => cells.slice(0, size).map((cell) => gistOf(cell, facts))).join());
  const lines = [...figureLines(facts.after, records.slice(0, size), facts)];
  const totalRow = records[size];
  const tolerance = Math.min(0.006 * size, 0.5);
  return lines.flatMap(([place, line], index) => {
    const stated = amountIn(line.name);
    if (stated === undefined || namesPeriod(place) || (totalRow && recordOf(line) !== totalRow)) return [];
    // With a new figure above it, such as a discount, it is another total.
    const above = lines[index - 1]?.[0];
    return sums.flatMap((due, column) => {
      // Small whole numbers are often equal by chance.
      if (due === undefined || (Math.abs(due) < 10 && !/\d[.,:]\d/.test(line.name))) return [];
      const digest = digestOf([data, irregular, column, above, place].join('\n'));
      return { digest, line, stated, due, tolerance, mayGoOn: true };
    });
  });
}

/** A figure may equal a count by chance, so it must also have equalled another count before the step. */
function countsFor({ key, records, irregular }: List, facts: Facts): Tally[] {
  const earlier = facts.lastVisit ?? facts.before;
  const had = distinctListsOf(earlier).find((list) => list.key === key)?.records;
  const due = records.length;
  if (!had || had.length === due) return [];
  const linesThen = figureLines(earlier, had, facts);
  return [...figureLines(facts.after, records, facts)].flatMap(([place, line]) => {
    // Which figure of the line is the count, as in "1 to 8 of 8".
    const position = figuresIn(linesThen.get(place)?.name ?? '').lastIndexOf(had.length);
    const stated = figuresIn(line.name)[position];
    // The one record of an empty list says that it is empty.
    if (stated === undefined || (stated === 0 && due === 1)) return [];
    const digest = digestOf([key, irregular, place, position].join('\n'));
    return { digest, line, stated, due, tolerance: 0, mayGoOn: due > had.length };
  });
}

function talliesOn(facts: Facts): Tally[] {
  return distinctListsOf(facts.after).flatMap((list) => [
    ...totalsOf(list, list.records.length, facts),
    // The total may be in a last row that looks like the others.
    ...totalsOf(list, list.records.length - 1, facts),
    ...countsFor(list, facts),
  ]);
}

const holds = ({ stated, due, tolerance }: Tally): boolean => Math.abs(stated - due) <= tolerance;
const mayCoverMore = ({ stated, due, mayGoOn }: Tally): boolean => mayGoOn && Math.abs(stated) > Math.abs(due);

export const tallies: EffectKind = {
  record(facts) {
    const found = facts.acts.length > 0 || facts.isFirst ? talliesOn(facts).filter(holds) : [];
    return {
      tallies: digestsOf(
        found.map(({ digest }) => digest),
        maxTallies,
      ),
    };
  },

  compare(baseline, facts): UnexpectedChange[] {
    const known = digestsIn(baseline.tallies);
    const all = known.length > 0 ? talliesOn(facts).filter(({ digest }) => known.includes(digest)) : [];
    const wrong = all.find((tally) => !holds(tally) && !mayCoverMore(tally));
    // Of two figures that were equal, such as a total and what is still due, only one need be the tally.
    if (!wrong || all.some((tally) => holds(tally) && tally.due === wrong.due)) return [];
    const now = `"${clip(wrong.line.name, 80)}"`;
    const sentence = `${now} no longer agrees with its list, which makes ${Number(wrong.due.toFixed(2))}.`;
    return [{ sentence, was: 'They agreed', now }];
  },
};
