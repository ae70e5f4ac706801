// The programs, SDK code and curl lines of the docs run against a real server and a local site.
import { execFile, spawnSync } from 'node:child_process';
import { readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { transform } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { BaasClient } from '../../sdk/index.ts';
import { builtFile } from '../../server/built-file.ts';
import { scratchFolder } from '../scratch-folder.ts';
import { startTestServer } from '../server.ts';
import { blocksIn } from './pages.ts';
import { localized, report, serveExampleSite } from './site.ts';

/** The tutorials have a test of their own. */
const examplesIn = (language) => blocksIn(language).filter(({ file }) => !file.startsWith('docs/tutorials/'));

const local = {};
beforeAll(async () => {
  [local.server, local.site] = await Promise.all([startTestServer(), serveExampleSite()]);
});
afterAll(() => Promise.all([local.server.close(), local.site.close()]));

/** Rejects, with what the command printed, unless it exits with 0. */
function execute(command, args, cwd, more = {}) {
  const { url, apiKey } = local.server;
  const env = { PATH: process.env.PATH, BAAS_URL: url, BAAS_API_KEY: apiKey, API_KEY: apiKey, ...more };
  return promisify(execFile)(command, args, { cwd, env });
}

describe('programs', () => {
  const [programs, plugins, reference] = [[], [], []];
  for (const block of examplesIn('js'))
    (block.file === 'docs/reference/commands.md'
      ? reference
      : /^export default/m.test(block.code)
        ? plugins
        : programs
    ).push(block);
  // In base32, which also suits `totp`.
  const secretsOf = (code) =>
    Object.fromEntries([...code.matchAll(/getSecret\('(\w+)'\)/g)].map(([, name]) => [name, 'JBSWY3DPEHPK3PXP']));
  const opening = () => `navigate('${local.site.url}');\n`;

  test.each(programs)('the one at $where succeeds', async ({ code }) => {
    // A test's setup program is also given these.
    const [remember, values] = ['function remember(name, value) {}\n', { url: local.site.url, order: '7' }];
    const options = { secrets: secretsOf(code), values, timeout: '90s' };
    await new BaasClient(local.server).run(opening() + remember + localized(code, local), options);
  });

  test.each(plugins)("the plugin at $where loads, and its commands' examples succeed", async ({ code }) => {
    await using server = await startTestServer({
      BAAS_PLUGINS: join(scratchFolder({ 'plugin.mjs': code }), 'plugin.mjs'),
    });
    const client = new BaasClient(server);
    const added = (await client.commands()).filter(({ name }) => code.includes(`name: '${name}'`));
    expect(added).not.toEqual([]);
    for (const { example } of added) await client.run(opening() + example);
  });

  test('no example of the reference is at fault, though the page may lack what it looks for', async () => {
    const faults = [];
    await using session = await new BaasClient(local.server).createSession();
    await session.navigate(local.site.url);
    for (const { where, code } of reference) {
      const { failure } = await session.tryRun(localized(code, local), {
        secrets: secretsOf(code),
        operationTimeout: '50ms',
        timeout: '300ms',
      });
      if (/SYNTAX|UNKNOWN|MISSING|INVALID|UNCAUGHT/.test(failure?.code)) faults.push(`${where}: ${failure.message}`);
    }
    expect(reference.length).toBeGreaterThan(90);
    expect(faults).toEqual([]);
  });
});

test.each(examplesIn('ts').filter(({ code }) => /baas\/sdk|\b(client|session)\.|program`/.test(code)))(
  'the SDK code at $where runs',
  async ({ code }) => {
    const sdk = pathToFileURL(builtFile('sdk/index.js')).href;
    // What an example takes for granted is global, so that the example may also declare it.
    const given = `import assert from 'node:assert';
      import { readFile } from 'node:fs/promises';
      import * as sdk from '${sdk}';
      const values = { url: '${local.site.url}', apiKey: process.env.API_KEY, email: 'ada@example.com', name: 'Ada', id: 7 };
      Object.assign(globalThis, sdk, values, { assert, readFile, client: new sdk.BaasClient() });`;
    const example = localized(code, local)
      .replace('baas/sdk', sdk)
      .replace(/^(.*);\s*\/\/ (\w*Error):.*$/gm, 'assert.throws(() => $1, $2);');
    const { code: compiled } = await transform(example, { loader: 'ts', target: 'node20' });
    const cwd = scratchFolder({ 'given.mjs': given, 'example.mjs': compiled, 'report.pdf': report });
    await execute(process.execPath, ['--import', './given.mjs', 'example.mjs'], cwd);
  },
);

describe.skipIf(spawnSync('curl', ['--version']).error)('shell examples', () => {
  const examples = examplesIn('sh').filter(({ code }) => /\bcurl\b.*http|baas (runs list|digest)/.test(code));
  const shims = `set -eo pipefail
    baas() { "$NODE" "$CLI" "$@"; }
    node() { shift; baas "$@"; }
    curl() { command curl --silent --show-error --fail-with-body "$@" | tee -a replies; }\n`;

  test.each(examples)('the one at $where succeeds', async ({ code }) => {
    const cwd = scratchFolder({
      'report.pdf': report,
      'checkout.md': '1. Click "Apply"\n2. Verify "$32.40" is shown\n',
    });
    const env = { NODE: process.execPath, CLI: builtFile('cli/main.js'), SHOP_PASSWORD: 'tent-peg-42' };
    const shell = (script) => execute('bash', ['-c', shims + script], cwd, env);
    if (code.includes('amber-otter')) {
      await shell(`baas qa checkout.md --url ${local.site.url}`);
      const runs = join(cwd, '.baas/runs');
      const [id] = readdirSync(runs);
      renameSync(join(runs, id), join(runs, id.replace(/[a-z]+-[a-z]+$/, 'amber-otter')));
    }
    writeFileSync(join(cwd, 'replies'), '');
    await shell(localized(code, local));
    expect((await shell('cat replies')).stdout).not.toContain('"failure"');
  });
});
