// Amounts that added up at the first pass, such as a subtotal, shipping and a total, must still add up.
import { lettersOf, withoutDigits } from '../base/text.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts } from './effects.ts';
import { contentOf, leavesOf } from './lines.ts';
import { allSlotsOf, describeSlot, isAmount, namesPeriod, type Slot, slotsOf } from './slots.ts';

const maxAmounts = 40;
const maxParts = 6;
const maxSums = 8;
/** How many times the common unit of its parts a total must be, for chance not to explain it. */
const leastUnits = 50;

interface Sum {
  total: Slot;
  parts: Slot[];
  /** Covers the amount after the parts too, so that adding a part makes it a different sum. */
  digest: string;
}

/** All that the page says but for one amount. */
function restOfPage({ value }: Slot, { after }: Facts): string[] {
  return leavesOf(after)
    .map(contentOf)
    .filter((text) => text !== value);
}

/**
 * Each amount, with each run of those just above or just below it. Look-alikes do not say which records were summed, so
 * a sum of them is the same only on the same page.
 */
function candidatesOn(facts: Facts): Sum[] {
  const { after, named } = facts;
  const amounts = allSlotsOf(after)
    .filter((slot) => !slot.record && isAmount(slot))
    .slice(0, maxAmounts);
  const isDistinct = ({ key }: Slot): boolean => slotsOf(after).has(key);
  return amounts.flatMap((total, index) => {
    if (!isDistinct(total) || namesPeriod(describeSlot(total))) return [];
    let page: string | undefined;
    return [amounts.slice(0, index).reverse(), amounts.slice(index + 1)].flatMap((side) =>
      side.slice(1, maxParts).map((_, extra) => {
        const slots = [total, ...side.slice(0, extra + 3)];
        const keys = slots.map(({ key }) => key);
        if (!slots.every(isDistinct)) {
          page ??= digestOf(named(restOfPage(total, facts).join('\n')));
          keys.push(page);
        }
        return { total, parts: side.slice(0, extra + 2), digest: digestOf(named(`${extra} ${keys.join('\n')}`)) };
      }),
    );
  });
}

const amountOf = ({ figures: [amount = 0] }: Slot): number => amount;

/** Payments are often listed without the sign that their total has. Each part may have been rounded by itself. */
function addsUp({ total, parts }: Sum): boolean {
  const due = parts.reduce((sum, part) => sum + amountOf(part), 0);
  const stated = due > 0 ? Math.abs(amountOf(total)) : amountOf(total);
  return Math.abs(due - stated) < 0.006 * parts.length;
}

const commonUnit = (one: number, other: number): number => (other === 0 ? one : commonUnit(other, one % other));

/** In a list, 20.00 and 10.00 often stand beside 30.00 by chance, and so do 9.99 and 10.00 beside 19.99. */
function isNoChance({ total, parts }: Sum): boolean {
  const centsOf = (slot: Slot): number => Math.round(Math.abs(amountOf(slot)) * 100);
  const nameOf = (slot: Slot): string => lettersOf(withoutDigits(describeSlot(slot)));
  if ([total, ...parts].some((slot) => centsOf(slot) === 0)) return false;
  const own = nameOf(total);
  // As a total follows a subtotal.
  const isNamedAfterPart = parts.map(nameOf).some((name) => own !== '' && name !== own && name.endsWith(own));
  const sharesCents = centsOf(total) % 100 > 0 && parts.some((part) => (centsOf(total) - centsOf(part)) % 100 === 0);
  const isUneven = !sharesCents && centsOf(total) >= leastUnits * parts.map(centsOf).reduce(commonUnit);
  return total.isCaptioned || isNamedAfterPart || isUneven;
}

export const sums: EffectKind = {
  record(facts) {
    const found = facts.acts.length > 0 || facts.isFirst ? candidatesOn(facts).filter(addsUp).filter(isNoChance) : [];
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
