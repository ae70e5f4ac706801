import { execFileSync, fork, spawn, spawnSync } from 'node:child_process';
import { createServer } from 'node:http';
import { expect, test } from 'vitest';
import { builtFile } from '../../server/built-file.ts';

test.each([
  ['open a port', () => createServer().listen(0, '127.0.0.1')],
  ['start a process', () => spawn(process.execPath, ['--version'])],
  ['start a process', () => fork('--version')],
  ['start a process', () => spawnSync(process.execPath, ['--version'])],
  ['start a process', () => execFileSync(process.execPath, ['--version'])],
  ['use the build', () => builtFile('cli/main.js')],
])('a unit test that tries to %s is told where it belongs', (what, attempt) => {
  expect(attempt).toThrow(`may not ${what}. Put this test in a file that is named *.integration.test.ts.`);
});
