import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { serveSite } from '../testing/site.ts';
import { markdown, projectWith, useAgent } from './testing/harness.ts';
import { startPantry } from './testing/pantry.ts';
import { section, startScriptedModel } from './testing/scripted-model.ts';

const { run, client } = useAgent({ BAAS_PLUGINS: join(import.meta.dirname, 'testing/plugin.mjs') });

const tests = {
  order: [
    'Open the first item',
    'Pick a size if required',
    'Order it',
    'Validate that the confirmation loads',
    'Remember the order number as {{order}}',
    'Go to the orders → They list {{order}}',
  ],
  stock: [
    'Add "Oats {{unique}} {{today+2}}" to the pantry; it should be listed',
    'Verify there is one row more than before',
    'Verify the total is the sum of the prices',
    'Remove "Oats {{unique}} {{today+2}}" → It is gone',
    'Export the stock → stock.csv is downloaded',
    'Hand in the receipt',
    'Verify "It reads: two eggs" is shown',
  ],
};
const receipt = { 'qa/files/receipt.txt': 'two eggs' };

let model;
let firstRun;
let memory;
const remembering = (own = tests) => projectWith(own, { ...receipt, ...memory });
const reasons = ({ tests }) => tests.map(({ verdict, reason }) => reason ?? verdict);

beforeAll(async () => {
  model = await startScriptedModel();
  await using project = await projectWith(tests, receipt);
  firstRun = await run(project, { model });
  memory = await project.read('qa/memory');
});
afterAll(() => model?.close());

test('a first run asks once to read a test, once to act and once to judge', () => {
  expect(reasons(firstRun)).toEqual(['passed', 'passed']);
  // The very first step also pays for the control question.
  expect(firstRun.tests.map(({ steps }) => steps.map(({ modelCalls }) => modelCalls))).toEqual([
    [3, 1, 1, 1, 1, 2],
    [3, 1, 1, 2, 2, 1, 0],
  ]);
  expect(firstRun).toMatchObject({ modelCalls: model.requests.length, models: ['stand-in'] });
  expect(model.requests.filter(({ name, prompt }) => name === 'reader' && prompt.includes('<page>'))).toEqual([]);
});

test('memory holds rules and names, and nothing of the day, the port or the data', () => {
  const { unique, order, 'today+2': date } = { ...firstRun.tests[0].values, ...firstRun.tests[1].values };
  const programs = Object.values(memory)
    .map((text) => text.replace(/^(otherControls|onlyAfter):.*|^ +- \w{10}$/gm, ''))
    .join('\n');
  for (const fleeting of [unique, order, date, '127.0.0.1', 'ref=', 'Rice']) expect(programs).not.toContain(fleeting);
});

test('a rerun on another day, port, folder and stock makes no call and changes no file', async () => {
  await using project = await remembering();
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 40 * 86_400_000, shouldAdvanceTime: true });
  const again = await run(project, { model, switches: ['other-stock'] }).finally(() => vi.useRealTimers());
  expect([reasons(again), again.modelCalls]).toEqual([['passed', 'passed'], 0]);
  expect(again.first.values).toMatchObject({ item: 'Lentils', order: '8800' });
  expect(new Set(again.rungs)).toEqual(new Set(['remembered']));
  expect(await project.read('qa/memory')).toEqual(memory);
});

test.concurrent('a remembered step with another value, in another test, is one message', async () => {
  await using project = await remembering({ other: ['Add "Jo\'s \\"best\\" jam" to the pantry; it should be listed'] });
  const counting = client();
  const createSession = counting.createSession.bind(counting);
  let messages;
  counting.createSession = async (options) => {
    const session = await createSession(options);
    messages = vi.spyOn(session, 'tryRun');
    return session;
  };
  const { outcome, modelCalls, pantry } = await run(project, { client: counting });
  expect([outcome, modelCalls, pantry.items.at(-1).name]).toEqual(['passed', 0, 'Jo\'s "best" jam']);
  // The other one opened the app.
  expect(messages).toHaveBeenCalledTimes(2);
});

test.concurrent('a reworded step costs one call beside the control question, and then none', async () => {
  await using project = await remembering({ other: ['Put an item called "Jam" in the pantry; it should be listed'] });
  expect(await run(project, { model })).toMatchObject({ outcome: 'passed', modelCalls: 2, rungs: ['reworded'] });
  expect(await run(project, { model })).toMatchObject({ outcome: 'passed', modelCalls: 0, rungs: ['remembered'] });
  expect((await run(project, { switches: ['loses-item'] })).outcome).toMatch(/^failed/);
});

