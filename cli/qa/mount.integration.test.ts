import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { password, startPantry } from '../../agent/testing/pantry.ts';
import { makeProject } from '../../agent/testing/project.ts';
import { startQaServer } from '../../console/testing/qa-server.ts';
import { BaasClient } from '../../sdk/index.ts';
import { apiOf, patiently, serveGate } from '../../server/http/testing/api.ts';
import { startBaas } from '../testing/baas.ts';

const send = (api, method, path, body) => api.call(`/api/qa${path}`, body, { method });

async function run(api, request) {
  const { runId, message } = (await send(api, 'POST', '/runs', request)).body;
  if (!runId) throw new Error(message);
  await (await api.send(`/api/qa/runs/${runId}/events`)).text();
  return (await send(api, 'GET', `/runs/${runId}`)).body.record;
}

test('every route takes the key or the admin scope, and only those for runs and results take the scope qa', async () => {
  const { api, url, project } = await startQaServer();
  const [member, tester, admin] = await Promise.all([
    api.tokenFor('team', ['browser', 'documents']),
    api.tokenFor('team', ['qa']),
    api.tokenFor('operations', ['admin']),
  ]);
  const routes = `GET /project, GET /services, POST /services/check, POST /runs, GET /runs, GET /runs/x, GET /runs/x/events,
    POST /runs/x/cancel, GET /runs/x/report, GET /runs/x/files/y, GET /test-files, GET /tests, GET /tests/x, GET /memory,
    DELETE /memory/x, GET /knowledge, GET /knowledge/x, PUT /knowledge/x, DELETE /knowledge/x, GET /prompts,
    PUT /prompts/actor, DELETE /prompts/actor, POST /logins, DELETE /logins/x, POST /audits, POST /studio,
    GET /studio`;
  for (const route of routes.split(/,\s+/)) {
    const [method, path] = route.split(' ');
    expect((await send(member, method, path)).body.code, route).toBe('FORBIDDEN');
    expect((await send(apiOf({ url, apiKey: 'wrong' }), method, path)).status, route).toBe(401);
    expect((await send(tester, method, path)).status !== 403, route).toBe(/^\/(runs|test|project)/.test(path));
    const { status, text } = await send(admin, method, path);
    expect([200, 400, 404], `${route}: ${text}`).toContain(status);
    expect(text, route).not.toContain('There is no route');
  }
  expect((await send(admin, 'GET', '/project')).body.folder).toBe(project.dir);
});

test('the API description has the schemas that bodies are checked by, and the metrics name whole paths', async () => {
  const { api } = await startQaServer();
  const { paths } = (await api.call('/api/openapi.json')).body;
  expect(paths['/api/qa/audits'].post.requestBody.content['application/json'].schema).toMatchObject({
    properties: { files: { type: 'array' }, repeatWrites: { const: true } },
    required: ['files', 'repeatWrites'],
  });
  for (const path of ['/audits', '/AUDITS/'])
    expect((await send(api, 'POST', path, { files: 'a.md' })).body.message).toContain('files must be an array.');
  expect(paths['/api/qa/runs'].post.security).toEqual([{ bearer: ['qa'] }]);

  await send(api, 'GET', '/runs/x');
  await expect.poll(async () => (await api.call('/metrics')).text, patiently).toContain('route="/api/qa/runs/:id"');
});

test("a test gets only the secrets that the project's files name, and never a key of ours", async () => {
  await using gate = await serveGate();
  const files = {
    'qa/smoke.md': '1. Visit /{{secret:APP_WORD}}/{{secret:API_KEY}}/{{secret:BAAS_API_KEY}}',
    'qa/knowledge/a.md': 'Half of a name: {{secret:',
    'qa/knowledge/b.md': 'CLOUD_KEY}}',
    'qa/tickets/A-1.md': '{{secret:CLOUD_KEY}}',
  };
  const { api } = await startQaServer(files, { APP_WORD: 'quince', BAAS_API_KEY: 'ours', CLOUD_KEY: 'theirs' });
  const visit = (name) => run(api, { steps: `Visit /{{secret:${name}}}`, url: gate.url });
  expect((await visit('APP_WORD')).verdict).toBe('passed');
  for (const name of ['API_KEY', 'BAAS_API_KEY'])
    expect((await visit(name)).tests[0].reason).toContain(`${name} holds a key of baas itself`);

  const note = async (text) => (await send(api, 'PUT', '/knowledge/c.md', { text, was: null })).status;
  for (const text of ['{{secret:CLOUD_KEY}}', '{{sec\x1b[0mret:CLOUD_KEY}}']) expect(await note(text)).toBe(400);
  expect(await note('The word is {{secret:APP_WORD}}.')).toBe(200);
  expect((await visit('CLOUD_KEY')).tests[0].reason).toContain('only if a file in qa/ already names it');
  expect(gate.visits.filter((path) => path !== '/')).toEqual(['/quince']);
});

