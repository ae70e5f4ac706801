import { expect, test } from 'vitest';
import { makePaperwork } from '../testing/paperwork/paperwork.ts';
import { scorePaperwork } from '../testing/paperwork/score.ts';
import { markdownOf } from '../testing/read.ts';

test('the amounts of generated invoices, statements and forms are on their rows', async () => {
  const scores = [];
  // These have rare layouts: amounts that are centred beside wrapped text, or on its last line.
  const rare = [880016, 880059, 880019, 903117137, 903117149, 55120391];
  for (const seed of [...Array.from({ length: 60 }, (_, index) => index + 1), ...rare]) {
    const { bytes, entries } = makePaperwork(seed);
    scores.push(scorePaperwork(await markdownOf(bytes), entries));
  }
  expect(scores.flatMap(({ misplaced }) => misplaced)).toEqual([]);
  expect(scores.reduce((sum, { amounts }) => sum + amounts, 0)).toBeGreaterThan(1000);
});