test.concurrent('a check that depends on earlier steps serves no other test', async () => {
  await using project = await remembering({ other: tests.order.slice(0, 4) });
  const { outcome, rungs } = await run(project);
  expect([outcome, rungs]).toEqual([
    expect.stringMatching(/^broken: Step 4: .*needs a model/),
    ['remembered', 'remembered', 'remembered', 'written'],
  ]);
});

test.concurrent.each([
  ['dead-order', 'order', 4],
  ['loses-order', 'order', 6],
  ['dead-add', 'stock', 1],
  ['loses-item', 'stock', 1],
  ['500', 'stock', 1],
  ['disabled-add', 'stock', 1],
  ['wrong-total', 'stock', 3],
  ['wrong-row', 'stock', 4],
  ['wrong-file', 'stock', 5],
  ['no-file', 'stock', 5],
])('with no model, a replay catches %s in %s at step %i, and keeps its memory', async (fault, name, step) => {
  await using project = await remembering({ [name]: tests[name] });
  expect((await run(project, { switches: [fault] })).outcome).toMatch(new RegExp(`^failed: Step ${step}: `));
  expect(await project.read('qa/memory')).toEqual(memory);
});

describe('a redesign', () => {
  const stock = { stock: tests.stock.slice(0, 3) };

  test.concurrent.each([
    [
      'renamed-ids',
      'healed',
      0,
      { kind: 'action', oldLocator: 'testid=add', newLocator: 'role=button[name="Add item"]' },
    ],
    ['reworded', 'healed', 2, { kind: 'action', oldLocator: 'testid=add', newLocator: 'testid=put' }],
    ['renamed-total', 'healed', 3, { kind: 'check', oldLocator: 'testid=total' }],
    ['banner', 'healed', 2, { kind: 'popup' }],
    ['new-heading', 'passed', 0, undefined],
  ])('with %s ends %s after %i calls, and the next run is free', async (redesign, verdict, calls, healing) => {
    await using project = await remembering(stock);
    const { outcome, modelCalls, first, pantry } = await run(project, { model, switches: [redesign] });
    expect([outcome, modelCalls]).toEqual([verdict, calls]);
    expect(first.steps.flatMap(({ healings }) => healings)).toMatchObject(healing ? [healing] : []);
    expect(pantry.requests.filter((request) => request === 'POST /api/items')).toHaveLength(1);
    expect(await run(project, { model, switches: [redesign] })).toMatchObject({ outcome: 'passed', modelCalls: 0 });
  });

  test.concurrent('does not hide a bug behind it, and read-only memory keeps no healing', async () => {
    await using project = await remembering(stock);
    const { outcome } = await run(project, {
      model,
      switches: ['reworded', 'renamed-total', 'wrong-total'],
      memory: 'read-only',
    });
    expect(outcome).toMatch(/^failed: Step 3: /);
    expect(await project.read('qa/memory')).toEqual(memory);
  });
});

test.concurrent('a conditional step is worked out again when the page has other controls, and then knows both', async () => {
  await using project = await remembering({ order: tests.order });
  expect(await run(project, { model, switches: ['sizes'] })).toMatchObject({
    outcome: 'passed',
    rungs: expect.arrayContaining(['written']),
  });
  for (const switches of [['sizes'], []])
    expect(await run(project, { model, switches })).toMatchObject({ outcome: 'passed', modelCalls: 0 });
});

test.concurrent('a conditional step that was learned with its control needs no model on a page without', async () => {
  await using project = await projectWith({ order: tests.order.slice(0, 3) });
  expect((await run(project, { model, switches: ['sizes'] })).outcome).toBe('passed');
  expect(await run(project, { model })).toMatchObject({ outcome: 'passed', modelCalls: 0 });
});

test.concurrent('checks that failed on a first run are kept as unproven, and retest the fix for nothing', async () => {
  await using project = await projectWith({ order: tests.order.slice(0, 4) });
  const unproven = async () =>
    Object.values(await project.read('qa/memory')).filter((text) => text.includes('unproven: true'));
  expect((await run(project, { model, switches: ['dead-order'] })).outcome).toMatch(/^failed: Step 4/);
  // The check, and the two actions that no check has borne out.
  expect(await unproven()).toHaveLength(3);
  expect(await run(project, { model })).toMatchObject({ outcome: 'passed', modelCalls: 0 });
  expect(await unproven()).toEqual([]);
});

