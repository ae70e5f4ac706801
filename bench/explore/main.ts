// Has `baas explore --write` write an app's suite, and counts the app's bugs that this suite catches with no model.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Command, Option } from 'commander';

import { explore, hasProblem, readConfig, runQa, type TestRecord } from '../../agent/index.ts';
import { connect } from '../../cli/connection.ts';
import type { Bug } from '../apps/app.ts';
import { apps } from '../eval/apps.ts';

const flags = new Command('npm run bench:explore --')
  .addOption(new Option('--app <name>', 'the app').choices(Object.keys(apps)).default('shop'))
  .requiredOption('--out <folder>', 'for the project. One that is there already is only scored')
  .option('--pages <count>', 'as for baas explore', Number, 25)
  .option('--tests <count>', 'as for baas explore', Number, 20)
  .option('--bugs <count>', 'try only the first so many', Number)
  .option('--workers <count>', 'how many bugs to try at once', Number, 1)
  .parse()
  .opts<{ app: keyof typeof apps; out: string; pages: number; tests: number; bugs?: number; workers: number }>();

const app = apps[flags.app];
const projectDir = resolve(flags.out);
const { client, close } = await connect();

/** It is told the app's logins, and nothing else. */
async function writeSuite(): Promise<void> {
  await app.copyProject(projectDir);
  const qa = join(projectDir, 'qa');
  for (const name of await readdir(qa))
    if (!['config.yaml', 'logins'].includes(name)) await rm(join(qa, name), { recursive: true });
  await using running = await app.start({ seed: 1 });
  const { exploration, report } = await explore({
    ...{ projectDir, client, url: running.url, write: true, env: { ...process.env, ...app.secrets } },
    ...{ maxPages: flags.pages, maxTests: flags.tests, maxModelCalls: 250 },
    logins: ['none', ...Object.keys((await readConfig(projectDir)).logins)],
    onProgress: (line) => console.error(line),
  });
  const { tests, dropped, findings, modelCalls } = exploration;
  for (const { kind, text } of findings) console.log(`${kind}: ${text}`);
  console.log(`${tests.length} tests proposed, ${dropped.length} dropped, ${modelCalls} model calls. ${report}`);
}

/** By itself, on fresh data, with no model. */
async function runTest(location: string, bug?: string): Promise<TestRecord> {
  await using running = await app.start({ seed: 2, bug });
  const { record } = await runQa({
    ...{ projectDir, client, targets: [location], url: running.url, env: app.secrets },
    memory: 'read-only',
    learn: false,
  });
  assert(record.tests[0]);
  return record.tests[0];
}

/** The order changes only how soon one is found: the tests that use the words of the bug's name come first. */
async function firstToFail(tests: TestRecord[], { name, caughtBy }: Bug): Promise<TestRecord | undefined> {
  const words = `${name}-${caughtBy.test}`.split('-').filter((word) => word.length > 3);
  const nearness = (test: TestRecord): number =>
    [test.name, ...test.steps.map(({ text }) => text)].filter((line) =>
      words.some((word) => line.toLowerCase().includes(word)),
    ).length;
  for (const { source } of tests.toSorted((a, b) => nearness(b) - nearness(a))) {
    const result = await runTest(source.location, name);
    if (result.verdict === 'failed') return result;
  }
  return undefined;
}

try {
  if (!existsSync(join(projectDir, 'qa'))) await writeSuite();
  const files = await readdir(join(projectDir, 'qa/tests'), { recursive: true });
  const tests: TestRecord[] = [];
  for (const file of files.filter((name) => name.endsWith('.md'))) tests.push(await runTest(join('qa/tests', file)));
  for (const { name, reason } of tests.filter(hasProblem)) console.log(`Fails on the working app: ${name}. ${reason}`);
  // A test that fails anyway catches nothing.
  const passing = tests.filter((test) => !hasProblem(test));
  console.log(`${passing.length} of ${tests.length} tests pass on fresh data with no model.`);
  const bugs = app.bugs.slice(0, flags.bugs);
  const waiting = bugs.values();
  let caught = 0;
  const work = async (): Promise<void> => {
    for (const bug of waiting) {
      const failed = await firstToFail(passing, bug);
      if (failed) caught++;
      console.log(`${bug.name}: ${failed ? `caught by "${failed.name}". ${failed.reason}` : 'missed'}`);
    }
  };
  await Promise.all(Array.from({ length: flags.workers }, work));
  console.log(`Caught ${caught} of ${bugs.length} bugs.`);
} finally {
  await Promise.all([close(), app.close?.()]);
}
