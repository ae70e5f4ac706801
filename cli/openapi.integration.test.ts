// Calls every route that `baas serve` has, and holds each reply to the published description.
import { afterAll, expect, test } from 'vitest';
import { LiveRun } from '../agent/api/live-run.ts';
import { password, startPantry } from '../agent/testing/pantry.ts';
import { makeProject } from '../agent/testing/project.ts';
import { startScriptedModel } from '../agent/testing/scripted-model.ts';
import { startForge } from '../examples/github/index.ts';
import { patiently } from '../server/http/testing/api.ts';
import { cdpUrl, connectRaw } from '../server/http/testing/cdp.ts';
import { startTestServer } from '../testing/server.ts';
import { serveSite } from '../testing/site.ts';
import { mcpMount } from './mcp/mount.ts';
import { qaMount } from './qa/mount.ts';
import { describedApi } from './testing/described-api.ts';

const pages = { '/': '<title>Tides</title><h1>Tides</h1><p>3 comments</p><label>Port <input></label>' };
const [site, pantry, forge, model, project] = await Promise.all([
  serveSite(pages),
  startPantry(),
  startForge(),
  startScriptedModel(),
  makeProject({
    'qa/config.yaml': 'commandTimeout: 1s\nvideo: false\n',
    'qa/tests/home.md': '1. Visit /',
    'qa/tests/order.md': '1. Visit /items/0\n2. Click "Order"',
  }),
]);
const ownRun = new LiveRun('Paused');
const closing = new AbortController();
const env = { ...forge.env, ...model.env, WATCH_QUERY: 'repo:acme/shop label:qa', WATCH_TARGET: pantry.url };
const qa = qaMount(project.dir, env, ownRun);
const server = await startTestServer({}, { mounts: [qa, mcpMount({}, closing.signal)] });
const { operations, succeeded, mistakesIn, send, check, call } = await describedApi(server);
afterAll(async () => {
  closing.abort();
  await qa.close();
  await Promise.all([
    server.close(),
    ...[site, pantry, forge, model, project].map((one) => one[Symbol.asyncDispose]()),
  ]);
});

test('every reply that has a body has a schema that says something, and so has every error', () => {
  for (const [route, { responses }] of operations) {
    expect(Object.keys(responses).length, route).toBeGreaterThan(1);
    expect(responses.default.content['application/json'], route).toBeDefined();
    expect(JSON.stringify(responses), route).not.toContain('Not described');
    for (const { schema } of Object.values(responses).flatMap(({ content = {} }) => Object.values(content))) {
      expect(schema, route).toBeDefined();
      expect(mistakesIn(7, schema), route).not.toEqual([]);
    }
  }
});

test('a missing, wrong or undescribed field is noticed', async () => {
  const { schema } = operations.get('GET /api/status').responses[200].content['application/json'];
  const status = await call('GET /api/status');
  for (const change of [{ ready: undefined }, { ready: 'yes' }, { more: 1 }, { meta: { ...status.meta, more: 1 } }])
    expect(mistakesIn(JSON.parse(JSON.stringify({ ...status, ...change })), schema)).not.toEqual([]);
});

test('a mount that declares no replies is still listed', async () => {
  const mount = { path: '/mine', access: 'any', routes: [{ method: 'get', path: '/a', summary: 'Mine.' }] };
  await using embedded = await startTestServer({ BAAS_WARM_CONTEXTS: '0' }, { mounts: [mount] });
  const { responses } = (await describedApi(embedded)).operations.get('GET /mine/a');
  expect(responses[200].description).toBe('Not described.');
});

test('what describes the server, tokens and refusals', async () => {
  for (const path of ['/api/openapi.json', '/api/docs', '/api/commands', '/api/async/actions', '/metrics'])
    await call(`GET ${path}`);
  const { id } = await call('POST /api/tokens', { tenant: 'ada' });
  await call('POST /api/tokens/revoke', { id });
  (await connectRaw(cdpUrl(server, { token: server.apiKey }))).close();
  expect(operations.get('GET /api/cdp').responses[101]).toBeDefined();
  succeeded.add('GET /api/cdp');
  for (const route of ['POST /api/process', 'POST /api/eke-extract', 'POST /api/qa/runs', 'POST /mcp'])
    expect(await check(route, await send(route, {})), route).toMatchObject(
      route === 'POST /mcp' ? { error: {} } : { help: expect.any(String) },
    );
});

