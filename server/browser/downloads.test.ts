import { expect, test } from 'vitest';
import { scratchFolder } from '../../testing/scratch-folder.ts';
import { Downloads } from './downloads.ts';
import { Journal } from './journal.ts';

test.each([
  [102, 1],
  [7, 100 * 2 ** 20],
])('of %i downloads of %i bytes that nobody collects, the oldest make room and are named', (count, bytes) => {
  const journal = new Journal();
  const downloads = new Downloads(scratchFolder(), journal, () => {});
  for (let n = 0; n < count; n++) {
    downloads.begin({ guid: `g${n}`, suggestedFilename: `${n}.csv`, frameId: '', url: '' });
    downloads.update({ guid: `g${n}`, state: 'completed', receivedBytes: bytes, totalBytes: bytes });
  }
  expect(journal.warnings.take()).toEqual([expect.stringContaining('"0.csv"'), expect.stringContaining('"1.csv"')]);
});
