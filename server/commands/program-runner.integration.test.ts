import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';
import { apiOf } from '../http/testing/api.ts';
import { loadRegistry } from './index.ts';
import { totp } from './totp.ts';

const folder = await mkdtemp(join(tmpdir(), 'baas-plugin-'));
afterAll(() => rm(folder, { recursive: true }));
async function plugin(name, source) {
  await writeFile(join(folder, name), source);
  return join(folder, name);
}
const open = usePages(async () => ({
  BAAS_PLUGINS: await plugin(
    'twice.mjs',
    `export default ({ z, click }) => [{
      name: 'clickTwice', kind: 'act', traits: ['clicks'], summary: 'Clicks twice.', example: "clickTwice('a')",
      parameters: { selector: z.string().describe('The element.') }, returns: z.number(),
      async run({ selector }, step) { await click(step.locate(selector)); await click(step.locate(selector)); return 2 },
    }]`,
  ),
}));
const html = '<h1>Home</h1><a onclick="saw(1)">Go</a>';

test('a failed command can be caught, with its code', async () => {
  await using page = await open(html);
  const { value, trace } = await page.run("try { click('#gone', 'timeout:0') } catch (error) { error.code }");
  expect(value).toBe('ELEMENT_NOT_FOUND');
  expect(trace).toMatchObject([{ command: 'click', args: ['#gone', 'timeout:0'], failed: 'ELEMENT_NOT_FOUND' }]);
});

test('uncaught, it stops the actions but not the closing captures', async () => {
  await using page = await open(html);
  const answer = await page.run(
    "click('#gone', 'timeout:0'); click('a'); innerHtml('#gone', 'timeout:1h'); outerHtml('h1'); takeScreenshot('end')",
  );
  expect(answer).toMatchObject({
    error: expect.stringContaining('#gone'),
    outHtml: '<h1>Home</h1>',
    screenshots: { end: expect.any(String) },
  });
  expect(await page.seen()).toEqual([]);
});

test('the established ways of carrying on still work, but never for an assertion', async () => {
  await using page = await open(html);
  const lenient = { operationTimeout: '50ms', errorOnOperationTimeout: false };
  expect(await page.run("[text('#gone'), text('h1', 'timeout:20s')]", lenient)).toMatchObject({
    value: ['', 'Home'],
    log: [expect.stringContaining('#gone')],
  });
  expect((await page.failure("assertText('h1', 'Away')", lenient)).code).toMatch(/ASSERTION_FAILED|STEP_TIMEOUT/);
  expect(await page.run("click('#gone', 'timeout:0'); text('h1')", { onError: 'continue' })).toMatchObject({
    value: 'Home',
    error: expect.stringContaining('#gone'),
  });
});

test('a program that runs out of time says where, is cancelled, and its session survives', async () => {
  await using page = await open(html);
  expect(await page.failure("var kept = 1;\nclick('#gone'); click('a')", { timeout: '1s' })).toMatchObject({
    code: 'PROGRAM_TIMEOUT',
    command: 'click',
    line: 2,
  });
  expect(await page.value("[kept, evaluateJS('seen')]")).toEqual([1, []]);
});

test('bad arguments are named, and options are told by position', async () => {
  await using page = await open('<input autofocus>');
  expect(await page.failure("sleep('soon')")).toMatchObject({
    code: 'INVALID_ARGUMENT',
    message: expect.stringContaining('not a duration'),
  });
  expect((await page.failure("clickN('a', -1)")).message).toContain('bad index');
  expect((await page.failure("fill('input', undefined)")).message).toContain('bad text: it is undefined');
  expect((await page.failure("fill('#gone', 'plum', 'secretArgs', 'timeout:0')")).message).not.toContain('plum');
  expect((await page.failure("sendKeys('input', 'words')")).code).toBe('INVALID_ARGUMENT');
  expect(await page.value("fill('input', 7); sendKeys('timeout:5s'); getElementValueN('input', 0)")).toBe(
    '7timeout:5s',
  );
});

test('a plugin adds a command that is advertised, checked and run', async () => {
  await using page = await open(html);
  expect((await page.client.commands()).at(-1)).toMatchObject({
    name: 'clickTwice',
    traits: ['clicks'],
    parameters: [{ name: 'selector', required: true, role: 'selector' }],
  });
  expect((await page.failure('clickTwice()')).code).toBe('MISSING_ARGUMENT');
  expect(await page.value("clickTwice('a')")).toBe(2);
  expect(await page.seen()).toEqual([1, 1]);
});

test('a faulty plugin is refused by name', async () => {
  await expect(loadRegistry([await plugin('bad.mjs', "export default [{ name: 'x' }]")])).rejects.toThrow(
    /bad\.mjs.*kind/s,
  );
  const twin = "export default [{ name: 'click', kind: 'act', summary: 's', example: 'e', run() {} }]";
  await expect(loadRegistry([await plugin('twin.mjs', twin)])).rejects.toThrow('already a command named click');
});

test('every example passes the checker', async () => {
  await using page = await open('');
  const examples = (await page.client.commands()).map(({ example }) => example);
  expect(await page.client.check(examples.join(';\n'))).toEqual([]);
});

test('totp gives the codes of RFC 6238', () => {
  const key = 'GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ';
  expect(totp(key.toLowerCase(), 59_000)).toBe('287082');
  expect(totp(`otpauth://totp/shop?secret=${key}&digits=8`, 1_111_111_109_000)).toBe('07081804');
  expect(totp(key.replace(/.{4}/g, '$& '), 59_000)).toBe('287082');
  expect(totp(`otpauth://totp/?secret=${key}`, 59_000)).toBe('287082');
  for (const secret of ['not base32!', '', 'otpauth://totp/shop', `otpauth://hotp/shop?secret=${key}&counter=1`])
    expect(() => totp(secret, 0)).toThrow('base32');
});

test('a program that fails its check does nothing, but still gets its pictures', async () => {
  await using page = await open(html);
  const { failure, screenshots } = await page.run(
    "takeScreenshot('before'); click('a'); invented(); takeScreenshot('end')",
  );
  expect([failure.code, Object.keys(screenshots)]).toEqual(['UNKNOWN_FUNCTION', ['before', 'end']]);
  expect(await page.seen()).toEqual([]);
});

test('a trace that reaches its limit says so, and holds no large argument whole', async () => {
  await using page = await open(html);
  const { trace, warnings } = await page.run("log(Array(9e4).fill(1)); for (let n = 0; n < 1e4; n++) getValue('a')");
  expect([trace.length, warnings]).toEqual([10_000, [expect.stringContaining('The trace ends after 10000')]]);
  expect(trace[0].args[0].length).toBeLessThan(2002);
});

test('a secret that was not sent is an error, and one that was sent with the start can be read', async () => {
  await using page = await open(html);
  expect(await page.failure("getSecret('pasword')", { secrets: { password: 'hunter2' } })).toMatchObject({
    code: 'INVALID_ARGUMENT',
    hint: expect.stringContaining('has: password'),
  });
  const api = apiOf(page.server);
  const id = await api.start({ secrets: { a: 'plum', b: 'pear' } });
  const { body } = await api.message(id, "[getSecret('a'), getSecret('b'), getSecret('c')]", {
    secrets: { b: 'fig', c: '' },
  });
  expect(body.value).toEqual(['plum', 'fig', '']);
});