test('programs, jobs and sessions', async () => {
  const program = `navigate('${site.url}'); takeScreenshot('a'); evaluateJS('alert(1); fetch("/gone")'); log('x'); assertText('h1', 'Waves', { timeout: 0 })`;
  const { result, warnings } = await call('POST /api/process', { program, returnScreenshot: true, quince: 1 });
  expect([result.failure.code, warnings.length]).toEqual(['ASSERTION_FAILED', 1]);
  expect((await call('POST /api/check', { program: 'clik()' })).diagnostics).toHaveLength(1);

  const params = await call('POST /api/jobs', { program: `navigate('${site.url}'); text('h1')` });
  await call('GET /api/jobs');
  await expect.poll(() => call('GET /api/jobs/{id}', undefined, { params }), patiently).toHaveProperty('result');
  await call('DELETE /api/jobs/{id}', undefined, { params });

  const session = { sessionID: 'one' };
  const held = await send('POST /api/async/start', { ...session, browser: { width: 800, timeout: '5m' } });
  await call('POST /api/async/start', { ...session, hold: false });
  const live = await send('GET /api/async/live', undefined, { query: '?id=one' });
  await call('POST /api/async/message', { ...session, program });
  await call('POST /api/async/input', { ...session, events: [{ type: 'press', key: 'Tab' }] });
  await call('POST /api/async/cancel', { ...session, requestID: 'none' });
  await call('GET /api/async/sessions');
  await call('GET /api/async/sessions/active', undefined, { query: '?id=one' });
  await call('POST /api/async/sessions/cleanup');
  await call('POST /api/async/stop', session);
  expect(await check('POST /api/async/start', held)).toHaveLength(2);
  await check('GET /api/async/live', live);
});

test('documents', async () => {
  const render = (outputFormat) =>
    call('POST /api/render-markdown', { markdown: '# Tides\n\nLow water', outputFormat });
  const links = [];
  for (const format of ['pdf', 'docx', 'html']) links.push((await render(format)).outputUrl);
  const [pdfUrl, url] = links;
  for (const outputFormat of ['png', 'jpeg'])
    links.push(...(await call('POST /api/pdf-to-images', { pdfUrl, outputFormat })).imageUrls);
  for (const link of links) await check('GET /api/files/{id}', await fetch(link));
  await check('GET /api/files/{id}', await fetch(url, { headers: { range: 'bytes=0-1' } }));
  for (const name of ['convert', 'readability', 'parse', 'extract-markdown', 'parse-to-markdown-kv'])
    await call(`POST /api/${name}`, { url });

  const body = new FormData();
  body.set('file', new Blob(['Port,Height\nBrest,7']), 'tides.csv');
  body.set('mimeType', 'text/csv');
  const headers = { authorization: `Bearer ${server.apiKey}` };
  await check('POST /api/eke-extract', await fetch(`${server.url}/api/eke-extract`, { method: 'POST', body, headers }));
});

test('MCP', async () => {
  const accept = 'application/json, text/event-stream';
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  const first = await send(
    'POST /mcp',
    { jsonrpc: '2.0', id: 1, method: 'initialize', params },
    { headers: { accept } },
  );
  await check('POST /mcp', first);
  const headers = { accept, 'mcp-session-id': first.headers.get('mcp-session-id') };
  await call('POST /mcp', { jsonrpc: '2.0', method: 'notifications/initialized' }, { headers });
  await call('POST /mcp', { jsonrpc: '2.0', id: 2, method: 'tools/list' }, { headers });
  const events = await send('GET /mcp', undefined, { headers });
  await call('DELETE /mcp', undefined, { headers });
  await check('GET /mcp', events);
});

/** `path` is below `/api/qa`. */
const ask = (route, params, body) => call(route.replace(' ', ' /api/qa'), body, { params });

async function run(request) {
  const { runId: id } = await ask('POST /runs', {}, request);
  await ask('GET /runs');
  await ask('GET /runs/{id}', { id });
  await ask('GET /runs/{id}/events', { id });
  return { id, ...(await ask('GET /runs/{id}', { id })).record };
}

