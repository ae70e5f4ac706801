import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../../../testing/scratch-folder.ts';
import { Journal } from '../journal.ts';
import { Downloads } from './downloads.ts';

afterEach(() => vi.unstubAllEnvs());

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

test('a download that the disk could not take is not blamed on the site', async () => {
  const folder = join(scratchFolder(), 'gone');
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, folder);
  const downloads = new Downloads(folder, new Journal(), () => {});
  downloads.begin({ guid: 'g', suggestedFilename: 'a.csv', frameId: '', url: '' });
  downloads.update({ guid: 'g', state: 'canceled', receivedBytes: 0, totalBytes: 9 });
  await expect(downloads.claim(() => {})).rejects.toMatchObject({
    code: 'UNAVAILABLE',
    message: expect.stringContaining('temporary folder'),
  });
});
