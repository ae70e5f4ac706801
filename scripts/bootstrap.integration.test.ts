import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { scratchFolder } from '../testing/scratch-folder.ts';

const lock = (packages) => JSON.stringify({ packages: { '': {}, ...packages } });
const installed = (version) => ({
  'node_modules/.package-lock.json': lock({ 'node_modules/a': { version } }),
  'node_modules/a/index.js': '',
});

/** A small project with our scripts, and an npm that only writes down how it was called. */
function checkout(files) {
  return scratchFolder({
    'package.json': JSON.stringify({ engines: { node: '>=20.19' } }),
    'package-lock.json': lock({ 'node_modules/a': { version: '2.0.0' }, 'node_modules/mac': { optional: true } }),
    'scripts/bootstrap.mjs': readFileSync('scripts/bootstrap.mjs'),
    'scripts/checkout.mjs': readFileSync('scripts/checkout.mjs'),
    'scripts/lock.mjs': readFileSync('scripts/lock.mjs'),
    'scripts/build.mjs': "console.log('Built')",
    'npm-cli.js': "require('node:fs').writeFileSync('npm-call', process.argv.slice(2).join(' '))",
    'main.mjs': 'console.log(process.argv.slice(2).join()); process.exitCode = 7',
    ...files,
  });
}

function bootstrap(cwd, ...flags) {
  const env = { NODE_ENV: 'production', npm_execpath: `${cwd}/npm-cli.js` };
  const result = spawnSync(process.execPath, ['scripts/bootstrap.mjs', ...flags, 'main.mjs', 'a', '--b'], {
    cwd,
    env,
    encoding: 'utf8',
  });
  return { ...result, npmCall: existsSync(`${cwd}/npm-call`) ? readFileSync(`${cwd}/npm-call`, 'utf8') : undefined };
}

test.each([
  ['missing', {}],
  ['behind the lock', installed('1.0.0')],
  ['half installed', { 'node_modules/a/index.js': '' }],
])('dependencies that are %s are installed, the compiler too', (_, files) => {
  expect(bootstrap(checkout(files)).npmCall).toMatch(/^ci --include=dev/);
});

test('a checkout that is up to date is only built, and the file gets the arguments, output and exit code', () => {
  expect(bootstrap(checkout(installed('2.0.0')))).toMatchObject({
    npmCall: undefined,
    stderr: 'Built\n',
    stdout: 'a,--b\n',
    status: 7,
  });
});

test('with --no-build the dependencies are installed, and nothing is built', () => {
  expect(bootstrap(checkout({}), '--no-build')).toMatchObject({ stderr: 'Installing dependencies...\n', status: 7 });
});

test('a linked node_modules is left alone, however stale', () => {
  const folder = checkout({});
  symlinkSync(`${scratchFolder(installed('1.0.0'))}/node_modules`, `${folder}/node_modules`);
  expect(bootstrap(folder)).toMatchObject({ npmCall: undefined, status: 7 });
});

test.each([
  [{ 'npm-cli.js': 'process.exit(1)' }, 'could not be installed'],
  [{ 'scripts/build.mjs': 'process.exit(1)' }, 'The build failed'],
  [{ 'package.json': JSON.stringify({ engines: { node: '>=100.1' } }) }, 'needs Node 100.1 or later'],
])('nothing runs after a step fails: %j', (files, message) => {
  expect(bootstrap(checkout(files))).toMatchObject({ stderr: expect.stringContaining(message), stdout: '', status: 2 });
});

test('the file is told to stop when the shell that npm started it with is killed', async () => {
  const main = `process.on('SIGTERM', () => { console.log('Stopped'); process.exit(); });
    setTimeout(() => {}, 60_000); console.log('Running');`;
  const cwd = checkout({ ...installed('2.0.0'), 'main.mjs': main });
  const script = 'node scripts/bootstrap.mjs main.mjs; exit';
  const shell = spawn(script, { cwd, shell: true, env: { PATH: process.env.PATH, npm_lifecycle_script: script } });
  await once(shell.stdout, 'readable');
  shell.kill();
  expect(await text(shell.stdout)).toBe('Running\nStopped\n');
});