test.concurrent('a remembered program that goes wrong is dropped, and a damaged file is reported', async () => {
  await using project = await remembering({ order: tests.order.slice(0, 1) });
  const [path, text] = Object.entries(memory).find(([name]) => name.includes('open-the-first'));
  await project.write({
    [path]: text.replace('click(first)', 'evaluateJS(first)'),
    'qa/memory/torn.yaml': 'version: [',
  });
  const { first, warnings } = await run(project);
  expect(first.steps[0]).toMatchObject({
    verdict: 'broken',
    warnings: [expect.stringContaining('evaluateJS may not be used')],
  });
  expect(warnings).toEqual([expect.stringContaining('torn.yaml')]);
  expect(await project.read('qa/memory')).not.toHaveProperty([path]);
});

test.concurrent('an export is a plain program that passes on the app and fails on a bug', async () => {
  await using project = await remembering();
  await using app = await startPantry();
  const exports = (await run(project, { app })).tests.map((result) => result.export);
  for (const { program, browser } of exports) await client().run(program, browser);
  app.on.add('wrong-total');
  await expect(client().run(exports[1].program, { operationTimeout: '1s' })).rejects.toMatchObject({
    code: 'ASSERTION_FAILED',
  });
});

test('the objective is judged once, and what only eyes can tell on every run', async () => {
  const text = `${markdown('looks', 'Verify the heading looks bold')}\nObjective: The pantry is easy to read\n`;
  await using project = await projectWith({}, { 'qa/looks.md': text });
  expect((await run(project, { model })).first).toMatchObject({
    verdict: 'passed',
    objectiveResult: { verdict: 'success', modelCalls: 1 },
  });
  const { first } = await run(project, { model });
  expect(first).toMatchObject({
    verdict: 'passed',
    objectiveResult: { modelCalls: 0 },
    steps: [{ checks: [{ byEye: true, outcome: 'held' }] }],
  });
  expect(model.requests.at(-1).images).toHaveLength(1);
  await project.write({ 'qa/config.yaml': 'models: {plain: {vision: false}}' });
  expect((await run(project, { model })).outcome).toMatch(/^broken: .*the model has no vision/);
});

test.concurrent("prompts have a plugin's command, the user's knowledge and the user's instructions", async () => {
  const steps = [{ words: /^Stock up on "(.*)"$/, program: (_prompt, _all, name) => `stockUp('${name}')` }];
  await using own = await startScriptedModel({ steps });
  await using project = await projectWith(
    { plugin: ['Stock up on "Jam"', 'Verify "Total $15" is shown'] },
    { 'qa/knowledge/policies.md': 'Never order caviar.', 'qa/prompts/actor.md': 'Be brief.\n{{default}}' },
  );
  expect((await run(project, { model: own })).outcome).toBe('passed');
  const { system, prompt } = own.requests.find(({ name }) => name === 'actor');
  expect(system).toMatch(/^Be brief.\nYou carry out.*^stockUp\(name\): Adds an item/ms);
  expect(system).not.toMatch(/evaluateJS|llmClick/);
  expect(section(prompt, 'Notes on the app, by its testers')).toBe('Never order caviar.');
});

test('a field is filled only once the form has been drawn again for the one before it', async () => {
  await using app = await serveSite({
    '/': `<select aria-label="Kind" onchange="drawn = fetch('/form').then(() => { subject.value = '' })">
      <option>Task<option>Bug</select> <input aria-label="Subject" id="subject"> <p id="out"></p>
      <button onclick="drawn.then(() => { out.textContent = 'Filed ' + subject.value })">Create</button>`,
    '/form': (_request, response) => setTimeout(() => response.end(), 700),
  });
  const program = () =>
    "selectOption('label=Kind', 'Bug'); fill('label=Subject', 'Leak'); click('role=button[name=\"Create\"]')";
  await using model = await startScriptedModel({ steps: [{ words: /^File a bug called "Leak"$/, program }] });
  await using project = await projectWith({ bug: ['File a bug called "Leak"', 'Verify "Filed Leak" is shown'] });
  expect((await run(project, { app, model })).outcome).toBe('passed');
  expect(await run(project, { app })).toMatchObject({ verdict: 'passed', modelCalls: 0 });
});
