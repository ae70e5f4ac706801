// Keeps the unit tier quick, and free of the browser and the build: a test that needs more is told where it belongs.
import childProcess from 'node:child_process';
import Module, { syncBuiltinESMExports } from 'node:module';
import { Server } from 'node:net';
import { vi } from 'vitest';

function refuse(what: string): never {
  throw new Error(`A unit test may not ${what}. Put this test in a file that is named *.integration.test.ts.`);
}

vi.spyOn(Server.prototype, 'listen').mockImplementation(() => refuse('open a port'));

// The first is behind every function that starts a process without waiting for it.
vi.spyOn(childProcess.ChildProcess.prototype, 'spawn').mockImplementation(() => refuse('start a process'));
for (const name of ['spawnSync', 'execSync', 'execFileSync']) {
  vi.spyOn(childProcess, name).mockImplementation(() => refuse('start a process'));
}
syncBuiltinESMExports();

// Source finds its built files through `require.resolve('#dist/...')`.
const resolveFilename = Module._resolveFilename;
vi.spyOn(Module, '_resolveFilename').mockImplementation((request, ...rest) =>
  request.startsWith('#dist/') ? refuse('use the build') : resolveFilename(request, ...rest),
);
