import { existsSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LocalFiles } from './local-files.ts';

function store(maxBytes) {
  const files = new LocalFiles(maxBytes);
  onTestFinished(() => files.close());
  const save = async (text, owner) =>
    new URL(
      await files.save({ bytes: Buffer.from(text), extension: 'html' }, { owner, serverUrl: 'http://server.test' }),
    );
  return { files, save, read: (link) => readFileSync(files.open(link).path, 'utf8') };
}

test('a link lasts a day, and then its file is removed', async () => {
  vi.useFakeTimers({ toFake: ['Date', 'setInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const { files, save, read } = store();
  const link = await save('ebb');
  const { path } = files.open(link);
  vi.advanceTimersByTime(23.9 * 3_600_000);
  expect(read(link)).toBe('ebb');
  vi.advanceTimersByTime(0.2 * 3_600_000);
  expect(() => read(link)).toThrow('expired');
  await expect.poll(() => existsSync(path)).toBe(false);
});

test('the owner who holds the most makes room', async () => {
  const { save, read } = store(10);
  const modest = await save('aa', 'modest');
  const [first, second, third] = [
    await save('bbbb', 'greedy'),
    await save('cccc', 'greedy'),
    await save('dddd', 'greedy'),
  ];
  expect([modest, second, third].map(read)).toEqual(['aa', 'cccc', 'dddd']);
  expect(() => read(first)).toThrow('expired');
  await expect(save('x'.repeat(11))).rejects.toMatchObject({ code: 'TOO_LARGE' });
});

test("another store's link is not valid, and closing leaves no file", async () => {
  const { files, save } = store();
  const link = await save('ebb');
  expect(() => store().read(link)).toThrow('not valid');
  const { path } = files.open(link);
  await files.close();
  expect(existsSync(path)).toBe(false);
});
