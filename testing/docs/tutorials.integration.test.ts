// Each tutorial is followed word for word, and must print what it shows.
import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { freePort } from '../../agent/testing/free-port.ts';
import { builtFile } from '../../server/built-file.ts';
import { scratchFolder } from '../scratch-folder.ts';
import { startTestServer } from '../server.ts';
import { readPage, root } from './pages.ts';
import { missingLines, scriptOf, separator } from './tutorial.ts';

const local = {};
/** The text with the documented ports replaced by the ones in use. */
const localized = (text) => text.replace(/\b(8090|430[012])\b/g, (port) => local.ports[port]);

beforeAll(async () => {
  local.server = await startTestServer();
  const [shop, oldShop, gitea] = await Promise.all([freePort(), freePort(), freePort()]);
  local.ports = { 8090: new URL(local.server.url).port, 4300: shop, 4301: oldShop, 4302: gitea };
  const source = localized(readFileSync(join(root, 'docs/tutorials/shop.mjs'), 'utf8'));
  local.shop = spawn(process.execPath, ['--input-type=module', '--eval', source]);
  await once(local.shop.stdout, 'data');
});
afterAll(() => {
  local.shop.kill();
  return local.server.close();
});

async function follow(blocks) {
  const cwd = scratchFolder({});
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(root, join(cwd, 'node_modules/baas'));
  const { url, apiKey } = local.server;
  const env = { PATH: process.env.PATH, HOME: cwd, BAAS_URL: url, API_KEY: apiKey, CLI: builtFile('cli/main.js') };
  const { script, shown } = scriptOf(blocks);
  const npx = 'npx() { shift; node "$CLI" "$@"; }\n';
  const { stdout } = await promisify(execFile)('bash', ['-c', npx + localized(script)], { cwd, env });
  const printed = stdout.split(separator);
  expect(shown.length).toBeGreaterThan(2);
  for (const [index, { where, code }] of shown.entries())
    expect(missingLines(localized(code), printed[index]), `${where} printed:\n${printed[index]}`).toEqual([]);
}

const blocksOf = (name) => readPage(`docs/tutorials/${name}.md`).blocks;

test('output that differs is noticed, but for times and the names of runs', () => {
  const printed = 'passed in 1.2 s\nReport: runs/2031-03-09-1000-tidy-tulip/report.html';
  expect(missingLines('passed in 80 ms\nReport: runs/2026-03-14-0926-amber-otter/…', printed)).toEqual([]);
  expect(missingLines('failed in 1.2 s', printed)).toHaveLength(1);
});

test.each(['curl', 'sdk'])('the %s tutorial prints what it shows', (name) => follow(blocksOf(name)));

test('the agent tutorial prints what it shows, as far as it goes without Gitea if that cannot run', () => {
  const blocks = blocksOf('agent');
  // Gitea refuses to run as root.
  const hasGitea = !spawnSync('gitea', ['--version']).error && process.getuid() !== 0;
  const firstOfGitea = blocks.findIndex(({ saveAs }) => saveAs === 'gitea.ini');
  return follow(hasGitea ? blocks : blocks.slice(0, firstOfGitea));
});
