// From the same starting values, a step must change the same values. One that starts differently, as with more data, is
// not compared.
import { clip, lettersOf, wholePart } from '../base/text.ts';
import { descendants, recordOf, textOf } from '../driver/snapshot.ts';
import type { UnexpectedChange } from '../results/record.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts } from './effects.ts';
import { linesOf } from './lines.ts';
import { describeSlot, figuresIn, isAmount, isTick, type Slot, slotsOf } from './slots.ts';

const maxKept = 200;
const maxMoved = 20;
const maxReported = 3;

interface Move {
  was: Slot;
  now: Slot;
  /** Identifies the place on the page, and its earlier value. */
  digest: string;
  /** By how much its first figure to differ has changed. */
  amount: number;
}

function movesIn({ lastVisit, before, after, named }: Facts): Move[] {
  return [...slotsOf(after).values()].flatMap((now) => {
    const was = (lastVisit && slotsOf(lastVisit).get(now.key)) ?? slotsOf(before).get(now.key);
    if (!was) return [];
    const gaps = was.figures.map((one, index) => Math.round(((now.figures[index] ?? one) - one) * 100) / 100);
    return { was, now, digest: digestOf(named(`${now.key}=${was.value}`)), amount: gaps.find(Boolean) ?? 0 };
  });
}

/** Small counts may equal a number of the test by chance. */
function isEntered(amount: number, { entered }: Facts): boolean {
  const isTelling = Math.abs(amount) >= 10 || !Number.isInteger(amount);
  return isTelling && entered.flatMap(figuresIn).some((one) => Math.abs(one) === Math.abs(amount));
}

/** Whether another record has taken an amount of the one that the step wrote. */
function isCopied(now: Slot, { acts, hasWritten }: Facts): boolean {
  const own = acts[0]?.node && recordOf(acts[0].node);
  if (!hasWritten || !own || !now.record || !isAmount(now) || now.figures[0] === 0) return false;
  const texts = descendants(own).map(textOf);
  return !texts.includes(now.caption) && texts.includes(now.value);
}

/** Other users change values too, so it takes a sign that the step did it. */
function isStepsDoing({ was, now, amount }: Move, facts: Facts): boolean {
  const tookEntered = facts.entered.some((text) => wholePart(text).test(now.value) && !was.value.includes(text));
  if (tookEntered || isCopied(now, facts) || isEntered(amount, facts) || isEntered(now.figures[0] ?? 0, facts))
    return true;
  const isWiped = lettersOf(now.value).replaceAll('0', '') === '' && Math.abs(amount) !== 1;
  // After a caption with no value, whatever comes next is taken for one.
  const hasSlid = linesOf(facts.lastVisit ?? facts.before).some(
    ({ name, role }) => role === 'link' && name === now.value,
  );
  const isAttribute = now.isCaptioned && !hasSlid && !now.record && !isTick(was.value, now.value);
  const isFigure = was.figures.length > 0 && now.figures.length > 0;
  return facts.hasWritten && isAttribute && (isWiped || (!isFigure && !/\d:\d\d/.test(now.value)));
}

/** The wrong sign, or twice as much. Any other difference may be someone else's entry at the same moment. */
function isMultiple(amount: number, wanted: number): boolean {
  const isWhole = (ratio: number): boolean => Math.abs(ratio - Math.round(ratio)) < 1e-6;
  return amount !== wanted && (isWhole(amount / wanted) || isWhole(wanted / amount));
}

export const values: EffectKind = {
  record(facts) {
    if (!facts.hasTriggered) return {};
    const all = movesIn(facts);
    const settled = slotsOf(facts.settled);
    const moved = all.filter(({ now, amount }) => amount !== 0 && settled.get(now.key)?.value === now.value);
    const kept =
      facts.entered.length > 0 || facts.hasWritten ? all.filter(({ was, now }) => was.value === now.value) : [];
    return {
      moves: digestsOf(
        moved.map(({ digest, amount }) => (isEntered(amount, facts) ? `${digest}=${amount}` : digest)),
        maxMoved,
      ),
      keeps: digestsOf(
        kept.map(({ digest }) => digest),
        maxKept,
      ),
    };
  },

  compare({ moves, keeps }, facts) {
    const wanted = new Map(digestsIn(moves).map((one) => [one.split('=')[0], Number(one.split('=')[1])]));
    const kept = digestsIn(keeps);
    const changes = movesIn(facts).flatMap((move): UnexpectedChange[] => {
      const { was, now, digest, amount } = move;
      const by = wanted.get(digest);
      if (by !== undefined && was.value === now.value)
        return [
          { sentence: `"${describeSlot(was)}" did not change, as it used to.`, was: 'It changed', now: 'It stayed' },
        ];
      if (by && amount !== 0 && isMultiple(amount, by)) {
        const sentence = `"${describeSlot(was)}" changed by ${amount}, and used to change by ${by}.`;
        return [{ sentence, was: `By ${by}`, now: `"${describeSlot(now)}"` }];
      }
      if (was.value === now.value || !kept.includes(digest) || !isStepsDoing(move, facts)) return [];
      const sentence = `The step also changed "${describeSlot(was)}" to "${clip(now.value, 80)}".`;
      return [{ sentence, was: `It kept "${describeSlot(was)}"`, now: `"${describeSlot(now)}"` }];
    });
    return changes.slice(0, maxReported);
  },
};
