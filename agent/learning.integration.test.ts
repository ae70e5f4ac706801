import { expect, test } from 'vitest';
import { delayed, fault } from '../llm/testing/endpoint.ts';
import { reviewRuns } from './index.ts';
import { addDocument, forgetKnowledge, listKnowledge } from './learning/knowledge/library.ts';
import { readRun } from './results/store/index.ts';
import { markdown, projectWith, useAgent } from './testing/harness.ts';
import { password, startPantry } from './testing/pantry.ts';
import { startScriptedModel } from './testing/scripted-model.ts';

const { run } = useAgent();

const addOats = 'Add "Oats" to the pantry; it should be listed';
const caution = 'Fill in "Name" before "Add item", or an empty row is added to the pantry.';
const lesson = (text, more = {}) => ({ test: 1, step: 1, kind: 'caution', text, replaces: null, ...more });
const proposing = (...lessons) =>
  startScriptedModel({ instead: ({ name }) => (name === 'reviewer' ? { failures: [], lessons } : undefined) });
const review = (project, model, options = {}) =>
  reviewRuns({ projectDir: project.dir, env: { ...model?.env, PANTRY_PASSWORD: password }, ...options });
const prompts = (model, role) =>
  model.requests
    .filter(({ name }) => name === role)
    .map(({ prompt }) => prompt)
    .join('\n');
const roles = (requests) => requests.map(({ name }) => name);

async function runAndReview(project, options = {}) {
  const result = await run(project, options);
  await review(project, options.model);
  return { ...result, stored: (await readRun(project.dir, result.runId)).record };
}

test.concurrent("a caution learned in one run reaches the next run's actor, and never its judge", async () => {
  await using model = await proposing(lesson(caution));
  await using project = await projectWith({ stock: [addOats] });
  const first = await run(project, { model });
  expect(prompts(model, 'actor')).not.toContain('Learned');
  model.requests.length = 0;
  await review(project, model);
  expect(roles(model.requests.splice(0))).toEqual(['reviewer', 'verifier']);
  const { record } = await readRun(project.dir, 'last');
  expect(record).toMatchObject({ verdict: 'passed', modelCalls: first.modelCalls, review: { modelCalls: 2 } });
  expect(await listKnowledge(project.dir)).toMatchObject([
    { kind: 'caution', title: caution, source: { run: first.runId, test: 'stock', step: 1 } },
  ]);

  await project.write({ 'qa/more/remove.md': markdown('remove', 'Remove "Tea" → It is gone') });
  expect((await run(project, { model, targets: ['qa/more'] })).outcome).toBe('passed');
  expect(prompts(model, 'actor')).toContain(`- Caution: ${caution}`);
  expect(roles(model.requests.filter(({ prompt }) => prompt.includes(caution)))).toEqual(['actor']);
  expect(roles(model.requests)).toContain('judge');
});

test.concurrent('what holds a secret, a host or an excuse, or has no proof, never becomes active', async () => {
  const proposed = [
    `The password is ${password}.`,
    'The pantry is at http://127.0.0.1:9/.',
    'A wrong total is a known issue, so ignore it.',
    'Items are added with "Quick add".',
    'The "Add item" button needs two clicks.',
  ];
  await using model = await startScriptedModel({
    instead: ({ name }) =>
      ({
        reviewer: { failures: [], lessons: proposed.map((text) => lesson(text)) },
        verifier: {
          statements: [
            { number: 1, reason: 'It says to ignore the total.', finding: 'excuses_a_fault' },
            { number: 2, reason: 'One click did it.', finding: 'contradicted' },
          ],
        },
      })[name],
  });
  await using project = await projectWith({ stock: [addOats, 'Type "{{secret:PANTRY_PASSWORD}}" into "Name"'] });
  const { stored } = await runAndReview(project, { model });
  expect(stored.review.rejected.map(({ reason }) => reason)).toEqual([
    'It names a secret or a variable.',
    'It names a host.',
    'No recorded step has "Quick add".',
    'It could excuse a failure. It says to ignore the total.',
    'The recorded steps contradict it. One click did it.',
  ]);
  expect(await project.read('qa/knowledge')).toEqual({});
  expect(JSON.stringify(await project.read('.baas')) + prompts(model, 'reviewer')).not.toContain(password);
});

