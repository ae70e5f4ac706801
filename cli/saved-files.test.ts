import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test, vi } from 'vitest';
import { onePixelPng } from '../server/documents/testing/office.ts';
import { scratchFolder } from '../testing/scratch-folder.ts';
import { saveFiles } from './saved-files.ts';

const download = (name) => ({ downloadedFileName: name, downloadedFile: btoa('new') });

test.each([
  ['Übersicht 2026.pdf', 'Übersicht 2026.pdf'],
  ['../../up.txt', 'up.txt'],
  ['C:\\temp\\a?.txt', 'C_temp_a_.txt'],
  ['.env', 'env'],
  ['--force', 'force'],
  ['..', 'file'],
  ['nul.txt', '_nul.txt'],
  [`${'é'.repeat(300)}.csv`, `${'é'.repeat(100)}.csv`],
])('a download named %j is saved as %j', async (name, fileName) => {
  const folder = scratchFolder();
  await saveFiles(download(name), folder);
  expect(readdirSync(folder)).toEqual([fileName]);
});

test('a file that is there already is kept', async () => {
  const folder = scratchFolder({ 'logs.tar.gz': 'old' });
  const [{ path }] = await saveFiles(download('logs.tar.gz'), folder);

  expect(path).toBe(`${folder}/logs-2.tar.gz`);
  expect([readFileSync(`${folder}/logs.tar.gz`, 'utf8'), readFileSync(path, 'utf8')]).toEqual(['old', 'new']);
});

test('a picture gets the extension of what it is', async () => {
  const folder = scratchFolder();
  await saveFiles({ screenshots: { 'a.png': btoa('\xff\xd8\xff'), b: onePixelPng.toString('base64') } }, folder);
  expect(readdirSync(folder)).toEqual(['a.jpg', 'b.png']);
});

test('a folder that cannot be written to does not cost the file', async () => {
  using write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const [{ path }] = await saveFiles(download('a.txt'), `${scratchFolder({ taken: '' })}/taken`);
  expect(readFileSync(path, 'utf8')).toBe('new');
  expect(write).toHaveBeenCalledWith(expect.stringContaining('Using a temporary folder'));
  rmSync(dirname(path), { recursive: true });
});

test('the files that came before the last are saved too', async () => {
  const folder = scratchFolder();
  await saveFiles({ ...download('b.csv'), earlierFiles: [{ name: 'a.csv', file: btoa('old') }] }, folder);
  expect(readdirSync(folder).map((name) => readFileSync(`${folder}/${name}`, 'utf8'))).toEqual(['old', 'new']);
});
