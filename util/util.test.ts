import { mkdir, mkdtemp, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { escapeRegExp } from './escape.ts';
import { duration } from './format.ts';
import { readCapped, retryAfterMs } from './http.ts';
import { writeAtomically } from './write-atomically.ts';

test('an escaped text is a pattern for itself', () => {
  const matchesItself = (text) => new RegExp(`^${escapeRegExp(text)}$`, 'u').test(text);
  fc.assert(fc.property(fc.string(), matchesItself), { seed: 1 });
});

test('a duration that rounds up moves on to the next unit', () => {
  expect([999.4, 999.5, 59_949, 59_950].map(duration)).toEqual(['999 ms', '1.0 s', '59.9 s', '1 min 0 s']);
});

test('a body is read up to its limit, and an endless one is hung up on', async () => {
  const cap = { maxBytes: 4, tooLarge: () => new Error('too large') };
  expect(String(await readCapped(new Response('four'), cap))).toBe('four');
  let isCancelled = false;
  const endless = new ReadableStream({
    pull: (stream) => stream.enqueue(Buffer.from('x')),
    cancel() {
      isCancelled = true;
    },
  });
  await expect(readCapped(new Response(endless), cap)).rejects.toThrow('too large');
  expect(isCancelled).toBe(true);
});

test('Retry-After is read as seconds or as a date', () => {
  const read = (value) => retryAfterMs(new Headers({ 'retry-after': value }));
  const given = ['2', '0.5', '-1', 'Wed, 21 Oct 2015 07:28:00 GMT', 'soon', ''];
  expect(given.map(read)).toEqual([2000, 500, 0, 0, undefined, undefined]);
  expect(read(new Date(Date.now() + 3_600_000).toUTCString())).toBeGreaterThan(3_000_000);
});

test('an atomic write replaces a link and not its target, and leaves no draft when it fails', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'baas-util-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const [target, link, taken] = ['target', 'link', 'taken'].map((name) => join(folder, name));
  await Promise.all([writeFile(target, 'old'), symlink(target, link), mkdir(taken)]);
  await writeAtomically(link, 'new');
  expect([await readFile(target, 'utf8'), await readFile(link, 'utf8')]).toEqual(['old', 'new']);
  await expect(writeAtomically(taken, 'new')).rejects.toThrow();
  expect((await readdir(folder)).sort()).toEqual(['link', 'taken', 'target']);
});
