import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { reply, serveSite } from '../../../testing/site.ts';
import { explore } from '../../index.ts';
import { markdown, projectWith, useAgent } from '../../testing/harness.ts';
import { password, startPantry } from '../../testing/pantry.ts';
import { section, startScriptedModel } from '../../testing/scripted-model.ts';
import { Frontier } from './frontier.ts';

const { client, run } = useAgent();

function walk(project, app, options = {}) {
  const limits = { maxPages: 10, maxTests: 5, maxModelCalls: 50 };
  return explore({ projectDir: project.dir, url: app.url, client: client(), env: {}, ...limits, ...options });
}

test('with no model it lists what is wrong, proposes smoke tests, and neither writes nor leaves the app', async () => {
  const reached = [];
  const note = (request, response) => reached.push(request.url) && response.end();
  await using elsewhere = await serveSite({ '/': note });
  const page = (body) => reply(`<!doctype html><html lang="en"><title>App</title><main>${body}</main>`);
  await using app = await serveSite({
    '/us': page('<h1>About us</h1>'),
    '/': page(`<h1>Home</h1><a href="/say">Say</a> <a href="/gone">Old</a> <a href="${elsewhere.url}/">Partner</a>
      <a href="/get?file=notes">Notes</a> <a href="/us">Us</a> <a href="/bye">Log out</a> <button>Idle</button> <button onclick="this.after('Opened')">More</button>
      <button onclick="fetch('/wipe', { method: 'DELETE' })">Wipe</button>
      <form method="post" action="/wipe"><button>Send</button></form>
      <form><input aria-label="Word" required><button>Find</button></form>
      <form onsubmit="return false"><input aria-label="Any"><button>Search</button><input type="file" aria-label="File"></form>`),
    '/say': page(`<h1>Say "hi" <b>&lt;i></b></h1><img src="/none.png"><script>missing()</script>`),
    '/get': reply('Plain notes', { 'content-type': 'text/plain' }),
    '/wipe': note,
    '/bye': note,
  });
  await using project = await projectWith(
    {},
    { 'qa/tests/explored/the-first-page-opens.md': markdown('Mine', 'Visit /') },
  );
  const { exploration, report } = await walk(project, app);

  expect(reached).toEqual([]);
  expect(exploration.findings.map(({ kind, text, pages }) => `${kind} ${pages} ${text}`).sort()).toEqual([
    expect.stringMatching(/^accessibility \/say .*image-alt/),
    expect.stringMatching(/^dead-control \/ .*"Idle"/),
    'dead-link / /gone: 404',
    expect.stringMatching(/^error \/say .*missing is not defined/),
    'failed-request /say GET /none.png: 404',
  ]);
  expect(exploration.tests[0]).toMatchObject({
    name: 'The first page opens',
    file: 'qa/tests/explored/the-first-page-opens-2.md',
  });
  expect(exploration.tests.slice(1).map(({ name }) => name)).toEqual(['The page "About us" opens']);
  expect(await readFile(report, 'utf8')).toContain('/gone: 404');
  expect(await run(project, { app })).toMatchObject({ verdict: 'passed', modelCalls: 0 });
});

/** A model whose answers for each test are given in order. */
function startAuthor(tests) {
  const prompts = [];
  const instead = ({ name, prompt }) => {
    if (name === 'explorer') return { tests: Object.keys(tests).map((name) => ({ name, login: 'admin', goal: '' })) };
    if (name !== 'author') return undefined;
    prompts.push(prompt);
    const answers = tests[section(prompt, 'Test').split(',')[0]];
    return { bug: null, steps: answers.length > 1 ? answers.shift() : answers[0], done: true };
  };
  return startScriptedModel({ instead }).then((model) => ({ ...model, prompts }));
}

const adding = ['Visit /', 'Type "Oats {{unique}}" into "Name"', 'Click "Add item"'];

test('the tests of a model are tried as it writes them, and only those that can be repeated are proposed', async () => {
  await using pantry = await startPantry();
  await using model = await startAuthor({
    Adding: [
      [...adding, 'Verify "Barley" is shown'],
      ['Reload', 'Verify "Oats {{unique}}" is shown', 'Verify the total is the sum of the prices'],
    ],
    Once: [['Visit /items/0', 'Click "Order"', 'Verify "number 4100" is shown']],
    Nosy: [['Type "{{secret:UNNAMED}}" into "Name"'], []],
  });
  const files = {
    'qa/logins/cook.md': markdown(
      'In',
      'Visit /account',
      'Type "{{secret:PANTRY_PASSWORD}}" into "Password"',
      'Click "Sign in"',
    ),
  };
  await using project = await projectWith({}, files, 'logins: { cook: { test: logins/cook.md } }');
  const env = { ...model.env, PANTRY_PASSWORD: password, UNNAMED: 'not for tests' };
  const { exploration } = await walk(project, pantry, { env, write: true, logins: ['cook'], maxPages: 1 });

  expect(exploration.tests.map(({ name }) => name)).toEqual(['The first page opens for cook', 'Adding']);
  expect(exploration.dropped.map(({ name }) => name)).toEqual(['Once', 'Nosy']);
  expect(section(model.prompts[1], 'What went wrong')).toContain('Barley');
  const written = await project.read('qa');
  expect(written['qa/tests/explored/adding.md']).not.toContain('Barley');
  expect(await run(project)).toMatchObject({ verdict: 'passed', modelCalls: 0 });
  expect(await project.read('qa')).toEqual(written);
  expect((await run(project, { switches: ['loses-item'] })).verdict).toBe('failed');
});

