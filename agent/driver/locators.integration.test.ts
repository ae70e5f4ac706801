import { expect, test } from 'vitest';
import { serveSite } from '../../testing/site.ts';
import { projectWith, useAgent } from '../testing/harness.ts';
import { ref, shows, startScriptedModel } from '../testing/scripted-model.ts';

const { run } = useAgent();

const basket = ({ product, colour, count, heading = 'Your basket' }) => `
  <a href="/">Basket ${count}</a><h1>${heading}</h1>
  <ul><li><a href="/">${product}</a> <p>${colour}</p> <button onclick="alert('Gift-wrapped')">Wrap</button></li></ul>
  <ol><li>Wishlist <a href="/">Kite</a> <button>Wrap</button></li></ol>`;

const steps = [
  {
    words: /^Wrap "(.*)" (?:for \S+ )?and reopen the basket → It is listed$/,
    program: (prompt) => `click('${ref(prompt, 'button "Wrap"')}'); click('${ref(prompt, 'link "Basket')}')`,
    claims: () => ['It is listed'],
    check: (prompt, _all, name) => [
      { is: 'appeared', expected: [{ from: 'app', value: 'Gift-wrapped' }] },
      shows(ref(prompt, `link "${name}"`), name),
    ],
  },
  {
    words: /^Verify we are in the basket$/,
    claims: (all) => [all],
    check: (prompt) => ({ target: ref(prompt, 'heading'), is: 'visible' }),
  },
];

test.concurrent("refs are remembered by the step's value and by an element's own words, not by today's row, count or tag", async () => {
  await using model = await startScriptedModel({ steps });
  await using project = await projectWith({
    wrap: ['Wrap "{{product}}" for $6.00 and reopen the basket → It is listed', 'Verify we are in the basket'],
  });
  const runOn = async (page, options) => {
    await using app = await serveSite({ '/': basket(page) });
    return await run(project, { app, variables: { product: page.product }, ...options });
  };
  expect((await runOn({ product: 'Daypack', colour: 'Ochre', count: 0 }, { model })).outcome).toBe('passed');
  expect((await runOn({ product: 'Tent', colour: 'Moss', count: 4 })).outcome).toBe('passed');
  expect((await runOn({ product: 'Tent', colour: 'Moss', count: 4, heading: 'Server error' })).outcome).toMatch(
    /^failed: Step 2/,
  );
});

test.concurrent('literal steps reach into frames and new tabs, and do not take a loading text for the page', async () => {
  await using app = await serveSite({
    '/': `<p id="state">Nothing here</p><iframe src="/frame"></iframe><script>setTimeout(() => state.textContent = 'Loaded', 60)</script>`,
    '/frame': `<label>Size <select onchange="said.textContent = 'Chose ' + value"><option>S<option>L</select></label><p id="said"></p>
      <a href="/help" target="_blank">Help</a>`,
    '/help': '<h1>How it works</h1>',
  });
  await using project = await projectWith({
    a: ['Select "L" in "Size" → "Chose L" is shown', 'Click "Help"', 'Verify "How it works" is shown'],
    b: ['Select "L" in "Size"', 'Verify "Chose L" is not shown'],
    c: ['Visit /', 'Verify "Nothing here" is shown'],
  });
  const { tests } = await run(project, { app });
  expect(tests.map(({ verdict, reason }) => reason ?? verdict)).toEqual([
    'passed',
    expect.stringMatching(/^Step 2: "Chose L" is shown/),
    expect.stringMatching(/^Step 2: "Nothing here" is not shown/),
  ]);
});

test.concurrent('a check of a cell follows its column when the columns change places', async () => {
  const table = (order, stock) => {
    const row = (tag, cells) => `<tr>${order.map((at) => `<${tag}>${cells[at]}`).join('')}`;
    return `<h1>Stock</h1><table>${row('th', ['Name', 'Left', 'Sold'])}${row('td', ['Lamp', 1, 2])}${row('td', ['Tent', ...stock])}</table>`;
  };
  const words = /^Verify that the Tent has 7 left$/;
  const check = (prompt) => shows(ref(prompt, 'cell "7"'), '7');
  await using model = await startScriptedModel({ steps: [{ words, claims: (all) => [all], check }] });
  await using project = await projectWith({ stock: ['Verify that the Tent has 7 left'] });
  const runOn = async (order, stock, options) => {
    await using app = await serveSite({ '/': table(order, stock) });
    return (await run(project, { app, ...options })).outcome;
  };
  expect(await runOn([0, 1, 2], [7, 3], { model })).toBe('passed');
  expect([await runOn([0, 2, 1], [7, 3]), await runOn([0, 2, 1], [3, 7])]).toEqual([
    'passed',
    'failed: Step 1: Expected: Verify that the Tent has 7 left. In place of "7", the page has "3".',
  ]);
});
