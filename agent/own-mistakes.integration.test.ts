// The agent rules out its own mistake before it accuses the app.
import { expect, test } from 'vitest';
import { serveSite } from '../testing/site.ts';
import { projectWith, useAgent } from './testing/harness.ts';
import {
  isControl,
  isJudging,
  isSecondOpinion,
  ref,
  section,
  shows,
  startScriptedModel,
} from './testing/scripted-model.ts';

const { run } = useAgent();

const site = ({ items = ['Create report', 'Move'], reopen = 'Reopen', onLink = '' } = {}) => ({
  '/': `<h1>Files</h1><button onclick="menu.hidden = false">New</button>
    <ul role="menu" id="menu" hidden>${items.map((item) => `<li role="menuitem" onclick="out.textContent = 'Draft made'">${item}`).join('')}</ul>
    <a href="/old" onclick="${onLink}">Report</a> <p id="out"></p>
    <label>Title <input autofocus></label> <label>Owner <input></label>
    <button onclick="state.innerHTML = '<button>${reopen}</button>'">Close</button><div id="state"></div>`,
  '/old': '<h1>Old report</h1>',
  '/seen': '{}',
});

async function runOn(pages, project, options) {
  await using app = await serveSite(pages);
  return await run(project, { app, ...options });
}

const making = ['Click "New"', 'Take the report entry → A draft is made'];
const clicking = (start) => (prompt) => `click('${ref(prompt, start)}')`;
const misreading = {
  words: /^Take the report entry/,
  program: (prompt) => clicking(prompt.includes('A first try') ? 'menuitem "Create report"' : 'link "Report"')(prompt),
  claims: () => ['A draft is made'],
  check: () => ({ target: 'text=Draft made', is: 'visible' }),
};
const fault = { on: 'action', why: 'It took the link, not the entry of the menu.' };
const tookTheLink = ({ prompt }) => section(prompt, 'What was done').includes('click link "Report"');
const blaming = (asked) => {
  if (isSecondOpinion(asked) && tookTheLink(asked)) return fault;
  if (isJudging(asked) && tookTheLink(asked))
    return { claims: [{ number: 1, seen: 'An old report.', holds: 'no', checks: [] }], fault };
};

test.concurrent('a literal step does not act behind an open menu', async () => {
  await using project = await projectWith({ test: ['Click "New"', 'Click "Report" option'] });
  const { first } = await runOn(site(), project);
  expect(first).toMatchObject({ verdict: 'broken', code: 'BEHIND_OVERLAY', cause: 'action' });
  expect(first.steps[1].after.url).not.toContain('/old');
});

test.concurrent('a wrong click is tried again from a clean start, and only the right one is kept', async () => {
  await using model = await startScriptedModel({ steps: [misreading], instead: blaming });
  await using project = await projectWith({ test: making });
  const { outcome, first } = await runOn(site(), project, { model });
  expect([outcome, first.steps.length, first.warnings]).toEqual([
    'passed',
    2,
    [expect.stringContaining('tried a second time')],
  ]);
  expect(Object.values(await project.read('qa/memory'))).toEqual([expect.stringContaining('Create report')]);
  expect(await runOn(site(), project)).toMatchObject({ outcome: 'passed', modelCalls: 0 });
});

test.concurrent('so is one that only a later step shows up', async () => {
  const steps = [{ ...misreading, claims: () => [] }];
  await using model = await startScriptedModel({ steps, instead: blaming });
  await using project = await projectWith({
    test: ['Click "New"', 'Take the report entry', 'Verify "Draft made" is shown'],
  });
  expect((await runOn(site(), project, { model })).outcome).toBe('passed');
  expect(await runOn(site(), project)).toMatchObject({ outcome: 'passed', modelCalls: 0 });
});

test.concurrent.each([
  ['sent a write', "fetch('/seen', { method: 'POST' }); return false"],
  ['did nothing', 'return false'],
])('a doubted click that %s is broken, not tried again, and not kept', async (_what, onLink) => {
  await using model = await startScriptedModel({ steps: [misreading], instead: blaming });
  await using project = await projectWith({ test: making });
  const { first } = await runOn(site({ onLink }), project, { model });
  expect(first).toMatchObject({ verdict: 'broken', code: 'WRONG_ACTION', cause: 'action' });
  expect(model.requests.filter(({ name }) => name === 'actor')).toHaveLength(1);
  expect(await project.read('qa/memory')).toEqual({});
});