test('without leave to write, a step that writes is refused, and the budget ends the writing', async () => {
  await using pantry = await startPantry();
  await using model = await startAuthor({ Adding: [adding], Other: [adding] });
  await using project = await projectWith({});
  const { exploration } = await walk(project, pantry, { env: model.env, maxPages: 1, maxModelCalls: 4 });
  expect(pantry.requests.filter((request) => !request.startsWith('GET'))).toEqual([]);
  expect(section(model.prompts[1], 'What went wrong')).toContain('it sends a write');
  expect([exploration.modelCalls, exploration.tests.length, exploration.dropped.length]).toEqual([4, 1, 2]);
});

test('what has passed twice is kept when the exploration is stopped', async () => {
  await using pantry = await startPantry();
  await using project = await projectWith({});
  const stop = new AbortController();
  const onProgress = (line) => line.endsWith('has passed twice') && stop.abort();
  await expect(walk(project, pantry, { maxPages: 1, signal: stop.signal, onProgress })).rejects.toThrow();
  expect(Object.keys(await project.read('qa/tests'))).toEqual(['qa/tests/explored/the-first-page-opens.md']);
});

test('a page of a new kind comes before another of a known one', () => {
  const frontier = new Frontier();
  for (const path of ['/items/1', '/items/2', '/items/new', '/items/1', '/help']) frontier.add({ path });
  expect(Array.from({ length: 5 }, () => frontier.next()?.path)).toEqual([
    '/items/1',
    '/help',
    '/items/new',
    '/items/2',
    undefined,
  ]);
});

test('a write is held back also where it is no POST', async () => {
  const reached = [];
  const note = (request, response) => reached.push(request.url) && response.end();
  const sockets = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => sockets.close());
  await once(sockets, 'listening');
  sockets.on('connection', (socket) =>
    socket.on('message', (text) => (`${text}` === 'join' ? socket.send('Live') : reached.push(`${text}`))),
  );
  await using app = await serveSite({
    '/': reply(`<!doctype html><html lang="en"><title>App</title><main><h1></h1>
      <a href="/act?do=deleteItem">1</a> <a href="/act?_wpnonce=5">2</a> <a href="/act?3">Remove</a>
      <a href="/act?4" onclick="return confirm('Sure?')">4</a> <a href="/act?5" data-method="post">5</a>
      <button onclick="socket.send('wipe')">Socket</button> <button onclick="fetch('/act?remove=1')">Fetch</button>
      <button onclick="location = '/act?delete=1'">Go</button> <button onclick="confirm('Sure?') && fetch('/act?6')">Ask</button>
      <button onclick="fetch('/act', { method: 'MKCOL' })">Folder</button> <button onclick="navigator.sendBeacon('/act')">Beacon</button>
      <button onclick="localStorage.seen = 1">Keep</button> <button onclick="worker.postMessage('wipe')">Worker</button></main>
      <script>const socket = new WebSocket('ws://127.0.0.1:${sockets.address().port}');
        const worker = new Worker('/worker.js');
        socket.onopen = () => socket.send('join');
        socket.onmessage = ({ data }) => document.querySelector('h1').append(data);</script>`),
    '/worker.js': reply(
      `const socket = new WebSocket('ws://127.0.0.1:${sockets.address().port}'); onmessage = ({ data }) => socket.send(data)`,
      { 'content-type': 'text/javascript' },
    ),
    '/act': note,
  });
  await using project = await projectWith({});
  const { exploration } = await walk(project, app);
  expect(reached).toEqual([]);
  expect(exploration.findings.filter(({ kind }) => kind !== 'accessibility')).toEqual([]);
  expect(Object.values(await project.read('qa/tests')).join()).toContain('"Live" is shown');
});

test('a link that leads straight back is reported, gets no test, and has none like it followed', async () => {
  const reached = [];
  await using app = await serveSite({
    '/': reply(`<!doctype html><html lang="en"><title>App</title><main><h1>Tasks</h1>
      <a href="/done?id=1">Done</a> <a href="/done?id=2">Done</a></main>`),
    '/done': (request, response) => reached.push(request.url) && response.writeHead(302, { location: '/' }).end(),
  });
  await using project = await projectWith({});
  const { exploration } = await walk(project, app);
  expect(reached).toEqual(['/done?id=1']);
  expect(exploration.warnings).toContainEqual(expect.stringContaining('/done?id=1 led straight back'));
});
