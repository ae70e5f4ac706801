import { expect, test } from 'vitest';
import { isWaiting, rearranged } from './steps.ts';

const outcomes = {
  held: [{ verdict: 'success', program: 'click()' }],
  missed: [{ verdict: 'failed', program: '' }],
  acted: [{ verdict: 'failed', program: 'click()' }],
  waits: [],
};

/** `order` has the places of the old steps, and a `*` after one that is reworded. */
function arrange(kinds: string, order: string) {
  const old = kinds.split(' ').map((kind, id) => ({ id, text: kind, records: outcomes[kind] }));
  const wanted = order.split(' ').map((one) => ({ id: Number(one[0]), text: old[one[0]].text + one.slice(1) }));
  const { steps, isOnTrack } = rearranged(old, wanted);
  return [steps.map((step) => (isWaiting(step) ? 'waits' : step.text)).join(' '), isOnTrack];
}

test.each([
  ['held missed', '0', 'held'],
  ['held missed', '0 1*', 'held waits'],
  ['held missed held', '0 2', 'held held'],
  ['held missed waits waits', '0 3 2', 'held waits waits'],
])('after "%s", the browser can go on with the order %s', (kinds, order, expected) => {
  expect(arrange(kinds, order)).toEqual([expected, true]);
});

test.each([
  ['held held', '0', 'held'],
  ['held held held', '0 2 1', 'held waits waits'],
  ['held held held', '0 1* 2', 'held waits waits'],
  ['held missed held', '0 1* 2', 'held waits waits'],
  ['held waits', '1 0', 'waits waits'],
  // What the dropped step did would be missing from the saved test.
  ['held acted held', '0 2', 'held waits'],
  ['held acted', '0 1*', 'held waits'],
])('after "%s", the order %s must run from the start', (kinds, order, expected) => {
  expect(arrange(kinds, order)).toEqual([expected, false]);
});
