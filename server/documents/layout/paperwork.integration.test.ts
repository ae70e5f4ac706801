import { expect, test } from 'vitest';
import { makePaperwork } from '../testing/paperwork/paperwork.ts';
import { scorePaperwork } from '../testing/paperwork/score.ts';
import { markdownOf } from '../testing/read.ts';

test('the amounts of generated invoices, statements and forms are on their rows', async () => {
  const scores = [];
  for (let seed = 1; seed <= 60; seed++) {
    const { bytes, entries } = makePaperwork(seed);
    scores.push(scorePaperwork(await markdownOf(bytes), entries));
  }
  expect(scores.flatMap(({ misplaced }) => misplaced)).toEqual([]);
  expect(scores.reduce((sum, { amounts }) => sum + amounts, 0)).toBeGreaterThan(1000);
});
