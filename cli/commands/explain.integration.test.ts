import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diagnosisFacts } from '../../agent/index.ts';
import { baas } from '../testing/baas.ts';

test("the command in a test's report prints the entry, with the paths of its links", async () => {
  const [, ...args] = Object.fromEntries(diagnosisFacts({ code: 'LOGIN_FAILED' })).Help.split(' ');
  const { code, stdout } = await baas(args);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^LOGIN_FAILED\n\nThe login did not work.*\nSee .*\n$/);
  expect(stdout).toContain(join(import.meta.dirname, '../../docs/guides/logins.md'));
});

test('a refused document leads there too, and an unknown code to the whole page', async () => {
  expect((await baas(['convert', '-'], { input: ' ' })).stderr).toContain('help: baas explain DOCUMENT_EMPTY');
  expect(await baas(['explain', 'NO_SUCH'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('troubleshooting.md lists'),
  });
});