test('no path leads out of its folder, and bad bodies are refused in words', async () => {
  await using pantry = await startPantry();
  const files = {
    'qa/config.yaml': 'learn: false',
    'notes.md': '1. Visit /',
    'qa/memory/keep.txt': '',
    'keep.yaml': '',
  };
  const { api, project } = await startQaServer(files);
  const { runId } = await run(api, { steps: 'Visit /', url: pantry.url });
  const before = await project.read('');
  const edit = { text: 'Mine.', was: null };
  for (const [method, path, body] of [
    ['GET', `/runs/${runId}/files/..%2Frun.json`],
    ['GET', `/runs/..%2Fruns%2F${runId}`],
    ['GET', '/knowledge/..%2F..%2Fnotes.md'],
    ['PUT', '/knowledge/..%2F..%2Fnotes.md', edit],
    ['PUT', '/knowledge/a%00.md', edit],
    ['DELETE', '/knowledge/..%2F..%2Fnotes.md'],
    ['PUT', '/prompts/..%2F..%2Fnotes', edit],
    ['PUT', '/prompts/actor', { text: ' ', was: null }],
    ['DELETE', '/memory/..%2F..%2Fkeep'],
    ['DELETE', '/memory/keep?product=../..'],
    ['DELETE', '/logins/..%2F..%2F..%2Fnotes.md'],
    ['GET', '/runs?verdict=fine'],
    ['GET', '/runs/%'],
    ['POST', '/runs', { files: ['notes.md'], url: pantry.url }],
    ['POST', '/runs', { ticket: 'notes.md', url: pantry.url }],
    ['POST', '/runs', { steps: '1.\n-', url: pantry.url }],
    ['POST', '/runs', { steps: 'Visit /', ticket: 'A-1' }],
    ['POST', '/runs', '{"steps'],
    ['POST', '/logins', { role: '../x', url: pantry.url, state: { cookies: [], origins: [] } }],
  ]) {
    const reply = await send(api, method, path, body);
    expect([400, 404], `${method} ${path}: ${reply.text}`).toContain(reply.status);
    expect(reply.body.meta.requestUID).toBeDefined();
  }
  const userFiles = (all) => Object.entries(all).filter(([path]) => !path.startsWith('.baas'));
  expect(userFiles(await project.read(''))).toEqual(userFiles(before));
});

test('a saved login is private, must make a difference, and serves only its own origin', async () => {
  await using pantry = await startPantry();
  await using other = await startPantry();
  const server = await startQaServer();
  const { api, project } = server;
  const { value: state } = await new BaasClient(server).run(
    `navigate('${pantry.url}/account'); fill('label=Password', '${password}'); press('Enter'); getStorageState()`,
  );
  const save = (path) => send(api, 'POST', '/logins', { role: 'cook', state, url: pantry.url + path });
  expect((await save('/orders')).body.message).toContain('same controls without the login');
  expect((await save('/account')).status).toBe(201);

  const [path] = Object.keys(await project.read('.baas/logins'));
  if (process.platform !== 'win32') expect((await stat(join(project.dir, path))).mode & 0o777).toBe(0o600);
  expect((await project.read('.baas'))['.baas/.gitignore']).toBe('*\n');
  const cookie = state.cookies[0].value;
  expect((await send(api, 'GET', '/project')).text).not.toContain(cookie);
  const request = { steps: 'Verify "Hello, cook" is shown', login: 'Cook' };
  const record = await run(api, { ...request, url: `${pantry.url}/account` });
  expect(record.verdict).toBe('passed');
  expect(JSON.stringify(record)).not.toContain(cookie);
  await expect(run(api, { ...request, url: other.url })).rejects.toThrow(`was saved at ${pantry.url}, not at`);
});

