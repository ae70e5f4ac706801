import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { answer, scriptedServer } from '../../sdk/testing/scripted-server.ts';
import { scratchFolder } from '../../testing/scratch-folder.ts';
import { startTestServer } from '../../testing/server.ts';
import { baas, startBaas } from '../testing/baas.ts';

const openPage = `navigate('data:text/html,<h1>Hi</h1><a download=a.txt href="data:,saved">Get</a>')`;
let server;
let env;

beforeAll(async () => {
  server = await startTestServer();
  env = { BAAS_URL: server.url, BAAS_API_KEY: server.apiKey };
});
afterAll(() => server?.close());

test('with no server named, a file runs on a private one: the value is printed and the files are saved', async () => {
  const source = `\ufeff${openPage}\r\nclick('a'); waitFileDownload('20s')\r\ntakeScreenshot('page'); text('h1')`;
  const cwd = scratchFolder({ 'get.js': source, '.env': 'HOST=0.0.0.0\nPORT=1' });
  const { code, stdout, stderr } = await baas(['run', 'get.js', '--out', 'new/folder'], { cwd });

  expect({ code, stdout }).toEqual({ code: 0, stdout: 'Hi\n' });
  expect(stderr).toContain('Saved new/folder/page.jpg');
  expect(readFileSync(`${cwd}/new/folder/page.jpg`).toString('hex', 0, 2)).toBe('ffd8');
  expect(readFileSync(`${cwd}/new/folder/a.txt`, 'utf8')).toBe('saved');
});

test('secrets and values come from flags or the environment, and secrets are masked in the log', async () => {
  const input = "log('pin ' + getSecret('PIN')); [getSecret('PIN').length, getValue('query'), getValue('empty')]";
  const args = ['run', '-', '--secret', 'PIN', '--value', 'query=a=b', '--value', 'empty='];
  const { stdout, stderr } = await baas(args, { input, env: { ...env, PIN: 'hunter2' } });

  expect(JSON.parse(stdout)).toEqual([7, 'a=b', '']);
  expect(stderr).toMatch(/^pin (?!hunter2)/m);
});

test('a failure shows its line with a caret, keeps the pictures and exits with 1', async () => {
  const cwd = scratchFolder({ 'bad.js': `${openPage}\n\tlog('你'); click('#gone', 'timeout:50ms')\n` });
  const { code, stderr } = await baas(['run', 'bad.js', '--screenshot'], { cwd, env });

  expect(code).toBe(1);
  expect(stderr).toContain('bad.js:2:12: ELEMENT_NOT_FOUND');
  expect(stderr).toContain(`  2 | \tlog('你'); click('#gone', 'timeout:50ms')\n    | \t${' '.repeat(11)}^\n`);
  expect(stderr).toContain('help: baas explain ELEMENT_NOT_FOUND');
  expect(stderr).toContain('Saved final.jpg');
});

test('--json prints one object, with paths in place of base64, also when nothing could run', async () => {
  const input = `${openPage}; takeScreenshot('page'); false`;
  const result = JSON.parse((await baas(['run', '-', '--json'], { input, env })).stdout);
  expect(result).toMatchObject({ value: false, error: null, files: [{ kind: 'screenshot', path: 'page.jpg' }] });
  expect(result.screenshots).toBeUndefined();

  const refused = await baas(['run', '-', '--json'], { input, env: { ...env, BAAS_API_KEY: 'wrong' } });
  expect([refused.code, JSON.parse(refused.stdout).error]).toEqual([2, expect.stringMatching(/key/)]);
});

test('Ctrl-C ends a run with 130', async () => {
  await using site = await scriptedServer(answer(200, 'Reached'));
  const run = startBaas(['run', '-'], { input: `navigate('${site.url}'); sleep('4m')` });
  await vi.waitUntil(() => site.requests.length > 0, { timeout: 60_000 });
  expect((await run.stop('SIGINT')).code).toBe(130);
});

test("a page's control characters pass through no pipe, and JSON keeps them as escapes", async () => {
  const hostile = 'a\x1b]0;owned\x07\x9b\u202eb';
  const input = `var text = ${JSON.stringify(hostile)}; log(text); text`;
  const plain = await baas(['run', '-'], { env, input });
  for (const output of [plain.stdout, plain.stderr]) expect(output).toBe('a\ufffd]0;owned\ufffd\ufffd\ufffdb\n');
  const { stdout } = await baas(['run', '-', '--json'], { env, input });
  expect(stdout).toMatch(/^[ -~\n]*$/);
  expect(JSON.parse(stdout).value).toBe(hostile);
});
