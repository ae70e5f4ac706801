// Amounts that added up at the first pass, such as a subtotal, shipping and a total, must still add up.
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts } from './effects.ts';
import { describeSlot, type Slot, slotsOf } from './slots.ts';

const maxAmounts = 40;
const maxParts = 6;
const maxSums = 8;

interface Sum {
  total: Slot;
  parts: Slot[];
  /** Covers the amount after the parts too, so that adding a part makes it a different sum. */
  digest: string;
}

/** Each amount, with each run of those just above or just below it. */
function candidatesOn({ after, named }: Facts): Sum[] {
  const amounts = [...slotsOf(after).values()]
    .filter(({ value, figures, isInRecord }) => !isInRecord && figures.length === 1 && /\d[.,]\d\d(?!\d)/.test(value))
    .slice(0, maxAmounts);
  return amounts.flatMap((total, index) =>
    [amounts.slice(0, index).reverse(), amounts.slice(index + 1)].flatMap((side) =>
      side.slice(1, maxParts).map((_, extra) => {
        const keys = [total, ...side.slice(0, extra + 3)].map(({ key }) => key);
        return { total, parts: side.slice(0, extra + 2), digest: digestOf(named(`${extra} ${keys.join('\n')}`)) };
      }),
    ),
  );
}

const amountOf = ({ figures: [amount = 0] }: Slot): number => amount;

/** Each part may have been rounded by itself. */
function addsUp({ total, parts }: Sum): boolean {
  return Math.abs(parts.reduce((sum, part) => sum + amountOf(part), 0) - amountOf(total)) < 0.006 * parts.length;
}

export const sums: EffectKind = {
  record(facts) {
    const isTelling = (sum: Sum): boolean => [sum.total, ...sum.parts].every((slot) => amountOf(slot) !== 0);
    const found = facts.acts.length > 0 || facts.isFirst ? candidatesOn(facts).filter(isTelling).filter(addsUp) : [];
    return {
      addsUp: digestsOf(
        found.map(({ digest }) => digest),
        maxSums,
      ),
    };
  },

  compare(baseline, facts) {
    const wanted = digestsIn(baseline.addsUp);
    const broken = wanted.length > 0 && candidatesOn(facts).find((sum) => wanted.includes(sum.digest) && !addsUp(sum));
    if (!broken) return [];
    const now = `${broken.parts.map(describeSlot).join(' + ')} is not ${describeSlot(broken.total)}`;
    return [{ sentence: `The amounts no longer add up: ${now}.`, was: 'They added up', now }];
  },
};
