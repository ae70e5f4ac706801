import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Libsql from 'libsql';
import { describe, expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../testing/scratch-folder.ts';
import { aFailedTest, aRun, aTest } from '../reports/testing/records.ts';
import { indexPath } from './database.ts';
import { listRuns } from './index.ts';
import { migrate, migrations } from './migrations.ts';
import { storeResults, storeRun } from './testing/runs.ts';

function open(path) {
  const database = new Libsql(path);
  onTestFinished(() => void database.close());
  return database;
}

const column = (database, sql) => database.prepare(sql).pluck().all();
const verdicts = async (project, options) => (await listRuns(project, options)).map(({ verdict }) => verdict);

async function indexedProject() {
  const project = scratchFolder();
  storeResults(project, 'PF');
  await listRuns(project);
  return project;
}

describe('the index', () => {
  test('is not made where there are no runs', async () => {
    const project = scratchFolder();
    expect(await listRuns(project)).toEqual([]);
    expect(readdirSync(project)).toEqual([]);
  });

  test('answers for runs that have not changed', async () => {
    const project = await indexedProject();
    open(indexPath(project)).exec("UPDATE runs SET title = 'from the index'");
    expect((await listRuns(project))[0].title).toBe('from the index');
  });

  test.runIf(existsSync('/proc/self/fd'))('costs a server no file descriptor for each question', async () => {
    const project = await indexedProject();
    const before = readdirSync('/proc/self/fd').length;
    for (let question = 0; question < 20; question++) await listRuns(project);
    expect(readdirSync('/proc/self/fd').length).toBeLessThanOrEqual(before);
  });

  test('follows runs that are added, rewritten and removed', async () => {
    const project = await indexedProject();
    const added = storeRun(project, 5);
    expect(await verdicts(project)).toEqual(['passed', 'failed', 'passed']);
    storeRun(project, 0, [aFailedTest()]);
    rmSync(added.path, { recursive: true });
    expect(await verdicts(project)).toEqual(['failed', 'failed']);
    expect(column(open(indexPath(project)), 'SELECT verdict FROM results')).toEqual(['failed', 'failed']);
  });

  test.each([
    ['missing', (file) => rmSync(file)],
    ['empty', (file) => truncateSync(file, 0)],
    ['cut short', (file) => truncateSync(file, 5000)],
    ['no database', (file) => writeFileSync(file, 'text '.repeat(1000))],
    ['overwritten inside', (file) => writeFileSync(file, readFileSync(file).fill(0xff, 4096))],
    ['overwritten at its end', (file) => writeFileSync(file, readFileSync(file).fill(0xff, 4 * 4096))],
    ['without a table', (file) => open(file).exec('DROP TABLE results')],
    ['without its version', (file) => open(file).exec('PRAGMA user_version = 0')],
  ])('is rebuilt when %s', async (_, damage) => {
    const project = await indexedProject();
    const before = await listRuns(project);
    damage(indexPath(project));
    expect(await listRuns(project)).toEqual(before);
    expect(column(open(indexPath(project)), 'SELECT count(*) FROM results')).toEqual([2]);
  });

  test('of a later version is left as it is', async () => {
    const project = await indexedProject();
    open(indexPath(project)).exec('PRAGMA user_version = 999; DROP TABLE results');
    const bytes = readFileSync(indexPath(project));
    expect(await verdicts(project)).toEqual(['failed', 'passed']);
    expect(readFileSync(indexPath(project)).equals(bytes)).toBe(true);
  });

  test('is done without while it is locked, or when it cannot be made', async () => {
    const project = await indexedProject();
    const holder = open(indexPath(project));
    holder.exec('BEGIN EXCLUSIVE');
    storeRun(project, 5);
    expect(await verdicts(project)).toEqual(['passed', 'failed', 'passed']);
    holder.exec('ROLLBACK');
    expect(column(holder, 'SELECT count(*) FROM runs')).toEqual([2]);

    rmSync(indexPath(project));
    mkdirSync(indexPath(project));
    expect(await verdicts(project)).toEqual(['passed', 'failed', 'passed']);
    expect(existsSync(indexPath(project))).toBe(true);
  });

  test.each([
    ['{"version": 1, "run', 'cannot be read as JSON'],
    ['{"version": 2}', 'a later version'],
    [JSON.stringify(aRun({ durationMs: true })), 'durationMs'],
    [JSON.stringify(aRun({ tests: [aTest({ modelCalls: undefined })] })), 'modelCalls'],
  ])('leaves out a record that cannot be read, and says so each time: %s', async (content, message) => {
    const project = await indexedProject();
    writeFileSync(join(storeRun(project, 1).path, 'run.json'), content);
    const warnings = [];
    for (const _ of [1, 2])
      expect(await verdicts(project, { warn: (text) => warnings.push(text) })).toEqual(['passed']);
    expect(warnings).toEqual([expect.stringContaining(message), expect.stringContaining(message)]);
  });
});

describe('migrations', () => {
  test.each(migrations.map((_, version) => version))('lead from version %i to the newest', async (version) => {
    const project = scratchFolder();
    storeResults(project, 'PF');
    migrate(open(indexPath(project)), migrations.slice(0, version));
    expect(await verdicts(project)).toEqual(['failed', 'passed']);
    expect(column(open(indexPath(project)), 'PRAGMA user_version')).toEqual([migrations.length]);
  });

  test('are applied once each, and keep the rows', async () => {
    const database = open(indexPath(await indexedProject()));
    const later = [...migrations, "ALTER TABLE runs ADD branch TEXT DEFAULT 'main'"];
    expect([migrate(database, later), migrate(database, later), migrate(database)]).toEqual([true, true, false]);
    expect(column(database, 'SELECT branch FROM runs')).toEqual(['main', 'main']);
  });

  test('are all undone when one fails', () => {
    const database = open(':memory:');
    expect(() => migrate(database, ['CREATE TABLE a (x)', 'CREATE TABLE b (x); NONSENSE'])).toThrow('NONSENSE');
    expect(column(database, 'SELECT name FROM sqlite_schema')).toEqual([]);
    expect(column(database, 'PRAGMA user_version')).toEqual([0]);
  });
});