test('runs, and what they leave', async () => {
  const home = { files: ['qa/tests/home.md'], url: site.url };
  expect((await run(home)).verdict).toBe('passed');
  pages['/'] = pages['/'].replace('3', 'NaN');
  const changed = await run(home);
  expect(await ask('POST /runs/{id}/accept', changed, {})).toHaveLength(1);
  await ask('GET /runs/{id}/report', changed);
  const [name] = Object.keys(await project.read(`.baas/runs/${changed.id}/files`)).map((path) =>
    path.split('/').at(-1),
  );
  await ask('GET /runs/{id}/files/{name}', { ...changed, name });

  const steps = 'Visit /\nAdd "Oats" to the pantry; it should be listed\nVerify "Quince" is shown';
  expect((await run({ steps, url: pantry.url })).verdict).toBe('failed');
  const [remembered] = await ask('GET /memory');
  await ask('DELETE /memory/{id}', remembered);
  await ask('GET /test-files');
  await ask('GET /tests/{id}', { id: (await ask('GET /tests'))[0].testId });

  ownRun.emit({ type: 'runStarted', runId: 'paused' });
  const paused = ownRun.pause({}, ownRun.stop.signal);
  await ask('POST /runs/{id}/resume', { id: 'paused' }, { step: 'Visit /' });
  expect(await paused).toBe('Visit /');
  await ask('POST /runs/{id}/cancel', { id: 'paused' });
  ownRun.emit({ type: 'runEnded' });
});

test('audits', async () => {
  await ask('POST /audits', {}, { files: ['qa/tests/order.md'], url: pantry.url, repeatWrites: true });
  await expect
    .poll(async () => (await ask('GET /audits')).latest.isRunning, { timeout: 110_000, interval: 250 })
    .toBe(false);
  const { latest } = await ask('GET /audits');
  expect((await ask('GET /audits/{id}', latest)).tests[0].faults).not.toEqual([]);
  await ask('GET /audits/{id}/report', latest);
  await ask('POST /audits/cancel');
});

test('watching a tracker', async () => {
  forge.repository.addIssue({ body: '## Test steps\n1. Visit /\n2. Verify "Pantry" is shown', labels: ['qa'] });
  await ask('POST /watch/poll');
  const ticket = async () => (await ask('GET /watch')).watch.tickets[0];
  await expect.poll(ticket, patiently).toMatchObject({ state: 'tested' });
  expect((await ask('GET /runs/{id}', { id: (await ticket()).runId })).publications).toHaveLength(1);
});

test('the studio', async () => {
  const studio = await ask('POST /studio', {}, { name: 'Tides', url: site.url });
  const idle = () => expect.poll(() => ask('GET /studio/{id}', studio), patiently).not.toHaveProperty('doing');
  for (const [route, body] of [
    ['POST /studio/{id}/messages', { text: 'Verify "Tides" is shown' }],
    ['POST /studio/{id}/gestures', { kind: 'click', x: 100, y: 120 }],
    ['PUT /studio/{id}/steps', { steps: [{ id: 1, text: 'Visit /' }] }],
    ['POST /studio/{id}/replay'],
    ['POST /studio/{id}/resume'],
    ['POST /studio/{id}/stop'],
    ['POST /studio/{id}/save', { name: 'Tides' }],
  ]) {
    await ask(route, studio, body);
    await idle();
  }
  await ask('GET /studio');
  await ask('DELETE /studio/{id}', studio);
});

test("the project's files, logins and services", async () => {
  const [edit, note, prompt] = [{ text: 'Be brief.', was: null }, { id: 'app.md' }, { role: 'actor' }];
  await ask('PUT /knowledge/{id}', note, edit);
  await ask('PUT /prompts/{role}', prompt, edit);
  for (const route of ['GET /knowledge', 'GET /knowledge/{id}', 'DELETE /knowledge/{id}']) await ask(route, note);
  for (const route of ['GET /prompts', 'DELETE /prompts/{role}']) await ask(route, prompt);

  const url = `${pantry.url}/account`;
  const program = `navigate('${url}'); fill('label=Password', '${password}'); press('Enter'); getStorageState()`;
  const { result } = await call('POST /api/process', { program });
  await ask('POST /logins', {}, { role: 'cook', state: result.value, url });
  await ask('DELETE /logins/{id}', (await ask('GET /project')).savedLogins[0]);
  for (const route of ['GET /services', 'POST /services/check']) await ask(route);
});

test('the tests above have had a successful reply from every route', () => {
  expect([...operations.keys()].filter((route) => !succeeded.has(route))).toEqual([]);
});
