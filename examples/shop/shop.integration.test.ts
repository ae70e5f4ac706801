import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { BaasClient } from '../../sdk/index.ts';
import { startTestServer } from '../../testing/server.ts';
import { readSources } from './build.ts';
import { bugs, harmless, redesigns, regressions, shopPassword, startShop } from './index.ts';
import { testFiles } from './project.ts';
import { applySwitches } from './switches/switch.ts';
import { opening, walks } from './testing/walks.ts';

let server;
let client;
beforeAll(async () => {
  server = await startTestServer();
  client = new BaasClient(server);
});
afterAll(() => server.close());

/** What a user would see after each of the first steps of a test. Toasts are left out, since they go with time. */
async function walk(name, switches = {}, stepCount = walks[name].length) {
  await using shop = await startShop({ ...switches, seed: 1, latencyMs: 0 });
  await using session = await client.createSession({ values: { shop: shop.url }, secrets: { password: shopPassword } });
  await session.run(opening);
  const views = [];
  let view;
  for (const step of walks[name].slice(0, stepCount)) {
    if (step) {
      const acted = await session.run(step);
      const seen = await session.run("waitForSettled(); isElementPresent('main') ? snapshot('selector:main') : ''");
      view = {
        value: acted.value,
        page: seen.value.replace(/ \[ref=\w+\]/g, '').replaceAll(shop.url, ''),
        crashed: [...acted.problems, ...seen.problems].some(
          ({ kind, status }) => kind === 'pageError' || status >= 500,
        ),
      };
    }
    views.push(view);
  }
  return views;
}

test('every test catches a bug, and every bug has a name of its own', () => {
  expect(new Set(bugs.map(({ caughtBy }) => caughtBy.test))).toEqual(new Set(testFiles.keys()));
  expect(new Set(bugs.map(({ name }) => name)).size).toBe(bugs.length);
});

describe.concurrent.each([...testFiles.keys()])('in the test %s', (name) => {
  let sound;
  beforeAll(async () => {
    sound = await walk(name);
    expect(sound.filter((view) => view?.crashed)).toEqual([]);
  });

  test.each(bugs.filter(({ caughtBy }) => caughtBy.test === name))(
    '$name shows at its step and no earlier',
    async (bug) => {
      const { step } = bug.caughtBy;
      const faulty = await walk(name, { bugs: [bug.name] }, step);
      const cause = walks[name].slice(0, step).findLastIndex(Boolean);
      expect(faulty.slice(0, cause)).toEqual(sound.slice(0, cause));
      expect(faulty[step - 1]).not.toEqual(sound[step - 1]);
    },
  );
});

describe.concurrent('a redesign', () => {
  async function assets(switches) {
    await using shop = await startShop(switches);
    const parts = await Promise.all(
      ['app.js', 'app.css'].map(async (file) => (await fetch(`${shop.url}/${file}`)).text()),
    );
    return parts.join('');
  }

  test.each(redesigns)('$name changes the page, and a purchase still goes through', async ({ name, edits }) => {
    expect(edits.filter((edit) => !edit.in.startsWith('web/'))).toEqual([]);
    expect((await assets({ redesigns: [name] })) === (await assets())).toBe(false);
    const confirmation = (await walk('purchase', { redesigns: [name] })).at(-1);
    expect(confirmation.page).toContain('Thank you for your order');
    expect(confirmation.page).toContain('$24.00');
  });
});

test.each([...regressions, ...harmless])('$name fits the source', async (change) => {
  const sources = await readSources();
  expect(applySwitches(sources, [change])).not.toEqual(sources);
});

test('all harmless changes can be on at once', async () => {
  await using shop = await startShop({ harmless: harmless.map(({ name }) => name), latencyMs: 0 });
  expect(await (await fetch(`${shop.url}/api/products`)).json()).toMatchObject({ count: 12 });
});

test('a switch that no longer fits the source, or does not exist, is an error', async () => {
  const change = { name: 'stale', edits: [{ in: 'a.ts', from: 'x + 1', to: 'x' }] };
  const apply = (source) => applySwitches(new Map([['a.ts', source]]), [change]).get('a.ts');
  expect(apply('f(x +\n  1)')).toBe('f(x)');
  expect(() => apply('f(x)')).toThrow('"stale" found 0 places');
  expect(() => apply('f(x + 1, x + 1)')).toThrow('"stale" found 2 places');
  await expect(startShop({ bugs: ['nope'] })).rejects.toThrow('no bug called "nope"');
});
