import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, openSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../testing/scratch-folder.ts';

/** Copies src/ as a compiler would: each file is empty for a while. It stops there for as long as `hold` exists. */
const build = `
  import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
  import { setTimeout as sleep } from 'node:timers/promises';
  import { updateDist } from './dist.mjs';
  await updateDist(['src'], async (folder) => {
    appendFileSync('builds', 'x');
    for (const name of readdirSync('src')) writeFileSync(folder + '/' + name, '');
    console.error('Compiling');
    while (existsSync('hold')) await sleep(10);
    if (existsSync('src/wrong')) throw new Error('It does not compile');
    for (const name of readdirSync('src')) writeFileSync(folder + '/' + name, readFileSync('src/' + name));
  });`;

const install = `
  const fs = require('node:fs');
  fs.appendFileSync('installs', 'x');
  console.error('Fetching');
  while (fs.existsSync('hold'));
  fs.mkdirSync('node_modules', { recursive: true });
  fs.writeFileSync('node_modules/.package-lock.json', '{"packages": {}}');`;

/** A small project with our scripts. */
function clone() {
  const scripts = ['bootstrap', 'checkout', 'dist', 'lock'].map((name) => `scripts/${name}.mjs`);
  const cwd = scratchFolder({
    ...Object.fromEntries(scripts.map((path) => [path, readFileSync(path)])),
    'package.json': JSON.stringify({ engines: { node: '>=20' } }),
    'node_modules/.package-lock.json': '{"packages": {}}',
    'npm-cli.js': install,
    'scripts/build.mjs': build,
    'src/main.mjs': "console.log('first')",
    'src/other.mjs': '// Other',
  });
  const at = (path) => join(cwd, path);
  function start(args = ['scripts/bootstrap.mjs', 'dist/main.mjs']) {
    const child = spawn(process.execPath, args, { cwd, env: { npm_execpath: at('npm-cli.js') } });
    onTestFinished(() => void child.kill());
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (output[name] += text));
    return {
      child,
      says: (words) => expect.poll(() => output.stderr).toContain(words),
      ended: once(child, 'close').then(([code]) => ({ code, stdout: output.stdout })),
    };
  }
  return { at, start, run: () => start().ended, count: (log) => statSync(at(log)).size };
}

const first = { code: 0, stdout: 'first\n' };

test.each([
  ['build', 'Compiling', 'builds'],
  ['install', 'Fetching', 'installs'],
])('a command waits for the %s of another, and does not repeat it', async (step, words, log) => {
  const { at, start, count } = clone();
  if (step === 'install') rmSync(at('node_modules'), { recursive: true });
  writeFileSync(at('hold'), '');
  const earlier = start();
  await earlier.says(words);
  const later = start();
  await later.says('Waiting for process');
  rmSync(at('hold'));
  expect([await earlier.ended, await later.ended, count(log)]).toEqual([first, first, 1]);
});

test('commands that start at once all run from a whole dist/, which is built once', async () => {
  const { run, count } = clone();
  expect(await Promise.all([run(), run(), run(), run()])).toEqual([first, first, first, first]);
  expect(count('builds')).toBe(1);
});

test('a running program has whole files during a build, and keeps the one that it is reading', async () => {
  const { at, start, run } = clone();
  await run();
  const reading = openSync(at('dist/main.mjs'));
  writeFileSync(at('src/main.mjs'), "console.log('second')");
  writeFileSync(at('hold'), '');
  const later = start();
  await later.says('Compiling');
  expect(await start(['dist/main.mjs']).ended).toEqual(first);
  rmSync(at('hold'));
  expect(await later.ended).toEqual({ code: 0, stdout: 'second\n' });
  expect(readFileSync(reading, 'utf8')).toContain('first');
});

test('dist/ follows its sources, and is mended when it was changed by hand', async () => {
  const { at, run, count } = clone();
  await run();
  writeFileSync(at('src/main.test.ts'), '');
  expect([await run(), count('builds')]).toEqual([first, 1]);

  for (const path of ['src/main.test.ts', 'src/other.mjs']) rmSync(at(path));
  expect([await run(), readdirSync(at('dist'))]).toEqual([first, ['main.mjs']]);
  writeFileSync(at('dist/main.mjs'), '');
  expect(await run()).toEqual(first);
  rmSync(at('dist'), { recursive: true });
  expect(await run()).toEqual(first);
});

test('a build that fails leaves dist/ as it was, and is not taken for done', async () => {
  const { at, start, run } = clone();
  await run();
  writeFileSync(at('src/wrong'), '');
  expect([(await run()).code, (await run()).code, existsSync(at('dist/wrong'))]).toEqual([2, 2, false]);
  expect(await start(['dist/main.mjs']).ended).toEqual(first);
});

test('a build that was killed holds up no other', async () => {
  const { at, start, run } = clone();
  writeFileSync(at('hold'), '');
  const killed = start(['scripts/build.mjs']);
  await killed.says('Compiling');
  killed.child.kill('SIGKILL');
  await killed.ended;
  rmSync(at('hold'));
  expect(await run()).toEqual(first);
});