test.concurrent("another test's check that says too much is written again, and each test keeps its own", async () => {
  const check = (prompt) => ({
    target: section(prompt, 'The page now').includes('menuitem "Move"') ? 'role=menuitem[name="Move"]' : 'role=menu',
    is: 'visible',
  });
  const steps = [
    { words: /^Start something/, program: clicking('button "New"'), claims: () => ['The menu opens'], check },
  ];
  await using model = await startScriptedModel({ steps });
  const step = ['Start something → The menu opens'];
  await using project = await projectWith({ open: step, locked: step });
  const [open, locked] = [site(), site({ items: ['Copy'] })];
  const only = (name, more) => ({ targets: [`qa/tests/${name}.md`], ...more });
  expect((await runOn(open, project, only('open', { model }))).outcome).toBe('passed');
  expect((await runOn(locked, project, only('locked'))).first).toMatchObject({
    verdict: 'broken',
    code: 'CHECK_IN_DOUBT',
  });
  expect((await runOn(locked, project, only('locked', { model }))).outcome).toBe('passed');
  expect((await runOn(locked, project, only('locked'))).outcome).toBe('passed');
  expect((await runOn(open, project, only('open'))).outcome).toBe('passed');
});

test.concurrent('a check of wording that the step does not give is healed when that wording changes', async () => {
  const check = (prompt) => ({ target: ref(prompt, 'button "Re'), is: 'visible' });
  const steps = [
    { words: /^Close it/, program: clicking('button "Close"'), claims: () => ['It is marked as closed'], check },
  ];
  await using model = await startScriptedModel({ steps });
  await using project = await projectWith({ test: ['Close it → It is marked as closed'] });
  expect((await runOn(site(), project, { model })).outcome).toBe('passed');
  const reworded = site({ reopen: 'Restore' });
  expect((await runOn(reworded, project)).outcome).toMatch(/^broken: .*The page has no button "Reopen"\./);
  expect((await runOn(reworded, project, { model })).outcome).toBe('healed');
  expect((await runOn(reworded, project)).outcome).toBe('passed');
});

test.concurrent('the focus is checked, also of a field that had it already', async () => {
  const field = (prompt, name) => ref(prompt, `textbox "${name}"`);
  const steps = [
    {
      words: /^Click the (\w+) field/,
      program: (prompt, _all, name) => `click('${field(prompt, name)}')`,
      claims: () => ['It is focused'],
      holds: (prompt) => (section(prompt, 'Step').includes('Title') ? 'already' : 'yes'),
      check: (prompt, _all, name) => ({ target: field(prompt, name), is: 'focused' }),
    },
  ];
  await using model = await startScriptedModel({ steps });
  await using project = await projectWith({
    test: ['Click the Title field → It is focused', 'Click the Owner field → It is focused'],
  });
  expect((await runOn(site(), project, { model })).outcome).toBe('passed');
  expect((await runOn(site(), project)).outcome).toBe('passed');
  const stealing = { '/': site()['/'].replace('Owner <input', 'Owner <input onfocus="setTimeout(() => this.blur())"') };
  expect((await runOn(stealing, project)).outcome).toMatch(/^failed: Step 2: /);
});

test.concurrent('a check that comes before an action is made before it', async () => {
  const parts = [
    { words: 'Verify "Files" is shown', kind: 'unchanged' },
    { words: 'then click "Report"', kind: 'action' },
    { words: '"Old report" is shown', kind: 'change' },
  ];
  await using model = await startScriptedModel({ steps: [{ words: /^Verify/, parts }] });
  await using project = await projectWith({
    test: ['Verify "Files" is shown, then click "Report". "Old report" is shown.'],
  });
  const { outcome, first } = await runOn(site(), project, { model });
  expect([outcome, first.steps.length, first.steps[0].checks.length]).toEqual(['passed', 1, 2]);
  expect((await runOn(site(), project)).outcome).toBe('passed');
  expect((await runOn({ ...site(), '/': '<h1>Oops</h1><a href="/old">Report</a>' }, project)).outcome).toMatch(
    /^failed/,
  );
});

test.concurrent.each([
  ['/old', /^passed/, 0],
  ['/other', /^failed.*Open the old report/s, 1],
])('a step that names where it goes, and ends on %s', async (address, expected, judgements) => {
  const parts = [{ words: 'Open the old report', kind: 'action', goesTo: 'old report' }];
  let asked = 0;
  await using model = await startScriptedModel({
    steps: [
      {
        words: /^Open the old/,
        parts,
        program: clicking('link'),
        holds: () => false,
        check: () => shows('role=heading', 'old report'),
      },
    ],
    instead: (question) => void (isJudging(question) && asked++),
  });
  await using project = await projectWith({ test: ['Open the old report'] });
  const pages = {
    ...site(),
    '/': `<a href="${address}">Old report</a>`,
    '/other': '<h1>Budget</h1><a href="/old">Old report</a>',
  };
  expect([(await runOn(pages, project, { model })).outcome, asked]).toEqual([
    expect.stringMatching(expected),
    judgements,
  ]);
});

