// Figures that count the records of a list, or add up one of its columns, must go on doing so.
import { clip, lettersOf, withoutDigits } from '../base/text.ts';
import { type PageNode, recordOf, textOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import type { UnexpectedChange } from '../results/record.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts, shapeOf } from './effects.ts';
import { countsOf, stableLinesOf } from './lines.ts';
import { distinctListsOf, type List } from './lists.ts';
import { figuresIn } from './slots.ts';

const maxTallies = 8;
const maxFigures = 100;

interface Tally {
  digest: string;
  line: PageNode;
  /** How many records it is about. */
  size: number;
  /** What the line says, and what the records make. */
  stated: number;
  due: number;
}

/** The lines with digits outside some records, by a key that finds each again. */
function figureLines(view: View, records: PageNode[], facts: Facts): Map<string, PageNode> {
  const inside = new Set<PageNode | undefined>(records);
  const lines = stableLinesOf(view).filter((line) => !inside.has(recordOf(line)));
  const keyed = lines.flatMap((line, index): [string, PageNode][] => {
    if (withoutDigits(line.name) === line.name) return [];
    const shape = shapeOf(line.name, facts);
    const isBare = /^[^#]*#[^#]*(#[^#]*)?$/.test(shape) && lettersOf(shape) === '';
    return [[isBare ? `${shapeOf(lines[index - 1]?.name ?? '', facts)} ${shape}` : shape, line]];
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

function totalsOf({ key, records, columns }: List, facts: Facts): Tally[] {
  // The total may be in a last row that looks like the others.
  return [records.length, records.length - 1].flatMap((size) =>
    columns.flatMap(({ cells }, index) => {
      const texts = cells.slice(0, size).map(textOf).filter(Boolean);
      const parts = texts.flatMap((text) => amountIn(text) ?? []);
      if (parts.length < texts.length || parts.filter(Boolean).length < 2) return [];
      const due = parts.reduce((sum, part) => sum + part);
      return [...figureLines(facts.after, records.slice(0, size), facts)].flatMap(([place, line]) => {
        const stated = amountIn(line.name);
        const isOwn = size === records.length || recordOf(line) === records.at(-1);
        // Small whole numbers are often equal by chance.
        const isTelling = Math.abs(due) >= 10 || /\d[.,:]\d/.test(line.name);
        const digest = digestOf(`${key}\n${index}\n${records.length - size}\n${place}`);
        return stated !== undefined && isOwn && isTelling ? { digest, line, size, stated, due } : [];
      });
    }),
  );
}

/** A figure may equal a count by chance, so it must also have equalled another count before the step. */
function countsFor({ key, records }: List, facts: Facts): Tally[] {
  const earlier = facts.lastVisit ?? facts.before;
  const had = distinctListsOf(earlier).find((list) => list.key === key)?.records;
  if (!had || had.length === records.length) return [];
  const linesThen = figureLines(earlier, had, facts);
  return [...figureLines(facts.after, records, facts)].flatMap(([place, line]) => {
    const at = figuresIn(linesThen.get(place)?.name ?? '').lastIndexOf(had.length);
    const stated = figuresIn(line.name)[at];
    const size = records.length;
    return stated === undefined ? [] : { digest: digestOf(`${key}\n${place}`), line, size, stated, due: size };
  });
}

function talliesOn(facts: Facts): Tally[] {
  return distinctListsOf(facts.after).flatMap((list) => [...totalsOf(list, facts), ...countsFor(list, facts)]);
}

/** Each part may have been rounded by itself. */
const holds = ({ stated, due, size }: Tally): boolean => Math.abs(stated - due) <= Math.min(0.006 * size, 0.5);

export const tallies: EffectKind = {
  record(facts) {
    const found = facts.acts.length > 0 || facts.isFirst ? talliesOn(facts).filter(holds) : [];
    return {
      tallies: digestsOf(
        found.map(({ digest, size }) => `${digest}=${size}`),
        maxTallies,
      ),
    };
  },

  compare(baseline, facts): UnexpectedChange[] {
    const sizes = new Map(digestsIn(baseline.tallies).map((one) => [one.split('=')[0], Number(one.split('=')[1])]));
    const all = sizes.size > 0 ? talliesOn(facts).filter(({ digest }) => sizes.has(digest)) : [];
    // A list that has grown may go on over other pages.
    const wrong = all.find((tally) => !holds(tally) && tally.size <= (sizes.get(tally.digest) ?? 0));
    // Of two figures that were equal, such as a total and what is still due, only one need be the tally.
    if (!wrong || all.some((tally) => holds(tally) && tally.due === wrong.due)) return [];
    const [line, due] = [`"${clip(wrong.line.name, 80)}"`, Number(wrong.due.toFixed(2))];
    return [{ sentence: `${line} no longer agrees with its list, which makes ${due}.`, was: 'They agreed', now: line }];
  },
};
