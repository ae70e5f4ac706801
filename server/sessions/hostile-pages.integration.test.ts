import { afterAll, beforeAll, expect, test } from 'vitest';
import { serveSite } from '../../testing/site.ts';
import { apiOf, patiently } from '../http/testing/api.ts';
import { renderersOf } from '../http/testing/processes.ts';
import { spawnServer } from '../http/testing/server-process.ts';

let server;
let site;
let api;
let bystander;
beforeAll(async () => {
  server = await spawnServer({ BAAS_PAGE_MAX_MEMORY_MB: '1200', BAAS_WARM_CONTEXTS: '0' }, [
    '--max-old-space-size=256',
  ]);
  site = await serveSite({ '/': '<h1>Shop</h1>' });
  api = apiOf(server);
  bystander = await api.start();
});
afterAll(() => Promise.all([server.kill('SIGTERM'), site.close()]));

/** Runs `script` in a page and then `program`, and sees that a neighbour in the same browser is unharmed. */
async function suffer(script: string, program = '') {
  const id = await api.start();
  const source = `navigate('${site.url}'); watchText(); evaluateJS(getValue('script')); ${program}`;
  const { body } = await api.message(id, source, { values: { script }, timeout: '3m', operationTimeout: '3m' });
  const afterwards = await api.message(id, "text('h1')");
  await api.call('/api/async/stop', { sessionID: id });
  expect((await api.message(bystander, "evaluateJS('1 + 1')")).body.value).toBe(2);
  return { ...body, afterwards };
}

test.each([
  ['console.log("a é".repeat(1e7))', 'getConsoleMessages()[0].text'],
  ['for (let n = 0; n < 70; n++) console.log(n + " word".repeat(1e6))', 'getConsoleMessages()[69].text'],
  ['reportError(new Error("a b".repeat(1e7)))', 'getConsoleMessages()[0].text'],
  [
    'fetch("/?" + "a&".repeat(9e5), { method: "A".repeat(1e6) }).catch(() => {})',
    'JSON.stringify(getNetworkRequests().at(-1)).slice(0, 4300)',
  ],
  [
    'document.body.append(Object.assign(document.createElement("p"), { textContent: "a".repeat(3000) + " " + "é".repeat(15e5) }))',
    'getAppearedText()[0]',
  ],
])(
  'what %s sends is cut, and the session goes on',
  async (script, program) => {
    const { value, error, afterwards } = await suffer(script, program);
    expect([error, afterwards.body.value]).toEqual([undefined, 'Shop']);
    expect(value).toContain('…');
    expect(value.length).toBeLessThan(4300);
  },
  180_000,
);

test.each(['"é".repeat(12e6)', 'Array(21e5).fill(0)'])(
  'the value %s fails its command alone',
  async (script) => {
    const { failure, afterwards } = await suffer(script);
    expect([failure.code, afterwards.body.value]).toEqual(['LIMIT_EXCEEDED', 'Shop']);
  },
  180_000,
);

test.each([
  ['too large an event', 'console.log(...Array(5e4).fill({ a: 1, b: 2 }))'],
  [
    'addresses',
    'for (let n = 0; n < 12; n++) document.body.appendChild(document.createElement("iframe")).src = "data:," + "a".repeat(19e5)',
  ],
  ...(process.platform === 'linux'
    ? [['1200 MB', 'window.kept = []; setInterval(() => kept.length < 40 && kept.push(new Uint8Array(5e7).fill(1)))']]
    : []),
])(
  'a page is stopped for %s',
  async (why, script) => {
    const { failure, afterwards } = await suffer(script, "sleep('2m')");
    expect(failure).toMatchObject({ code: 'LIMIT_EXCEEDED', message: expect.stringContaining(why) });
    expect(afterwards).toMatchObject({ status: 410, body: { message: expect.stringContaining(why) } });
    if (process.platform === 'linux') await expect.poll(() => renderersOf(server.pid).length, patiently).toBe(1);
  },
  180_000,
);

test("what pages make the server keep counts in their tenant's share of the budget", async () => {
  await using small = await spawnServer({ BAAS_MEMORY_BUDGET_MB: '16', BAAS_WARM_CONTEXTS: '0' });
  const own = apiOf(small);
  const script = 'for (let n = 0; n < 500; n++) console.log("\\x01 ".repeat(2000))';
  const ids = [await own.start(), await own.start()];
  for (const id of ids) await own.message(id, "evaluateJS(getValue('script'))", { values: { script } });
  await expect
    .poll(async () => (await own.message(ids[1], '1')).text, patiently)
    .toContain('no more memory for its logs');
});
