import { chromium } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';
import { findBrowser } from '../browser/install/executable.ts';

const open = usePages();
const echo = (request, response) => response.end(request.headers.cookie ?? 'none');

test('cookies are added, listed and removed in a live session', async () => {
  await using page = await open({ '/echo': echo });
  const sent = (origin) => `(navigate(${origin} + '/echo'), text('body'))`;
  expect(
    await page.value(`addCookies([{ name: 'sid', value: '1', httpOnly: true, sameSite: 'lax' }, { name: 'admin', value: '2', path: '/admin' }]);
      addCookies({ name: 'sid', value: '3', url: otherUrl });
      [${sent('url')}, ${sent('otherUrl')}, getCookies().length, getCookies(url + '/admin/x').map((cookie) => cookie.name),
        clearCookies({ name: 'sid', domain: 'localhost' }), ${sent('otherUrl')}, clearCookies(), getCookies()]`),
  ).toEqual(['sid=1', 'sid=3', 3, ['admin', 'sid'], 1, 'none', 2, []]);
  for (const [cookie, words] of [
    ["{ name: 'a', value: 'b', expires: 1 }", 'it has expired'],
    ["{ name: '__Host-a', value: 'b;' }", 'Chrome refused'],
    ["{ name: 'a', value: 'b', http_only: true }", 'http_only'],
  ])
    expect((await page.failure(`addCookies([${cookie}])`)).message).toContain(words);
});

describe('IndexedDB in a storage state', () => {
  const helpers = `<script>
    const done = (request) => new Promise((resolve, reject) => { request.onsuccess = () => resolve(request.result); request.onerror = reject });
    function create(name, fill) { const opening = indexedDB.open(name, 3); opening.onupgradeneeded = () => fill(opening.result); return done(opening).then(() => true) }
    const storeOf = async (name, store) => (await done(indexedDB.open(name))).transaction(store, 'readwrite').objectStore(store);
    const key = (extractable) => crypto.subtle.generateKey({ name: 'HMAC', hash: 'SHA-256' }, extractable, ['sign']);
  </script>`;
  const inPage = (source) => `evaluateJS(${JSON.stringify(source)})`;

  test('carries schemas and every kind of value, also of an origin that is no longer shown', async () => {
    await using page = await open(helpers);
    const fill = inPage(`const secret = await key(true), loop = { n: NaN }; loop.self = loop;
      await create('auth', (db) => {
        const users = db.createObjectStore('users', { keyPath: 'id', autoIncrement: true });
        users.createIndex('byName', ['last', 'first'], { unique: true });
        for (let i = 0; i < 120; i++) users.add({ first: 'n' + i, last: 'L' });
        const misc = db.createObjectStore('misc');
        misc.put(null, 'null');
        misc.put({ at: new Date(5), bytes: new Uint8Array([1, 2, 255]).subarray(1), map: new Map([[1n, new Set([undefined])]]),
          file: new File(['é'], 'a.txt', { type: 'text/plain' }), loop, secret, v: 'undefined' }, new Date(7));
      })`);
    const { value: storageState, warnings } = await page.run(
      `addInitScript('localStorage.runs = +(localStorage.runs ?? 0) + 1'); ${fill}; navigate(otherUrl); getStorageState()`,
    );
    expect([warnings, storageState.origins[0].localStorage]).toEqual([undefined, []]);
    const read = inPage(`const one = await done((await storeOf('auth', 'misc')).get(new Date(7)));
      [(await indexedDB.databases())[0].version, await done((await storeOf('auth', 'users')).index('byName').get(['L', 'n119'])),
        await done((await storeOf('auth', 'users')).add({})), await done((await storeOf('auth', 'misc')).get('null')) === null,
        +one.at, [...one.bytes], one.map.get(1n).has(undefined), one.file.name, await one.file.text(),
        one.loop.self === one.loop && isNaN(one.loop.n), one.secret.usages, one.v]`);
    const { value } = await page.client.run(`navigate('${page.site.url}'); ${read}`, { storageState });
    expect(value).toEqual([
      3,
      { id: 120, first: 'n119', last: 'L' },
      121,
      true,
      5,
      [2, 255],
      true,
      'a.txt',
      'é',
      true,
      ['sign'],
      'undefined',
    ]);
    expect((await page.value('getStorageState({ indexedDB: false })')).origins).toHaveLength(1);
  });

  test('is the form that Playwright writes and reads', async () => {
    await using page = await open(helpers);
    const browser = await chromium.launch({
      executablePath: (await findBrowser({ executable: process.env.BROWSER_EXECUTABLE, headful: false })).path,
    });
    onTestFinished(() => browser.close());
    const first = await browser.newPage();
    await first.goto(page.site.url);
    await first.evaluate(`{ const one = {};
      create('auth', (db) => db.createObjectStore('s').put({ at: new Date(3), bytes: new Uint8Array([7]), twice: [one, one] }, 1)) }`);
    const read = `storeOf('auth', 's').then((store) => done(store.get(1))).then(({ at, bytes, twice }) => [+at, bytes[0], twice[0] === twice[1]])`;
    const { value } = await page.client.run(`navigate('${page.site.url}'); [${inPage(read)}, getStorageState()]`, {
      storageState: await first.context().storageState({ indexedDB: true }),
    });
    const second = await browser.newPage({ storageState: value[1] });
    await second.goto(page.site.url);
    expect([value[0], await second.evaluate(read)]).toEqual(Array(2).fill([3, 7, true]));
  });

  test('names the databases that it cannot carry, and the rest still starts a session', async () => {
    await using page = await open(helpers);
    const fill = inPage(`const locked = await key(false);
      await create('cache', (db) => db.createObjectStore('s').put(Array(60000).fill(0), 1));
      await create('keys', (db) => db.createObjectStore('s').put(locked, 1));
      await create('login', (db) => db.createObjectStore('s').put('token', 1))`);
    const { value: storageState, warnings } = await page.run(`${fill}; getStorageState()`);
    expect(warnings).toEqual([expect.stringMatching(/"cache".*too large/), expect.stringMatching(/"keys".*export/)]);
    const read = `navigate('${page.site.url}'); ${inPage("await done((await storeOf('login', 's')).get(1))")}`;
    expect((await page.client.run(read, { storageState })).value).toBe('token');

    storageState.origins[0].indexedDB[0].stores[0].records[0].key = {};
    await expect(page.client.run(read, { storageState })).rejects.toMatchObject({
      status: 400,
      message: expect.stringContaining('"login"'),
    });
  });
});
