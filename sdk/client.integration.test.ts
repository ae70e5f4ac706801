import { inspect } from 'node:util';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { startTestServer } from '../testing/server.ts';
import { serveSite } from '../testing/site.ts';
import { BaasClient, HttpError, ProgramError, program } from './index.ts';
import { answer, scriptedServer } from './testing/scripted-server.ts';

let server;
let site;
let client;

beforeAll(async () => {
  server = await startTestServer();
  site = await serveSite({
    '/': `<title>Form</title><input id="name"><p id="note">Hello <b>there</b></p>
      <a id="file" download="notes.txt" href="data:text/plain,saved">Download</a>
      <iframe id="outer" src="/outer"></iframe>`,
    '/outer': '<iframe id="inner" src="/inner"></iframe>',
    '/inner': `<button onclick="top.document.title = 'Paid'">Pay</button>`,
  });
  client = new BaasClient(server);
});
afterAll(() => Promise.all([server?.close(), site?.close()]));

async function openForm(options) {
  const session = await client.createSession(options);
  await session.navigate(site.url);
  return session;
}

test('a run takes quoted values, secrets and browser options to the page', async () => {
  const name = `O'Neil "\\n" \${1} 😀`;
  const source = program`navigate(${site.url}); fill('#name', ${name} + getSecret('pin'));
    evaluateJS('[document.querySelector("#name").value, innerWidth]')`;
  const result = await client.run(source, { width: 700, secrets: { pin: '4711' } });

  expect(result.value).toEqual([`${name}4711`, 700]);
});

test('a failed program throws with its place and its output, or is returned by tryRun', async () => {
  const source = program`navigate(${site.url}); takeScreenshot('before')
click('#gone', 'timeout:50ms')`;
  const error = await client.run(source).catch((error) => error);

  expect(error).toBeInstanceOf(ProgramError);
  expect(error).toMatchObject({ code: 'ELEMENT_NOT_FOUND', failure: { line: 2, column: 1, command: 'click' } });
  expect(error.output.screenshots.before).toMatch(/^\/9j\//);
  expect(inspect(error)).not.toContain('/9j/');
  expect((await client.tryRun(source)).failure.code).toBe('ELEMENT_NOT_FOUND');
});

test('refusals are HTTP errors with a code', async () => {
  const stranger = new BaasClient({ url: server.url, apiKey: 'wrong' });
  await expect(stranger.run('1')).rejects.toMatchObject({ status: 401, code: 'UNAUTHORIZED' });
  const keyless = new BaasClient({ url: server.url, apiKey: '' });
  await expect(keyless.run('1')).rejects.toMatchObject({ status: 401, hint: expect.stringContaining('BAAS_API_KEY') });
  await expect(client.run('1', { timeout: 'soon' })).rejects.toMatchObject({ status: 400 });
  await expect(client.request('GET', '/api/nothing')).rejects.toBeInstanceOf(HttpError);
});

test('a session keeps its variables and defaults, and ends with its block', async () => {
  let id;
  {
    await using session = await client.createSession({ values: { a: '1', b: '2' } });
    id = session.id;
    await session.run("let sum = getValue('a') + getValue('b')", { values: { b: '3' } });
    expect((await client.session(id).run('sum')).value).toBe('13');
    expect(await client.check('nope()', { sessionID: id })).toMatchObject([{ code: 'UNKNOWN_FUNCTION' }]);
    expect((await client.sessions()).map(({ ID }) => ID)).toContain(id);
  }
  await expect(client.session(id).run('1')).rejects.toMatchObject({ code: 'SESSION_NOT_FOUND' });
  await client.session(id).close();
});

test('methods take arguments and then options, and give values', async () => {
  await using session = await openForm({ onError: 'continue' });
  await session.click('button', { iframe: ['#outer', '#inner'], timeout: 20_000, strict: true });
  await session.fill('#name', 'timeout:5s');
  await session.waitForNetworkIdle({ timeout: '20s' });

  expect(await session.getTitle()).toBe('Paid');
  expect(await session.getElementValueN('#name', 0)).toBe('timeout:5s');
  expect(await session.isTextPresent('absent')).toBe(false);
  expect(await session.getAttribute('#name', 'title')).toBeNull();
  await expect(session.assertText('#note', 'Bye', { timeout: 0 })).rejects.toMatchObject({ code: 'ASSERTION_FAILED' });
});

test('methods hand over what their commands leave in the reply', async () => {
  await using session = await openForm();
  const start = (bytes) => Buffer.from(bytes).toString('latin1', 0, 4);

  expect(start(await session.takeScreenshot({ format: 'png', viewport: true }))).toBe('\x89PNG');
  expect(start(await session.printPdf())).toBe('%PDF');
  expect(await session.innerHtml('#note')).toBe('Hello <b>there</b>');
  expect(await session.waitFileDownload('50ms')).toBeUndefined();
  await session.click('#file');
  expect(await session.waitFileDownload()).toEqual({ name: 'notes.txt', bytes: Buffer.from('saved') });
});

test('every advertised command has a method, and any can be called by name', async () => {
  await using session = await openForm();
  const commands = await client.commands();

  expect(commands.length).toBeGreaterThan(55);
  expect(commands.filter(({ name }) => typeof session[name] !== 'function')).toEqual([]);
  expect(await session.call('text', ['b'], { timeout: '5s' })).toBe('there');
  await expect(session.call('fly')).rejects.toMatchObject({ code: 'UNKNOWN_FUNCTION' });
  await expect(session.call('log(1); text', ['b'])).rejects.toThrow('not the name of a command');
});

test('calls made together run in the order made', async () => {
  await using session = await openForm();
  await Promise.all([...'abcdefgh'].map((key) => session.sendKeysToElement('#name', key)));
  expect(await session.getElementValueN('#name', 0)).toBe('abcdefgh');
});

test('an abort cancels the running program and one that waits its turn, and the session carries on', async () => {
  await using session = await openForm();
  const controller = new AbortController();
  const { signal } = controller;
  await using marker = await scriptedServer(answer(200, 'Reached'));
  const source = program`let stage = 'waiting'; navigate(${marker.url}); sleep('1h'); stage = 'done'`;
  const calls = [session.run(source, { timeout: '2h', signal }), session.run("stage = 'queued'", { signal })];
  await vi.waitUntil(() => marker.requests.length > 0, { timeout: 60_000 });
  controller.abort();

  expect((await Promise.allSettled(calls)).map(({ reason }) => reason)).toEqual([signal.reason, signal.reason]);
  expect((await session.run('stage')).value).toBe('waiting');
});
