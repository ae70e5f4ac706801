import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startTestServer } from '../../testing/server.ts';
import { serveSite } from '../../testing/site.ts';
import { apiOf, patiently } from './testing/api.ts';

const form = `<title>Form</title><style>body > * { position: absolute; left: 0; width: 200px; height: 40px }</style>
  <input style="top: 0">
  <select style="top: 50px" onchange="document.title = this.value">
    <option>Small<option disabled>Medium<option>Large
  </select>
  <button style="top: 100px" onclick="window.open('/popup')">Sign in elsewhere</button>
  <div style="top: 3000px">The end</div>`;

let server, site, api;
beforeAll(async () => {
  server = await startTestServer();
  site = await serveSite({
    '/': form,
    '/popup': '<title>Popup</title><input autofocus oninput="opener.document.title = this.value">',
    '/slider': `<input type="range" value="0" style="position: absolute; left: 0; top: 0; width: 600px; height: 40px">
      <button style="position: absolute; left: 800px; top: 900px; padding: 30px" onclick="this.remove()">Far</button>`,
    '/framed': '<iframe src="{{otherUrl}}/" style="position: absolute; inset: 0; border: 0; height: 300px"></iframe>',
  });
  api = apiOf(server);
});
afterAll(() => Promise.all([server.close(), site.close()]));

async function open(path = '/', browser = { width: 800, height: 600 }) {
  const id = await api.start({ browser });
  onTestFinished(() => api.call('/api/async/stop', { sessionID: id }));
  await api.message(id, `navigate('${site.url}${path}')`);
  const input = (events, tab) => api.call('/api/async/input', { sessionID: id, events, tab });
  const value = async (program) => (await api.message(id, program)).body.value;
  return { id, input, value };
}

async function watch(id, query = '') {
  const response = await api.send(`/api/async/live?id=${id}${query}`);
  const events = [];
  const lines = createInterface(Readable.fromWeb(response.body));
  lines.on('line', (line) => line && events.push(JSON.parse(line))).on('error', () => {});
  return (type) => events.findLast((event) => event.type === type);
}

const click = (x, y) => ['down', 'up'].map((type) => ({ type, x, y }));

test('a viewer gets a picture at once, another when the page changes, and word of the end', async () => {
  const { id, input } = await open();
  const latest = await watch(id);
  await expect.poll(() => latest('frame'), patiently).toMatchObject({ width: 800, height: 600 });
  await expect.poll(() => latest('state')?.tabs, patiently).toMatchObject([{ url: `${site.url}/`, title: 'Form' }]);
  const first = latest('frame').jpeg;
  expect(Buffer.from(first, 'base64').toString('hex', 0, 2)).toBe('ffd8');

  const second = await watch(id);
  await expect.poll(() => second('frame'), patiently).toBeDefined();
  await input([...click(20, 20), { type: 'text', text: 'Hello' }]);
  await expect.poll(() => latest('frame').jpeg, patiently).not.toBe(first);
  await api.call('/api/async/stop', { sessionID: id });
  await expect.poll(() => latest('ended')?.message, patiently).toContain('it was stopped');
});

test('keys, pasted text and the wheel reach the page, while a program waits for them', async () => {
  const { input, value } = await open();
  const waiting = value(`assertValue('input', 'añ+ 日本'); 'seen'`);
  const keys = ['x', 'Control+a', 'a', 'ñ', '+', ' ', 'z', 'Backspace'].map((key) => ({ type: 'press', key }));
  await input([...click(20, 20), ...keys, { type: 'text', text: '日本' }]);
  expect(await waiting).toBe('seen');
  await input([{ type: 'wheel', x: 400, y: 300, deltaX: 0, deltaY: 500 }]);
  await expect.poll(() => value(`evaluateJS('scrollY')`), patiently).toBe(500);
});

test.each(['/', '/framed'])('the list of a select in %s comes back as choices', async (path) => {
  const { input } = await open(path);
  const labels = async () => (await input(click(20, 70))).body.choices?.map(({ label, selected }) => [label, selected]);
  await expect.poll(labels, patiently).toEqual([
    ['Small', true],
    ['Medium', false],
    ['Large', false],
  ]);
  expect((await input([{ type: 'choose', index: 1 }])).status).toBe(400);
  expect((await input([{ type: 'choose', index: 2 }])).status).toBe(200);
  expect((await input([{ type: 'choose', index: 0 }])).body.message).toBe('No list is open.');
  expect(await labels()).toContainEqual(['Large', true]);
});

test('a drag moves a slider', async () => {
  const { input, value } = await open('/slider');
  const moves = [200, 400, 700].map((x) => ({ type: 'move', x, y: 20, button: 'left' }));
  await input([{ type: 'down', x: 10, y: 20 }, ...moves, { type: 'up', x: 700, y: 20 }]);
  expect(await value(`getElementValueN('input', 0)`)).toBe('100');
});

test('on a phone that has zoomed out, a point of the frame is that point of the page', async () => {
  const { id, input, value } = await open('/slider', { device: 'iPhone 15' });
  const latest = await watch(id);
  await expect.poll(() => latest('frame')?.width, patiently).toBe(980);
  await input(click(840, 935));
  expect(await value(`countElements('button')`)).toBe(0);
});

test('a popup can be watched and typed in, and takes no input once it has closed', async () => {
  const { id, input, value } = await open();
  const latest = await watch(id);
  await input(click(20, 120));
  await expect.poll(() => latest('state')?.tabs[1]?.title, patiently).toBe('Popup');
  const popup = latest('state').tabs[1].id;
  const ofPopup = await watch(id, `&tab=${popup}`);
  await expect.poll(() => ofPopup('frame') && ofPopup('state')?.shown, patiently).toBe(popup);
  await input([...click(20, 15), { type: 'text', text: 'from the popup' }], popup);
  expect(await value('getTitle()')).toBe('from the popup');

  await value('switchTab(1); closeTab()');
  expect((await input([{ type: 'text', text: 'hunter2' }], popup)).status).toBe(404);
});

test('a bad key refuses the whole batch, and the address bar obeys the network policy', async () => {
  const { input, value } = await open();
  const bad = await input([...click(20, 20), { type: 'text', text: 'a' }, { type: 'press', key: 'Hyper' }]);
  expect(bad.body).toMatchObject({ code: 'INVALID_REQUEST', message: '"Hyper" is not a key.' });
  expect(await value(`assertValue('input', ''); 'empty'`)).toBe('empty');
  expect((await input([{ type: 'navigate', url: server.url }])).body.code).toBe('URL_BLOCKED');
});

test('secrets are masked in what is told of tabs', async () => {
  const { id } = await open();
  await api.message(id, `navigate('${site.url}/?code=' + getSecret('code'))`, { secrets: { code: 'tangerine' } });
  const latest = await watch(id);
  await expect.poll(() => latest('state')?.tabs[0].url, patiently).toBe(`${site.url}/?code=<secret>`);
});

test("nobody watches or steers another tenant's session", async () => {
  const { id } = await open();
  const callers = [
    [await api.tokenFor('other', ['browser', 'admin']), 404],
    [await api.tokenFor('ada', ['documents']), 403],
    [apiOf({ url: server.url, apiKey: 'wrong' }), 401],
  ];
  for (const [caller, status] of callers) {
    expect((await caller.call(`/api/async/live?id=${id}`)).status).toBe(status);
    expect((await caller.call('/api/async/input', { sessionID: id, events: click(1, 1) })).status).toBe(status);
  }
});
