import { existsSync, mkdirSync, readdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../../testing/scratch-folder.ts';
import { startTestServer } from '../../testing/server.ts';
import { reply, serveSite } from '../../testing/site.ts';
import { findBrowser } from '../browser/install/executable.ts';
import { apiOf, patiently, serveGate } from '../http/testing/api.ts';
import { browsersOf, descendantsOf, processInfo, renderersOf } from '../http/testing/processes.ts';
import { spawnServer } from '../http/testing/server-process.ts';

test('a browser that cannot start is a 503, and the server is not ready', async () => {
  await using server = await startTestServer({ BROWSER_EXECUTABLE: process.execPath, LOG_LEVEL: 'silent' });
  const api = apiOf(server);
  expect(await api.call('/api/process', { program: 'getURL()' })).toMatchObject({
    status: 503,
    body: { code: 'UNAVAILABLE' },
  });
  expect((await api.call('/api/async/start', {})).status).toBe(503);
  expect((await api.call('/api/status')).body).toMatchObject({
    ready: false,
    status: { browserStatus: 'unavailable' },
  });
  expect((await api.call('/api/status?ready')).status).toBe(503);
});

test.each([
  { BAAS_BROWSER_MAX_AGE: '3s' },
  ...(process.platform === 'linux' ? [{ BAAS_BROWSER_MAX_MEMORY_MB: '1', BAAS_PAGE_MAX_MEMORY_MB: '2048' }] : []),
])('with %j a browser is recycled, and its sessions go on', async (env) => {
  await using server = await startTestServer({ ...env, BAAS_WARM_CONTEXTS: '0' });
  const api = apiOf(server);
  const id = await api.start();
  await api.message(id, 'evaluateJS("window.kept = 5")');
  await expect.poll(() => api.metric('baas_browsers_recycled_total'), patiently).toBeGreaterThan(0);
  expect(await api.metric('baas_browsers')).toBeGreaterThan(1);
  expect((await api.message(id, 'evaluateJS("window.kept")')).body.value).toBe(5);
  await api.call('/api/async/stop', { sessionID: id });
  await expect.poll(() => api.metric('baas_browsers'), patiently).toBe(1);
});

describe.runIf(process.platform === 'linux')('when processes die', () => {
  test('a browser that did not start is tried again, without a request to prompt it', async () => {
    const { path } = await findBrowser({ executable: process.env.BROWSER_EXECUTABLE, headful: false });
    const folder = scratchFolder({
      [basename(path)]: `#!/bin/sh\n[ -e "$(dirname "$0")/mended" ] && exec "${path}" "$@"`,
    });
    await using server = await startTestServer({
      BROWSER_EXECUTABLE: join(folder, basename(path)),
      LOG_LEVEL: 'silent',
    });
    const browserStatus = async () => (await apiOf(server).call('/api/status')).body.status.browserStatus;
    await expect.poll(browserStatus, patiently).toBe('unavailable');
    writeFileSync(join(folder, 'mended'), '');
    await expect.poll(browserStatus, patiently).toBe('ready');
  });

  test('a server that keeps no warm contexts is ready again after its browser dies', async () => {
    await using server = await spawnServer({ BAAS_WARM_CONTEXTS: '0' });
    const api = apiOf(server);
    const readiness = () => expect.poll(async () => (await api.call('/api/status?ready')).status, patiently);
    await readiness().toBe(200);
    for (const { pid } of browsersOf(server.pid)) process.kill(-pid, 'SIGKILL');
    await expect.poll(() => api.metric('baas_browser_failures_total'), patiently).toBe(1);
    await readiness().toBe(200);
  });

  test('a crashed tab loses one session', async () => {
    await using server = await spawnServer({ BAAS_WARM_CONTEXTS: '0' });
    const api = apiOf(server);
    const doomed = await api.start();
    const renderers = renderersOf(server.pid);
    const spared = await api.start();
    for (const { pid } of renderers) process.kill(pid, 'SIGKILL');
    await expect
      .poll(() => api.message(doomed, '1'), patiently)
      .toMatchObject({ status: 410, body: { code: 'SESSION_LOST' } });
    expect((await api.message(spared, 'evaluateJS("1 + 1")')).body.value).toBe(2);
  });

  test('a dead browser is replaced, and a run is repeated only if no page had arrived', async () => {
    await using server = await spawnServer();
    await using site = await serveGate();
    const api = apiOf(server);
    const id = await api.start();
    const reading = api.call('/api/process', { program: `navigate('${site.url}/held-read'); text('h1')` });
    const acting = api.call('/api/process', {
      program: `navigate('${site.url}/a'); click('h1'); navigate('${site.url}/held-act')`,
    });
    const inSession = api.message(id, `navigate('${site.url}/held-session')`);
    await expect.poll(() => site.visits.length, patiently).toBe(4);

    for (const { pid } of browsersOf(server.pid)) process.kill(-pid, 'SIGKILL');
    expect((await acting).body.result.failure.code).toBe('PAGE_CRASHED');
    expect((await inSession).body.failure.code).toBe('PAGE_CRASHED');
    site.open();
    expect((await reading).body.result).toMatchObject({
      error: null,
      warnings: [expect.stringContaining('attempt 2')],
      value: expect.stringMatching(/opened|held-read/),
    });
    expect(site.visits.filter((path) => path === '/a')).toHaveLength(1);
    expect((await api.message(id, '1')).status).toBe(410);
    expect(await api.metric('baas_browser_failures_total')).toBe(1);
  });

  test('a run is not repeated once its page has run, even if the news of its request was lost', async () => {
    await using server = await spawnServer();
    let posts = 0;
    await using site = await serveSite({
      '/': '<script>fetch("/buy", { method: "POST" }); for (;;);</script>',
      '/buy': (_, response) => response.end(String(++posts)),
    });
    const running = apiOf(server).call('/api/process', { program: `navigate('${site.url}')`, timeout: '2m' });
    await expect.poll(() => posts, patiently).toBe(1);
    for (const { pid } of renderersOf(server.pid)) process.kill(pid, 'SIGKILL');
    expect([(await running).body.result.failure.code, posts]).toEqual(['PAGE_CRASHED', 1]);
  });

  test('a session whose cookies died with the network process is lost at once, and for good', async () => {
    await using server = await spawnServer();
    await using site = await serveSite({ '/': reply('in', { 'set-cookie': 'sid=1' }) });
    const api = apiOf(server);
    const id = await api.start();
    await api.message(id, `navigate('${site.url}')`);
    const [network] = descendantsOf(server.pid).filter(({ command }) => command.includes('NetworkService'));
    process.kill(network.pid, 'SIGKILL');
    await expect.poll(() => existsSync(`/proc/${network.pid}`), { ...patiently, interval: 1 }).toBe(false);
    const lost = { status: 410, body: { message: expect.stringContaining('network process died') } };
    expect(await api.message(id, `navigate('${site.url}')`)).toMatchObject(lost);
    expect((await api.message(await api.start(), `navigate('${site.url}'); text('body')`)).body.value).toBe('in');
    expect(await api.message(id, '1')).toMatchObject(lost);
  });

  test('a frozen browser is blamed, makes the server unready, and is replaced', async () => {
    await using server = await spawnServer();
    await using site = await serveGate();
    const api = apiOf(server);
    const id = await api.start();
    for (const { pid } of browsersOf(server.pid)) process.kill(-pid, 'SIGSTOP');
    const starting = api.start();
    await expect.poll(async () => (await api.call('/api/status?ready')).text, patiently).toContain('not answering');
    expect((await api.message(id, `navigate('${site.url}')`, { timeout: '200ms' })).body.error).toContain(
      'the browser is not answering',
    );
    expect((await api.message(await starting, 'evaluateJS("1 + 1")')).body.value).toBe(2);
    expect(await api.message(id, '1')).toMatchObject({ status: 410, body: { code: 'SESSION_LOST' } });
    expect((await api.call('/api/status?ready')).status).toBe(200);
  });

  test('without a temporary folder the server is not ready and says why, until the folder is back', async () => {
    const scratch = scratchFolder();
    const [folder, real, file, link] = ['tmp', 'real', 'file', 'link'].map((name) => join(scratch, name));
    // In one step, or the server could make the folder anew in between.
    const leadTo = (target) => {
      symlinkSync(target, link);
      renameSync(link, folder);
    };
    mkdirSync(real);
    writeFileSync(file, '', { mode: 0o400 });
    leadTo(real);
    await using server = await spawnServer({ TMPDIR: folder });
    const api = apiOf(server);
    const readiness = () => expect.poll(async () => (await api.call('/api/status?ready')).text, patiently);
    await readiness().toContain('"ready":true');
    leadTo(file);
    expect(await api.call('/api/render-markdown', { markdown: '# a', outputFormat: 'html' })).toMatchObject({
      status: 503,
      body: { message: expect.stringContaining('temporary folder'), hint: expect.stringContaining('TMPDIR') },
    });
    await readiness().toContain('temporary folder');
    leadTo(real);
    await readiness().toContain('"ready":true');
  });

  test('SIGTERM lets a running program finish, refuses new ones, and leaves nothing behind', async () => {
    const folder = scratchFolder();
    await using server = await spawnServer({ TMPDIR: folder, LOG_LEVEL: 'debug' });
    await using site = await serveGate();
    const api = apiOf(server);
    const running = api.call('/api/process', {
      program: `navigate('${site.url}/held'); log(getSecret('pin')); text('h1')`,
      secrets: { pin: 'quince-4410' },
    });
    await expect.poll(() => site.visits, patiently).toEqual(['/held']);
    const children = descendantsOf(server.pid);

    const exited = server.kill('SIGTERM');
    await expect.poll(async () => (await api.call('/api/status?ready')).status, patiently).toBe(503);
    expect((await api.call('/api/process', { program: '1' })).status).toBe(503);
    site.open();
    const { result, meta } = (await running).body;
    expect([result.value, await exited]).toEqual(['opened', 0]);
    await expect.poll(() => children.filter(({ pid }) => processInfo(pid)), patiently).toEqual([]);
    expect(readdirSync(folder)).toEqual([]);

    const entries = server
      .log()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(entries).toContainEqual(
      expect.objectContaining({ requestUID: meta.requestUID, route: '/api/process', status: 200 }),
    );
    expect(server.log()).not.toMatch(new RegExp(`quince|${server.apiKey}`));
  });

  test('a program that outlasts the drain still gets an answer', async () => {
    await using server = await spawnServer({ BAAS_DRAIN_TIMEOUT: '100ms' });
    await using site = await serveGate();
    const running = apiOf(server).call('/api/process', { program: `navigate('${site.url}/held')` });
    await expect.poll(() => site.visits, patiently).toEqual(['/held']);
    expect(await server.kill('SIGTERM')).toBe(0);
    expect((await running).body.result.failure).toMatchObject({ code: 'CANCELLED' });
  });

  test('after SIGKILL Chrome exits, and the next server clears its folders', async () => {
    const folder = scratchFolder();
    await using killed = await spawnServer({ TMPDIR: folder });
    await using living = await spawnServer({ TMPDIR: folder });
    await Promise.all([apiOf(killed).start(), apiOf(living).start()]);
    const children = descendantsOf(killed.pid);
    const foldersOf = ({ pid }) => readdirSync(folder).filter((name) => name.includes(`-${pid}-`));
    await killed.kill('SIGKILL');
    await expect.poll(() => children.filter(({ pid }) => processInfo(pid)), patiently).toEqual([]);
    expect(foldersOf(killed)).toHaveLength(1);

    await using _next = await spawnServer({ TMPDIR: folder });
    await expect.poll(() => foldersOf(killed), patiently).toEqual([]);
    expect(foldersOf(living)).toHaveLength(1);
  });
});
