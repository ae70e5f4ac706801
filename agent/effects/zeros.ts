// A figure that a write brings beside what the test entered, such as a file's size or an order's total, does not turn
// to zero.
import { clip, unique } from '../base/text.ts';
import { frameRoles, liesIn, type PageNode, recordOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts, shapeOf } from './effects.ts';
import { opensRecord } from './landing.ts';
import { countsOf, stableLinesOf } from './lines.ts';
import { figuresIn } from './slots.ts';

const maxFigures = 12;
/** Smaller ones are ages and counters, which may well be zero. */
const leastFigure = 10;
/** Progress and elapsed time start at zero, so they depend on how fast the app is. */
const passing = /\d\s?(?:%|(?:ms|s|secs?|seconds?|mins?|minutes?)\b)/i;
const money = /\p{Sc}|\d[.,]\d\d(?!\d)/u;

interface Figure {
  line: PageNode;
  digest: string;
  value: number;
}

/** The lines with one figure, but for those that have a look-alike. */
function figuresOn(view: View, facts: Facts): Figure[] {
  const lines = stableLinesOf(view).filter((line) => !liesIn(line, frameRoles));
  const figures = lines.flatMap((line, index) => {
    const [value, another] = figuresIn(line.name);
    if (value === undefined || another !== undefined || passing.test(line.name)) return [];
    return { line, value, digest: digestOf(shapeOf(`${lines[index - 1]?.name}\n${line.name}`, facts)) };
  });
  const counts = countsOf(figures.map(({ digest }) => digest));
  return figures.filter(({ digest }) => counts.get(digest) === 1);
}

/** Those of the record that the step wrote: on its own page, in its row, or right after a name that the test gave. */
function ownFigures(view: View, facts: Facts): Figure[] {
  if (!facts.hasWritten) return [];
  const earlier = new Set(stableLinesOf(facts.lastVisit ?? facts.before).map(({ name }) => name));
  const lines = stableLinesOf(view);
  // A name that several records of a list have, such as a category, is not that of one.
  const isInOneRecord = (name: string): boolean => {
    const records = unique(lines.flatMap((line) => (line.name === name && recordOf(line)) || []));
    return unique(records.map(({ parent }) => parent)).length === records.length;
  };
  const isNewName = ({ name }: PageNode): boolean =>
    name.length > 2 && !earlier.has(name) && facts.testWords.includes(name) && isInOneRecord(name);
  const ownRecords = new Set(lines.filter(isNewName).map(recordOf));
  const afterNames = new Set(lines.flatMap((line, index) => (isNewName(line) ? lines[index + 1] : [])));
  const isOwnPage = opensRecord(facts);
  return figuresOn(view, facts).filter(({ line }) => {
    const record = recordOf(line);
    return afterNames.has(line) || (record ? ownRecords.has(record) : isOwnPage);
  });
}

function watchedFigures(facts: Facts): Figure[] {
  const large = ownFigures(facts.settled, facts).filter(({ value }) => Math.abs(value) >= leastFigure);
  if (large.length === 0) return [];
  // One that was there before the write is a balance or a stock, which may run out.
  const earlier = new Set(figuresOn(facts.lastVisit ?? facts.before, facts).map(({ digest }) => digest));
  // Delivery, tax or a discount may be nothing on another day, so of the amounts of money only the largest counts.
  const isMoney = ({ line }: Figure): boolean => money.test(line.name);
  const total = Math.max(...large.filter(isMoney).map(({ value }) => value));
  return large.filter((figure) => !earlier.has(figure.digest) && (!isMoney(figure) || figure.value === total));
}

export const zeros: EffectKind = {
  record: (facts) => ({
    figures: digestsOf(
      watchedFigures(facts).map(({ digest }) => digest),
      maxFigures,
    ),
  }),

  compare: ({ figures }, facts) =>
    (figures ? ownFigures(facts.after, facts) : [])
      .filter(({ digest, value }) => value === 0 && digestsIn(figures).includes(digest))
      .map(({ line }) => `"${clip(line.name, 80)}"`)
      .map((now) => ({ sentence: `What the step saved has a figure of zero: ${now}.`, was: 'It was not zero', now })),
};
