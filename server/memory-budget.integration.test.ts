import { afterAll, expect, test } from 'vitest';
import { startTestServer } from '../testing/server.ts';
import { apiOf, patiently } from './http/testing/api.ts';
import { spawnServer } from './http/testing/server-process.ts';

const server = await startTestServer({ BAAS_MEMORY_BUDGET_MB: '64', BAAS_WARM_CONTEXTS: '0' });
const api = apiOf(server);
afterAll(() => server.close());

const reserved = () => expect.poll(() => api.metric('baas_memory_reserved_bytes'), patiently);

test("a tenant's sessions share one part of the budget, and get it back when they let go", async () => {
  const [ada, bob] = await Promise.all([api.tokenFor('ada'), api.tokenFor('bob')]);
  const [first, second] = await Promise.all([ada.start(), ada.start()]);
  const fill = "var big = 'x'.repeat(58e5); big.length";
  await ada.message(second, 'var small = 7');
  expect((await ada.message(first, fill)).body.value).toBe(58e5);
  expect((await ada.message(second, fill)).body.failure).toMatchObject({
    code: 'LIMIT_EXCEEDED',
    hint: expect.stringContaining('BAAS_MEMORY_BUDGET_MB'),
  });
  expect((await ada.message(second, 'small')).body.value).toBe(7);
  expect((await bob.call('/api/process', { program: fill })).body.result.value).toBe(58e5);

  await ada.message(first, 'big = null');
  expect((await ada.message(second, fill)).body.value).toBe(58e5);
  for (const sessionID of [first, second]) await ada.call('/api/async/stop', { sessionID });
  await reserved().toBe(0);
});

test.each([
  ['a small value that stands for a large one', 'Array(2000).fill(Array(1000).fill({}))'],
  ['the HTML that a command leaves', `evaluateJS("document.body.append('x'.repeat(2e7))"); outerHtml('body'); 1`],
])('%s counts', async (_name, program) => {
  const ada = await api.tokenFor('ada');
  const { result } = (await ada.call('/api/process', { program, timeout: '2m', operationTimeout: '2m' })).body;
  expect([result.failure?.code, result.outHtml.length]).toEqual(['LIMIT_EXCEEDED', 0]);
  await reserved().toBe(0);
});

test('sessions that each keep within their limit cannot fill the heap together', async () => {
  await using small = await spawnServer({ BAAS_WARM_CONTEXTS: '0' }, ['--max-old-space-size=200']);
  const key = apiOf(small);
  const program = 'var a = []; for (let i = 0; i < 4; i++) a.push((i + "é€").repeat(1e6).toUpperCase()); "fits"';
  const outcomes = [];
  for (let n = 0; n < 9; n++) {
    const { body } = await key.message(await key.start(), program);
    outcomes.push(body.value ?? body.failure.code);
  }
  expect([outcomes[0], outcomes[8]]).toEqual(['fits', 'LIMIT_EXCEEDED']);
});

test('secrets are limited in a request, and over the life of a session', async () => {
  const secrets = (from: number, count: number) =>
    Object.fromEntries(Array.from({ length: count }, (_, n) => [n, `secret-${from + n}`]));
  const refusal = { status: 400, body: { message: expect.stringContaining('500 different secrets') } };
  expect(await api.call('/api/process', { program: '1', secrets: secrets(0, 501) })).toMatchObject(refusal);
  const id = await api.start({ secrets: secrets(0, 300) });
  expect((await api.message(id, '1', { secrets: secrets(200, 300) })).body.value).toBe(1);
  expect(await api.message(id, '1', { secrets: secrets(500, 1) })).toMatchObject(refusal);
  await api.call('/api/async/stop', { sessionID: id });
});