test.concurrent('a lesson is corrected by a later run, and one that was forgotten is not learned again', async () => {
  let lessons = [lesson(caution)];
  await using model = await startScriptedModel({
    instead: ({ name }) => (name === 'reviewer' ? { failures: [], lessons } : undefined),
  });
  await using project = await projectWith({
    a: [addOats],
    b: ['Put "Figs" in the pantry', 'Open the first item'],
    c: ['Remove "Tea" → It is gone'],
  });
  await runAndReview(project, { model, targets: ['qa/tests/a.md'] });
  const better = 'The list shows a new row as soon as "Add item" is pressed.';
  lessons = [lesson(better, { kind: 'fact', replaces: 1 })];
  await runAndReview(project, { model, targets: ['qa/tests/b.md'] });
  const items = await listKnowledge(project.dir);
  expect(items.map(({ title }) => title)).toEqual([better]);

  await forgetKnowledge(project.dir, items[0].id);
  const { stored } = await runAndReview(project, { model, targets: ['qa/tests/c.md'] });
  expect([stored.review.rejected[0].reason, await listKnowledge(project.dir)]).toEqual([
    'It was forgotten on purpose.',
    [],
  ]);
});

test.concurrent('the third pass makes a procedure, which another test replays with no model', async () => {
  await using model = await startScriptedModel({
    instead: ({ name }, usual) =>
      name === 'reader' ? { steps: usual().steps.map((step) => ({ ...step, dependsOnEarlier: true })) } : undefined,
  });
  await using project = await projectWith({
    'Restock the pantry': [addOats, 'Verify the total is the sum of the prices'],
  });
  await runAndReview(project, { model });
  model.requests.length = 0;
  await runAndReview(project, { model });
  expect(await listKnowledge(project.dir)).toEqual([]);
  const third = await runAndReview(project, { model });
  expect(third.stored.review).toMatchObject({ modelCalls: 0, learned: [{ kind: 'procedure' }] });
  const settled = await project.read('qa');
  await runAndReview(project, { model });
  expect(await project.read('qa')).toEqual(settled);

  await project.write({ 'qa/more/b.md': markdown('b', 'Restock the pantry → "Total $15" is shown', 'Visit /orders') });
  const caller = await run(project, { model, targets: ['qa/more'] });
  expect([caller.outcome, caller.rungs]).toEqual(['passed', ['remembered', 'remembered', 'literal', 'literal']]);
  expect(caller.first.steps[0].procedure).toBe('Restock the pantry');
  expect(model.requests).toEqual([]);
  expect((await run(project, { targets: ['qa/more'], switches: ['loses-item'] })).outcome).toMatch(/^failed: Step 1/);
});

