import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { markdown } from '../agent/testing/harness.ts';
import { makeProject } from '../agent/testing/project.ts';
import { startForge } from '../examples/github/index.ts';
import { startShop } from '../examples/shop/index.ts';
import { startTestServer } from '../testing/server.ts';

const root = join(import.meta.dirname, '..');
const { run } = parse(readFileSync(join(root, 'action.yml'), 'utf8')).runs.steps.find(({ id }) => id === 'qa');

test('the action ends as the tests do, and keeps one comment on the pull request', async () => {
  const [server, shop] = await Promise.all([startTestServer(), startShop()]);
  onTestFinished(() => Promise.all([server.close(), shop.close()]));
  await using forge = await startForge();
  const pull = forge.repository.addIssue({ head: 'c0ffee' });
  await using project = await makeProject({
    'qa/config.yaml': 'commandTimeout: 1s',
    'qa/tests/empty cart.md': markdown('Empty', 'Visit /cart', 'Verify "Your cart is empty" is shown'),
    'qa/tests/full.md': markdown('Full', 'Visit /cart', 'Verify "Checkout now" is shown'),
  });
  const act = (QA_TESTS, more = {}) => {
    const env = {
      ...{ ...forge.env, PATH: process.env.PATH, BAAS_URL: server.url, BAAS_API_KEY: server.apiKey },
      ...{ QA_TESTS, QA_URL: shop.url, QA_ARGUMENTS: '--no-learn\n', QA_PULL_REQUEST: `${forge.url}/acme/shop/pull/1` },
      ...{ GITHUB_ACTION_PATH: root, GITHUB_OUTPUT: 'out/output', GITHUB_STEP_SUMMARY: 'out/summary', ...more },
    };
    return promisify(execFile)('bash', ['-ec', run], { cwd: project.dir, env }).catch((error) => error);
  };
  await project.write({ 'out/output': '' });

  expect((await act('qa')).code).toBe(1);
  expect(pull.comments[0].body).toContain('1 of 2 tests passed');
  expect(await project.read('out')).toEqual({
    'out/output': expect.stringMatching(/^verdict=failed\nrun=.*runs/),
    'out/summary': expect.stringContaining('Checkout now'),
  });
  expect((await act('qa/tests/empty cart.md\n')).code).toBeUndefined();
  expect(pull.comments.map(({ body }) => body)).toEqual([expect.stringContaining('QA passed')]);

  // The jobs of a matrix do not write over each other.
  await act('qa/tests/full.md', { QA_TOPIC: 'phones' });
  await act('qa/tests/empty cart.md', { QA_ARGUMENTS: '--no-learn\n--shard=1/1' });
  expect(pull.comments.slice(1).map(({ body }) => body)).toEqual([
    expect.stringContaining('0 of 1 test passed in phones'),
    expect.stringContaining('1 of 1 test passed in shard 1/1'),
  ]);

  forge.faults.push({ on: /^PATCH/, answer: 403 });
  const { code, stdout } = await act('qa/tests/empty cart.md');
  expect([code, stdout]).toEqual([undefined, expect.stringContaining('::warning::')]);
});
