import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chromeFlags, hasAmpleSharedMemory } from './flags.ts';

test.each(['shell', 'full'] as const)('the %s browser is told to stay the process that holds the pipe', (kind) => {
  expect(chromeFlags({ path: 'chrome', kind, headful: false, noSandbox: false }, 'profile')).toEqual(
    expect.arrayContaining(['--edge-skip-compat-layer-relaunch', '--do-not-de-elevate', '--disable-stack-profiler']),
  );
});

test('shared memory is avoided when it is small or missing, and only then', () => {
  expect(hasAmpleSharedMemory(tmpdir(), 1)).toBe(true);
  expect(hasAmpleSharedMemory(tmpdir(), Number.MAX_SAFE_INTEGER)).toBe(false);
  expect(hasAmpleSharedMemory(join(tmpdir(), 'no', 'such', 'folder'), 1)).toBe(false);
  const flags = chromeFlags({ path: 'chrome', kind: 'shell', headful: false, noSandbox: false }, 'profile');
  expect(flags.includes('--disable-dev-shm-usage')).toBe(!hasAmpleSharedMemory());
});