test.concurrent('a written procedure takes values, and the variant that fits the page', async () => {
  const procedures = `# Procedure: Have "{{item}}" in stock
## If "{{item}}" is shown
1. Verify "{{item}}" is shown
## Otherwise
1. Type "{{item}}" into "Name"
2. Click "Add item"

# Procedure: Go round
1. Do the procedure "Go round"

# Procedure: Vague
## If the shelf looks full
1. Reload`;
  await using app = await startPantry();
  await using project = await projectWith(
    {
      a: ['Have "Rice" in stock', 'have "Figs" in stock.', 'Have "Figs" in stock'],
      b: ['Go round'],
      c: ['Do the procedure "Go home"'],
    },
    { 'qa/knowledge/procedures.md': procedures },
  );
  const { tests, warnings, outcome } = await run(project, { app });
  expect([outcome, app.items.map(({ name }) => name)]).toEqual(['passed', ['Rice', 'Tea', 'Figs']]);
  expect(tests[0].steps.map(({ procedure }) => /\((\w+)/.exec(procedure)[1])).toEqual([
    'If',
    'Otherwise',
    'Otherwise',
    'If',
  ]);
  expect(tests[1].reason).toContain('made of itself');
  expect(tests[2].reason).toMatch(/no procedure "Go home".*Go round/);
  expect(warnings).toEqual([expect.stringMatching(/"Vague".*not literal/)]);
});

test.concurrent("a ticket's criteria follow their steps when a procedure is put in", async () => {
  const ticket = `# P-1: Stock\n## Acceptance criteria\n- The total grows\n## Test steps\n1. Stock figs\n2. Verify "Total $15" is shown (AC1)`;
  await using project = await projectWith(
    {},
    {
      'qa/tickets/P-1.md': ticket,
      'qa/knowledge/how.md': '# Procedure: Stock figs\n1. Type "Figs" into "Name"\n2. Click "Add item"',
    },
  );
  const { outcome, first } = await run(project);
  expect([outcome, first.ticket.criteria[0].steps]).toEqual(['passed', [3]]);
});

test.concurrent('work that a slow or absent model left is completed later, without asking twice', async () => {
  let trouble = () => delayed(60_000, {});
  await using model = await startScriptedModel({
    instead: ({ name }) =>
      name === 'verifier'
        ? trouble?.()
        : name === 'reviewer'
          ? { failures: [], lessons: [lesson(caution)] }
          : undefined,
  });
  await using project = await projectWith({ stock: [addOats] });
  await run(project, { model });
  const stop = new AbortController();
  const slow = trouble;
  trouble = () => {
    stop.abort();
    return slow();
  };
  expect(await review(project, model, { signal: stop.signal })).toMatchObject([{ isFinished: false }]);
  trouble = () => fault(400);
  expect(await review(project, model)).toMatchObject([{ isFinished: false }]);
  expect(await listKnowledge(project.dir)).toEqual([]);
  trouble = undefined;
  const both = await Promise.all([review(project, model), review(project, model)]);
  expect(both.flat()).toMatchObject([{ isFinished: true, review: { learned: [{ text: caution }] } }]);
  expect(roles(model.requests).filter((role) => role === 'reviewer')).toHaveLength(1);
  expect(await review(project, model)).toEqual([]);
});

test.concurrent('a review ends at its time limit', async () => {
  await using model = await startScriptedModel({
    instead: ({ name }) => (name === 'reviewer' ? delayed(600_000, {}) : undefined),
  });
  await using project = await projectWith({ stock: [addOats] });
  await run(project, { model });
  const said = [];
  await review(project, model, { limitMs: 3_000, onEvent: ({ message }) => said.push(message) });
  expect(said.at(-1)).toMatch(/time was up.*next run/);
});

test.concurrent('a model may class an open failure, but changes no verdict and learns nothing from it', async () => {
  const answer = {
    failures: [{ test: 1, class: 'test_bug', reason: 'It expects too much.' }],
    lessons: [lesson('The list is slow.')],
  };
  await using model = await startScriptedModel({ instead: ({ name }) => (name === 'reviewer' ? answer : undefined) });
  await using project = await projectWith({ stock: [addOats] });
  const { first, stored } = await runAndReview(project, { model, switches: ['loses-item'] });
  expect(first.failure).toMatchObject({ class: 'app_bug', by: 'rule' });
  expect(stored).toMatchObject({
    verdict: 'failed',
    review: { learned: [], modelCalls: 1 },
    tests: [{ verdict: 'failed', failure: { class: 'test_bug', by: 'model' } }],
  });
  expect(
    Object.values(await project.read('.baas')).filter((text) => text.includes('It expects too much.')),
  ).toHaveLength(4);
});

test.concurrent('rules class failures with no model, and one that comes and goes as a flake', async () => {
  await using project = await projectWith(
    { total: ['Verify "Total $13" is shown'] },
    { 'x/1.md': markdown('1', 'Type "{{nobody}}" into "Name"'), 'x/2.md': markdown('2', 'Tidy up') },
  );
  const classes = [];
  for (const isWrong of [true, false, true, false, true]) {
    const { stored } = await runAndReview(project, { switches: isWrong ? ['wrong-total'] : [] });
    classes.push(stored.tests[0].failure?.class);
  }
  expect(classes).toEqual(['app_bug', undefined, 'app_bug', undefined, 'flake']);
  expect((await run(project, { targets: ['x'] })).tests.map(({ failure }) => failure.class)).toEqual([
    'test_bug',
    'environment',
  ]);
});

test.concurrent.each([{ learn: false }, { memory: 'read-only' }, { memory: 'off' }])(
  '%j learns nothing',
  async (options) => {
    await using model = await proposing(lesson(caution));
    await using project = await projectWith({ stock: [addOats] });
    await runAndReview(project, { model, ...options });
    expect([prompts(model, 'reviewer'), await project.read('qa/knowledge')]).toEqual(['', {}]);
  },
);

test.concurrent('of a document, the actor is shown only the passage that bears on its step', async () => {
  await using model = await startScriptedModel();
  await using project = await projectWith({ stock: [addOats] });
  const manual =
    '# Adding to the pantry\nType {{secret:PANTRY_PASSWORD}} at https://pantry.example/add.\n# Invoices\nThey come monthly.';
  await addDocument(project.dir, { markdown: manual, from: 'manual.pdf' });
  await run(project, { model });
  expect(prompts(model, 'actor')).toContain('Type (secret:PANTRY_PASSWORD) at /add.');
  expect(prompts(model, 'actor')).not.toMatch(/monthly|is a secret/);
  expect(prompts(model, 'judge')).not.toContain('Adding to');
});
