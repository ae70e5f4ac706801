// A figure that a write brings beside what the test entered, such as a file's size or an order's total, does not turn
// to zero.
import { clip } from '../base/text.ts';
import { frameRoles, liesIn, type PageNode, recordOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts, shapeOf } from './effects.ts';
import { opensRecord } from './landing.ts';
import { countsOf, stableLinesOf } from './lines.ts';
import { figuresIn } from './slots.ts';

const maxFigures = 12;
/** Smaller ones are ages and counters, which may well be zero. */
const leastFigure = 10;

interface Figure {
  line: PageNode;
  digest: string;
  value: number;
}

/** Those of the record that the step wrote: on its own page, in its row, or right after a name that the test gave. */
function ownFigures(view: View, facts: Facts): Figure[] {
  if (!facts.hasWritten) return [];
  const earlier = new Set(stableLinesOf(facts.lastVisit ?? facts.before).map(({ name }) => name));
  const lines = stableLinesOf(view).filter((line) => !liesIn(line, frameRoles));
  const named = lines.filter(({ name }) => !earlier.has(name) && name.length > 2 && facts.testWords.includes(name));
  const isOwnPage = opensRecord(facts);
  const figures = lines.flatMap((line, index) => {
    const [previous, record] = [lines[index - 1], recordOf(line)];
    const isOwn =
      named.some((one) => one === previous || (record && recordOf(one) === record)) || (isOwnPage && !record);
    const [value, another] = figuresIn(line.name);
    if (!isOwn || value === undefined || another !== undefined) return [];
    return { line, value, digest: digestOf(shapeOf(`${previous?.name}\n${line.name}`, facts)) };
  });
  const counts = countsOf(figures.map(({ digest }) => digest));
  return figures.filter(({ digest }) => counts.get(digest) === 1);
}

export const zeros: EffectKind = {
  record(facts) {
    const large = ownFigures(facts.settled, facts).filter(({ value }) => Math.abs(value) >= leastFigure);
    return {
      figures: digestsOf(
        large.map(({ digest }) => digest),
        maxFigures,
      ),
    };
  },

  compare: ({ figures }, facts) =>
    (figures ? ownFigures(facts.after, facts) : [])
      .filter(({ digest, value }) => value === 0 && digestsIn(figures).includes(digest))
      .map(({ line }) => `"${clip(line.name, 80)}"`)
      .map((now) => ({ sentence: `What the step saved has a figure of zero: ${now}.`, was: 'It was not zero', now })),
};