test('baas serve links to the console, limits its runs, and cancels them with their reports when it stops', async () => {
  await using gate = await serveGate();
  await using project = await makeProject();
  const serve = startBaas(['serve', '--port', '0'], { cwd: project.dir });
  const [, url, apiKey] = await serve.printed(/Console +(\S+)\/console#key=(\S+)/);
  const api = apiOf({ url, apiKey });
  const start = () => send(api, 'POST', '/runs', { steps: 'Visit /held', url: gate.url });
  const replies = await Promise.all([start(), start(), start(), start()]);
  expect(replies.map(({ status }) => status).sort()).toEqual([202, 202, 202, 429]);
  await expect.poll(() => gate.visits, patiently).toContain('/held');

  expect((await serve.stop()).code).toBe(0);
  const records = Object.entries(await project.read('.baas/runs')).filter(([path]) => path.endsWith('run.json'));
  expect(records.map(([, text]) => JSON.parse(text).verdict)).toEqual(['cancelled', 'cancelled', 'cancelled']);
});

test('the scope qa runs tests and reads results, as a tenant of their own', async () => {
  await using site = await serveGate();
  const { api } = await startQaServer(
    { 'qa/config.yaml': 'commandTimeout: 2m\n' },
    { BAAS_ALLOW_HOSTS: new URL(site.url).host },
  );
  const tester = await api.tokenFor('ada', ['qa']);
  const request = { steps: 'Visit /held\nVerify "opened" is shown', url: site.url };
  expect((await tester.call('/api/qa/runs', { ...request, targt: 'a' })).body.message).toContain('targt');
  expect((await tester.call('/api/qa/runs', { files: Array(200_000).fill(1) })).status).toBe(413);

  const { runId } = (await tester.call('/api/qa/runs', request)).body;
  await expect.poll(() => site.visits, patiently).toContain('/held');
  expect((await api.call('/api/async/sessions')).body).toMatchObject([{ tenant: '(qa)' }]);
  site.open();
  await expect
    .poll(async () => (await tester.call(`/api/qa/runs/${runId}`)).body.record?.tests[0].verdict, patiently)
    .toBe('passed');
});

test("a tenant has a share of the runs, and cannot cancel another's", async () => {
  await using site = await serveGate();
  const { api } = await startQaServer({}, { BAAS_ALLOW_HOSTS: new URL(site.url).host });
  const [ada, bea] = await Promise.all(['ada', 'bea'].map((tenant) => api.tokenFor(tenant, ['qa'])));
  const replies = [];
  for (const caller of [ada, ada, ada, bea])
    replies.push(await send(caller, 'POST', '/runs', { steps: 'Visit /held', url: site.url }));
  expect(replies.map(({ status }) => status)).toEqual([202, 202, 429, 202]);
  const cancel = async (caller, at) => (await send(caller, 'POST', `/runs/${replies[at].body.runId}/cancel`)).status;
  expect([await cancel(bea, 0), await cancel(ada, 0), await cancel(api, 1), await cancel(bea, 3)]).toEqual([
    403, 202, 202, 202,
  ]);
});

test('the scope qa has secrets used only on the targets of the config', async () => {
  await using own = await startPantry();
  await using other = await startPantry();
  const files = {
    'qa/config.yaml': `targets: { own: { url: "${own.url}" } }`,
    'qa/knowledge/app.md': 'Sign in with {{secret:PANTRY}}.',
    'qa/tickets/P-1.md': '## Test steps\n1. Visit /account\n2. Type "{{secret:PANTRY}}" into "Password"',
    '.baas/kept.js': "log(getSecret('PANTRY'))",
  };
  const BaasAllowHosts = [own, other].map(({ url }) => new URL(url).host).join();
  const { api } = await startQaServer(files, { PANTRY: password, BAAS_ALLOW_HOSTS: BaasAllowHosts });
  const tester = await api.tokenFor('ada', ['qa']);
  const steps = 'Visit /account\nType "{{secret:PANTRY}}" into "Password"';
  const outcome = (caller, request) => run(caller, request).then(({ tests: [{ code, verdict }] }) => code ?? verdict);
  expect(await outcome(tester, { steps })).toBe('passed');
  expect(await outcome(api, { steps, url: other.url })).toBe('passed');
  for (const request of [
    { steps, url: other.url },
    { steps, target: other.url },
    { steps: `---\ntarget: ${other.url}\n---\n${steps}` },
    { steps: `---\nsetup: log(getSecret('PANTRY'))\n---\nVisit /` },
    { files: ['qa/tickets/P-1.md'], before: other.url },
  ])
    expect(await outcome(tester, request), JSON.stringify(request)).toBe('SECRET_MISSING');
  await expect(run(tester, { steps: 'Run the program ".baas/kept.js"' })).rejects.toThrow('there is no program');
});

test("a token's test reaches no loopback service that is not listed", async () => {
  await using internal = await serveGate();
  const { api } = await startQaServer();
  const record = await run(await api.tokenFor('ada', ['qa']), { steps: 'Visit /', url: internal.url });
  expect(JSON.stringify(record)).toContain('BAAS_ALLOW_HOSTS');
  expect(internal.visits).toEqual([]);
});
