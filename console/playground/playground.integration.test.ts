import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { BaasClient, quote } from '../../sdk/index.ts';
import { patiently, serveGate } from '../../server/http/testing/api.ts';
import { startTestServer } from '../../testing/server.ts';
import { serveSite } from '../../testing/site.ts';
import { hostile, useVisitor } from '../testing/console.ts';
import { examples } from './examples.ts';
import { asCurl, asSdk } from './snippets.ts';

const visit = useVisitor();
const output = 'role=tabpanel';
let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

async function write(page, text) {
  await page.click('.cm-content');
  await page.input({ type: 'press', key: 'ControlOrMeta+a' }, { type: 'text', text });
}

test('the first example runs by keyboard, with its value, trace and picture', async () => {
  const page = await visit(server, 'playground');
  await page.click('.cm-content');
  await page.press('ControlOrMeta+Enter');
  await page.assertText('role=region[name="Value"]', 'Hello, Ada');
  await page.tab('Result');
  await page.press('ArrowRight');
  await page.assertText(output, "fill('label=Name', 'Ada')");
  await page.press('ArrowRight');
  await page.button('Enlarge The page at the end');
  await expect.poll(() => page.evaluateJS(`document.querySelector('dialog img').naturalWidth`)).toBe(1280);
  await page.press('Escape');
  await page.assertHidden('role=dialog');
});

test("it completes the server's commands, and marks a mistake where it is", async () => {
  const page = await visit(server, 'playground');
  await write(page, 'log(1)\n');
  await page.sendKeys('waitForUR');
  await page.assertText('.cm-tooltip-autocomplete [aria-selected]', 'waitForURL');
  await page.assertVisible('.command-help');
  await page.click('.cm-tooltip-autocomplete [aria-selected]');
  await page.sendKeys('/cart');
  await page.assertText('.cm-content', "waitForURL('/cart')");

  await write(page, `log('😀');\nlog('😀'); clik('#pay')`);
  await page.assertText('.mistake', 'Line 2');
  await page.assertText('.mistake', 'click');
  expect(await page.getTexts('.cm-lintRange-error')).toEqual(['clik']);
  await page.reload();
  await page.assertText('.cm-content', "clik('#pay')");
});

test("a failure is marked at its command, and a page's words stay text", async () => {
  await using site = await serveSite({
    '/': `<h1></h1><script>document.querySelector('h1').textContent = ${quote(hostile)}; throw new Error(${quote(hostile)})</script>`,
  });
  const page = await visit(server, 'playground');
  await write(page, `navigate('${site.url}')\nlog(text('h1'))\nassertText('h1', 'Welcome', 'timeout:0')`);
  await page.button('Run');
  await page.assertText('role=alert', 'ASSERTION_FAILED');
  await page.assertText('role=alert', hostile);
  await page.assertText('.cm-lintRange-error', 'assertText');
  await page.tab('Log');
  await page.assertText(output, hostile);
});

test('a run goes on through a double click and a visit elsewhere, and Stop shows how far it got', async () => {
  await using gate = await serveGate();
  const page = await visit(server, 'playground');
  await write(page, `navigate('${gate.url}/held')\nlog('arrived')\nnavigate('${gate.url}/later')\nsleep('2m')`);
  await page.doubleClick('role=button[name="Run"]');
  await page.goTo('Sessions');
  await page.goTo('Playground');
  await page.assertText(output, 'Running');
  gate.open();
  await expect.poll(() => gate.visits, patiently).toEqual(['/held', '/later']);
  await page.button('Stop');
  await page.assertText(output, 'Stopped');
  await page.goTo('Sessions');
  await page.goBack();
  await page.assertText(output, "log('arrived')");
});

test('secrets and values reach the program, and no storage', async () => {
  const page = await visit(server, 'playground');
  await write(page, `getSecret('WORD')`);
  await page.button('Run');
  await page.assertText('role=alert', 'Give it under "Secrets and values".');
  await page.button('Secrets and values');
  await page.fill('label=Name 1', 'size');
  await page.fill('label=Text 1', 'XL');
  await page.uncheck('role=checkbox[name="Secret"]');
  await page.button('Add another');
  await page.fill('label=Name 2', 'WORD');
  await page.fill('label=Text 2', 'tent-peg-42');
  await page.button('Use them');
  await write(page, `getSecret('WORD').length + getValue('size') === '11XL' ? null : 'wrong'`);
  await page.button('Run');
  await page.assertText('role=region[name="Value"]', 'null');
  await page.button('Copy as…');
  await page.assertText('role=dialog', 'BAAS_API_KEY, WORD');
  await page.assertNoText('role=dialog', 'tent-peg');
  expect(JSON.stringify(await page.getStorageState())).not.toContain('tent-peg');
});

test('a program is checked and run in a chosen session, and Stop cancels it', async () => {
  await using session = await new BaasClient(server).createSession({ sessionID: 'mine' });
  await session.run('var kept = 41; function count() { kept++ }');
  const page = await visit(server, 'playground');
  await write(page, `count(); log('counted'); sleep('2m')`);
  await page.assertText('.mistake', 'count');
  await page.selectOption('label=Run in', 'mine');
  await page.assertText('role=region[name="Editor"]', 'No mistakes found');
  await page.button('Run');
  const watcher = await visit(server, 'sessions/mine');
  await watcher.assertText('main', 'A program is running');
  await page.button('Stop');
  await page.assertText(output, "log('counted')");
  expect((await session.run('kept')).value).toBe(42);
  await page.button('Copy as…');
  await page.assertText('role=dialog', '/api/async/message');
  await page.assertNoText('role=dialog', server.apiKey);
});

test('every example does what its name says', async () => {
  const client = new BaasClient(server);
  const outcomes = await Promise.all(Object.values(examples).map((program) => client.tryRun(program)));
  expect(outcomes.map(({ value, error }) => error ?? value)).toEqual([
    'Hello, Ada',
    [
      { name: 'Teapot', price: 18 },
      { name: 'Mug', price: 6.25 },
    ],
    expect.stringContaining('button "Subscribe" [disabled]'),
    expect.stringContaining('#consent'),
  ]);
});

test.skipIf(process.platform === 'win32')(
  'copied code runs the same program with the same window and inputs',
  async () => {
    const text = `it's "so" $HOME $(id) \`id\` \${x} \\n ! é`;
    const parts = `${JSON.stringify(text)}, \`\${x}\`, evaluateJS('innerWidth'), getSecret('WORD'), getValue('it')`;
    const call = {
      program: `// @here\nconst x = 1;\n[${parts}].join()`,
      secrets: { WORD: `${text}?` },
      values: { it: text },
    };
    const expected = [text, 1, 1280, `${text}?`, text].join();
    const env = { PATH: process.env.PATH, BAAS_API_KEY: server.apiKey, ...call.secrets };
    const run = async (command, ...args) => (await promisify(execFile)(command, args, { env })).stdout;
    expect(await run(process.execPath, '--input-type=module', '-e', asSdk(server.url, call))).toBe(`${expected}\n`);
    // A function stands in for curl, which not every machine has: the shell's reading of the words is what matters.
    const words = (await run('sh', '-c', `curl() { printf '%s\\0' "$@"; }\n${asCurl(server.url, call)}`)).split('\0');
    const reply = await fetch(words[0], { method: 'POST', headers: [words[2].split(': ')], body: words[6] });
    expect([(await reply.json()).result.value, JSON.parse(words[6]).browser.timeout]).toEqual([expected, '3m']);
  },
);
