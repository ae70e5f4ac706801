// Has `baas explore --write` write an app's suite, and counts the app's bugs that this suite catches with no model.
import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { explore, hasProblem, type RunRecord, readConfig, runQa } from '../../agent/index.ts';
import { connect } from '../../cli/connection.ts';
import { apps } from '../eval/apps.ts';

const flags = new Command('npm run bench:explore --')
  .addOption(new Option('--app <name>', 'the app').choices(Object.keys(apps)).default('shop'))
  .requiredOption('--out <folder>', 'for the project. One that is there already is only scored')
  .option('--pages <count>', 'as for baas explore', Number, 25)
  .option('--tests <count>', 'as for baas explore', Number, 20)
  .option('--bugs <count>', 'try only the first so many', Number)
  .parse()
  .opts<{ app: keyof typeof apps; out: string; pages: number; tests: number; bugs?: number }>();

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

/** On fresh data. With a bug, it ends at the first test that fails. */
async function runSuite(targets: string[], bug?: string): Promise<RunRecord> {
  await using running = await app.start({ seed: 2, bug });
  const caught = new AbortController();
  const { record } = await runQa({
    ...{ projectDir, client, targets, url: running.url, env: app.secrets, signal: caught.signal },
    memory: 'read-only',
    learn: false,
    onEvent: (event) => bug && event.type === 'testFinished' && event.test.verdict === 'failed' && caught.abort(),
  });
  return record;
}

try {
  if (!existsSync(join(projectDir, 'qa'))) await writeSuite();
  const { tests } = await runSuite(['qa']);
  for (const { name, reason } of tests.filter(hasProblem)) console.log(`Fails on the working app: ${name}. ${reason}`);
  // A test that fails anyway catches nothing.
  const sound = tests.filter((test) => !hasProblem(test)).map(({ source }) => source.location);
  console.log(`${sound.length} of ${tests.length} tests pass on fresh data with no model.`);
  const bugs = app.bugs.slice(0, flags.bugs);
  let caught = 0;
  for (const { name } of bugs) {
    const failed = (await runSuite(sound, name)).tests.find(({ verdict }) => verdict === 'failed');
    if (failed) caught++;
    console.log(`${name}: ${failed ? `caught by "${failed.name}". ${failed.reason}` : 'missed'}`);
  }
  console.log(`Caught ${caught} of ${bugs.length} bugs.`);
} finally {
  await Promise.all([close(), app.close?.()]);
}
