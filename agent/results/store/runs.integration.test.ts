import { execFileSync } from 'node:child_process';
import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, relative } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { aFailedTest, aRun, aStep, aTest } from '../reports/testing/records.ts';
import { createRunFolder, exportTests, readRun } from './index.ts';

let project;
beforeEach(async () => {
  project = await mkdtemp(join(tmpdir(), 'baas-runs-'));
});
afterEach(async () => {
  vi.useRealTimers();
  await rm(project, { recursive: true });
});

async function finishedRun(startedAt = '2026-03-14T09:26:53.000Z') {
  vi.setSystemTime(startedAt);
  const folder = await createRunFolder(project);
  const record = aRun({ runId: folder.id, startedAt });
  await folder.finish(record);
  return { path: folder.path, record };
}

describe('a run folder', () => {
  test('holds the record and three reports, and git sees none of it', async () => {
    execFileSync('git', ['init', '--quiet'], { cwd: project });
    const { path } = await finishedRun();
    expect(basename(path)).toMatch(/^2026-03-14-0926-[a-z]+-[a-z]+$/);
    expect(await readdir(path)).toEqual(['junit.xml', 'report.html', 'report.md', 'run.json']);
    expect(execFileSync('git', ['status', '--porcelain'], { cwd: project, encoding: 'utf8' })).toBe('');
  });

  test('is never shared, even by more runs in one minute than chance keeps apart', async () => {
    vi.setSystemTime('2026-03-14T09:26:00Z');
    const folders = await Promise.all(Array.from({ length: 300 }, () => createRunFolder(project)));
    expect(new Set(folders.map(({ id }) => id)).size).toBe(300);
  });

  test('keeps every file inside itself, whatever it is called', async () => {
    const folder = await createRunFolder(project);
    const names = [
      'a.jpg',
      'a.jpg',
      'A.JPG',
      '../../run.json',
      '..\\b:c',
      '..',
      '',
      'NUL.txt',
      'größe 1.csv',
      `${'語'.repeat(300)}.pdf`,
    ];
    const files = await Promise.all(names.map((name, index) => folder.saveFile(name, Buffer.from([index]))));
    expect(files.map((file) => file.replace('files/', ''))).toEqual([
      'a.jpg',
      'a-2.jpg',
      'A-3.JPG',
      'run.json',
      'b-c',
      'file',
      'file-2',
      '_NUL.txt',
      'größe-1.csv',
      `${'語'.repeat(56)}.pdf`,
    ]);
    for (const [index, file] of files.entries())
      expect([...(await readFile(join(folder.path, file)))]).toEqual([index]);
  });

  test('embeds a picture once, and no file that it did not save', async () => {
    const folder = await createRunFolder(project);
    await writeFile(join(project, 'private.txt'), 'private');
    const saved = { url: '/', screenshot: await folder.saveFile('1.jpg', Buffer.from('pixels')) };
    const outside = { url: '/', screenshot: relative(folder.path, join(project, 'private.txt')) };
    const steps = [aStep({ before: saved, after: saved }), aStep({ before: saved, after: outside })];
    const { html } = await folder.finish(aRun({ tests: [aTest({ steps })] }));
    expect((await readFile(html, 'utf8')).match(/base64,[^"]*/g)).toEqual([`base64,${btoa('pixels')}`]);
  });
});

describe('reading a run back', () => {
  test('by id, by its words, by folder and by a file in it', async () => {
    const run = await finishedRun();
    const words = run.record.runId.split('-').slice(-2);
    const references = [
      run.record.runId,
      words.join('-'),
      words.join(' ').toUpperCase(),
      run.path,
      relative(project, run.path),
      join(run.path, 'run.json'),
      join(run.path, 'report.html'),
    ];
    for (const reference of references) expect(await readRun(project, reference)).toEqual(run);
  });

  test('"last" is the finished run that started last', async () => {
    await finishedRun('2026-03-14T09:25:59.000Z');
    const newest = await finishedRun('2026-03-14T09:26:30.000Z');
    for (const second of [10, 11, 12, 13, 14]) await finishedRun(`2026-03-14T09:26:${second}.000Z`);
    vi.setSystemTime('2026-03-14T09:27:00Z');
    const unfinished = await createRunFolder(project);
    expect(await readRun(project, 'last')).toEqual(newest);
    await expect(readRun(project, unfinished.id)).rejects.toThrow('has not finished');
  });

  test('a wrong name is answered with those that exist', async () => {
    await expect(readRun(project, 'last')).rejects.toThrow('Run `baas qa`');
    const { record } = await finishedRun();
    await expect(readRun(project, 'nope')).rejects.toThrow(record.runId);
  });

  test.each([
    ['{"version": 1, "runId', 'cannot be read as JSON'],
    ['{"version": 2}', 'a later version'],
    ['null', 'not the record of a run'],
    [JSON.stringify(aRun({ tests: [{}] })), 'tests: 0: name'],
  ])('a record that cannot be used is named: %s', async (content, message) => {
    const { path } = await finishedRun();
    await writeFile(join(path, 'run.json'), content);
    await expect(readRun(project, 'last')).rejects.toThrow(message);
  });
});

describe('exporting', () => {
  const exportable = (fields) =>
    aTest({ export: { program: 'reload();', secrets: ['PASSWORD'], browser: { locale: 'de' } }, ...fields });

  test('takes the passed tests, under names that differ, and says what it left out', () => {
    const { exports, leftOut } = exportTests(aRun({ tests: [exportable(), aFailedTest(), exportable()] }));
    expect(exports.map(({ fileName }) => fileName)).toEqual(['buy-a-cap', 'buy-a-cap-2']);
    expect(exports[0].request.browser).toMatchObject({
      locale: 'de',
      secrets: { PASSWORD: '' },
      program: exports[0].program,
    });
    expect(leftOut).toEqual(['"Two caps add up" (failed) did not pass']);
  });

  test('prefers a whole name to a part of one, and refuses a test that failed', () => {
    const run = aRun({ tests: [exportable({ name: 'Buy' }), exportable({ name: 'Buy two' }), aFailedTest()] });
    expect(exportTests(run, 'buy').exports.map(({ fileName }) => fileName)).toEqual(['buy']);
    expect(() => exportTests(run, 'add up')).toThrow('Only a test that passed');
    expect(() => exportTests(run, 'sell')).toThrow('It has: Buy; Buy two');
  });

  test('warns that it does not look into a download', () => {
    const checks = [{ claim: 'It lists Ann', code: "assertThat(getDownload().text.includes('Ann'))", outcome: 'held' }];
    const [{ warnings }] = exportTests(aRun({ tests: [exportable({ steps: [aStep({ checks })] })] })).exports;
    expect(warnings).toEqual(['Checks only that a file came, not its name or text: It lists Ann']);
  });

  test('owns up to a check by eye, in a comment that text cannot leave', () => {
    const checks = [{ claim: 'It is red\nclick("a")\u2028click("b")', code: '', outcome: 'held', byEye: true }];
    const [{ program }] = exportTests(aRun({ tests: [exportable({ steps: [aStep({ checks })] })] })).exports;
    expect(program).toContain('only a model can judge it: It is red');
    expect(program.replace(/^\/\/.*\n/gm, '')).toBe('reload();\n');
  });
});
