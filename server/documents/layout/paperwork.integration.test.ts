import { expect, test } from 'vitest';
import { makePaperwork } from '../testing/paperwork/paperwork.ts';
import { scorePaperwork } from '../testing/paperwork/score.ts';
import { markdownOf } from '../testing/read.ts';

test('the amounts of generated invoices, statements and forms are on their rows', async () => {
  const scores = [];
  // The last three have a centred row alone between two rules, or amounts on the last line of wrapped text.
  for (const seed of [...Array.from({ length: 60 }, (_, index) => index + 1), 880016, 880059, 880019]) {
    const { bytes, entries } = makePaperwork(seed);
    scores.push(scorePaperwork(await markdownOf(bytes), entries));
  }
  expect(scores.flatMap(({ misplaced }) => misplaced)).toEqual([]);
  expect(scores.reduce((sum, { amounts }) => sum + amounts, 0)).toBeGreaterThan(1000);
});
