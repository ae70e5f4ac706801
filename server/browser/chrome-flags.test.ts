import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chromeFlags, hasAmpleSharedMemory } from './chrome-flags.ts';

test('shared memory is avoided when it is small or missing, and only then', () => {
  expect(hasAmpleSharedMemory(tmpdir(), 1)).toBe(true);
  expect(hasAmpleSharedMemory(tmpdir(), Number.MAX_SAFE_INTEGER)).toBe(false);
  expect(hasAmpleSharedMemory(join(tmpdir(), 'no', 'such', 'folder'), 1)).toBe(false);
  const flags = chromeFlags({ path: 'chrome', kind: 'shell', headful: false, noSandbox: false }, 'profile');
  expect(flags.includes('--disable-dev-shm-usage')).toBe(!hasAmpleSharedMemory());
});