test.concurrent('a click that does nothing passes if the judge finds nothing to do, and is remembered so', async () => {
  const check = () => ({ target: 'label=Owner', is: 'empty' });
  await using model = await startScriptedModel({ steps: [{ words: /^Click "Clear"/, check }] });
  await using project = await projectWith({ test: ['Click "Clear"'] });
  const form = (value) => ({ '/': `<label>Owner <input value="${value}"></label><button>Clear</button>` });
  expect((await runOn(form(''), project, { model })).outcome).toBe('passed');
  expect((await runOn(form(''), project)).outcome).toBe('passed');
  expect((await runOn(form('Ann'), project)).outcome).toMatch(/^failed/);
});

test.concurrent('the actor is told of rare commands once it asks for their group', async () => {
  const lists = [];
  await using model = await startScriptedModel({
    steps: [{ words: /^Go to the owner/, program: () => "focus('label=Owner')" }],
    instead: ({ name, system }) => {
      if (name === 'actor' && lists.push(system.includes('\nfocus(')) === 1)
        return { reason: '', program: 'forms', status: 'more' };
    },
  });
  await using project = await projectWith({ test: ['Go to the owner field without a click'] });
  expect([(await runOn(site(), project, { model })).outcome, lists]).toEqual(['passed', [false, true]]);
});

test.concurrent('a generated name in the address loses no step, and two pages share none', async () => {
  const steps = [
    {
      words: /^Save it/,
      program: clicking('button'),
      claims: () => ['It is kept'],
      check: () => shows('role=status', 'kept'),
    },
  ];
  const page = (label) =>
    `<h1>Account</h1><button onclick="out.textContent = 'kept'">${label}</button><p role="status" id="out"></p>`;
  const pages = (name) => ({
    '/': `<a href="/files/${name}">File</a>`,
    [`/files/${name}`]: page('Save'),
    '/accounts/billing': page('Pay'),
    '/accounts/security': page('Lock'),
  });
  const save = 'Save it → It is kept';
  await using model = await startScriptedModel({ steps });
  await using project = await projectWith({
    a: ['Click "File"', save],
    b: ['Visit /accounts/billing', save],
    c: ['Visit /accounts/security', save],
  });
  expect((await runOn(pages('kqzvx'), project, { model })).verdict).toBe('passed');
  expect(Object.keys(await project.read('qa/memory'))).toHaveLength(3);
  expect(await runOn(pages('wmbrt'), project)).toMatchObject({ verdict: 'passed', modelCalls: 0 });
});

test.concurrent('the control question is asked once for a model and a prompt', async () => {
  await using model = await startScriptedModel();
  await using project = await projectWith({ test: ['Open the first item'] });
  const asked = async () => {
    await run(project, { model, memory: 'off' });
    return model.requests.filter(isControl).length;
  };
  expect([await asked(), await asked()]).toEqual([1, 1]);
  await project.write({ 'qa/prompts/judge.md': 'Be strict.' });
  expect(await asked()).toBe(2);
});

test.concurrent.each([
  ['comes', '', 'Draft made', { target: 'text=Draft made', is: 'visible' }],
  ['goes', 'No draft', '', { target: 'text=No draft', is: 'visible', not: true }],
])('a text that %s while the judge is thinking is judged again', async (_how, was, now, check) => {
  let finish;
  const pages = {
    // A stream does not keep a page from counting as settled.
    '/': `<button onclick="new EventSource('/work').onmessage = () => out.textContent = '${now}'">Make</button><p id="out">${was}</p>`,
    '/work': (_request, response) => {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write('\n');
      finish = () => response.write('data: done\n\n');
    },
  };
  let looks = 0;
  const holds = () => ++looks > 1 || (finish() && false);
  const steps = [{ ...misreading, words: /^Make it/, program: clicking('button "Make"'), check: () => check, holds }];
  await using model = await startScriptedModel({ steps });
  await using project = await projectWith({ test: ['Make it → A draft is made'] });
  const { outcome, first } = await runOn(pages, project, { model });
  expect(outcome).toBe('passed');
  expect(first.steps[0].reasons.map(({ text }) => text)).toContain('The page went on changing, so it is judged again.');
});
