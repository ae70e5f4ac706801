import { execFile } from 'node:child_process';

import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../testing/scratch-folder.ts';

/** In a folder with no .env, and with none of the developer's model settings. */
function evaluate(work, ...flags) {
  const { PATH, HOME, XDG_CACHE_HOME, BROWSER_EXECUTABLE, BAAS_NO_SANDBOX } = process.env;
  const script = [resolve('node_modules/tsx/dist/cli.mjs'), resolve('bench/eval/main.ts')];
  const args = [...script, '--work', work, '--json', '--test', 'empty-cart', ...flags];
  return new Promise((done) => {
    execFile(
      process.execPath,
      args,
      { cwd: work, env: { PATH, HOME, XDG_CACHE_HOME, BROWSER_EXECUTABLE, BAAS_NO_SANDBOX } },
      (error, stdout, stderr) =>
        done({ code: error?.code ?? 0, score: JSON.parse(stdout), ran: stderr.match(/(?<=^[✓✗] )[^:]+/gm) ?? [] }),
    );
  });
}

test('an evaluation runs in parts, each building on the last', async () => {
  const work = scratchFolder();
  expect(await evaluate(work, '--phase', 'bugs')).toMatchObject({ code: 2, ran: [] });
  expect(await evaluate(work, '--phase', 'first')).toMatchObject({ code: 0, ran: ['first/empty-cart'] });
  expect(await evaluate(work, '--bug', 'dead-link', '--redesign', 'promotion-banner', '--workers', '2')).toMatchObject({
    code: 0,
    ran: [
      'again/empty-cart',
      'bugs/dead-link/empty-cart',
      'redesigns/promotion-banner/empty-cart',
      'settled/promotion-banner/empty-cart',
    ],
    score: {
      models: [],
      findings: [],
      bugs: { run: 1, caught: 1, atRightStep: 1 },
      redesigns: { run: 1, survived: 1, freeAgain: 1 },
    },
  });
  expect(await evaluate(work, '--phase', 'harmless', '--redesign', 'another-day')).toMatchObject({
    code: 0,
    ran: ['harmless/another-day/empty-cart'],
    score: { harmless: { run: 1, passed: 1 } },
  });
});

test('a test in free words passes from the memory that is kept, with no model', async () => {
  expect(await evaluate(scratchFolder(), '--test', 'search', '--learned', '--phase', 'first')).toMatchObject({
    code: 0,
    ran: ['first/empty-cart', 'first/search'],
    score: { models: [], findings: [] },
  });
});

test('a bug is met with no memory, and then its fix', async () => {
  expect(await evaluate(scratchFolder(), '--bug', 'dead-link', '--phase', 'cold', 'fixed')).toMatchObject({
    code: 0,
    ran: ['cold/dead-link/empty-cart', 'fixed/dead-link/empty-cart'],
    score: { cold: { run: 1, caught: 1, atRightStep: 1 } },
  });
});
