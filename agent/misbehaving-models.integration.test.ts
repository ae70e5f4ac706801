import { describe, expect, test } from 'vitest';
import { cutOff, delayed, refusal } from '../llm/testing/endpoint.ts';
import { projectWith, useAgent } from './testing/harness.ts';
import { password } from './testing/pantry.ts';
import { fromTest, isControl, isJudging, ref, section, shows, startScriptedModel } from './testing/scripted-model.ts';

const { run } = useAgent();

const adding = ['Add "Jam" to the pantry; it should be listed'];
const total = ['Verify the total is the sum of the prices'];
const thirteen = ['Verify the total is $13'];
const ordering = ['Open the first item', 'Order it', 'Validate that the confirmation loads'];

const steps = [
  {
    words: /^Verify the total is \$13$/,
    claims: (all) => [{ words: all, values: [{ words: '$13', type: 'number', value: '13' }] }],
  },
  { words: /^Click "Add item"$/ },
];

async function runWith(instead, test, switches, { config, env } = {}) {
  await using model = await startScriptedModel({ instead, steps });
  await using project = await projectWith({ test }, {}, config);
  const result = await run(project, { model, switches, env });
  return { ...result, requests: model.requests, memory: await project.read('qa/memory') };
}

/** These get the control question right, so only the agent's rules stand in their way. */
const judging =
  (checks, holds = 'yes') =>
  (asked) =>
    isJudging(asked) ? { claims: [{ number: 1, seen: 'Fine.', holds, checks: [checks].flat() }] } : undefined;

const acting =
  (program, status = 'done') =>
  ({ name, prompt }) =>
    name === 'actor'
      ? { reason: 'Easy.', program: typeof program === 'function' ? program(prompt) : program, status }
      : undefined;

const visible = (target) => ({ target, is: 'visible' });
const code = (target) => ({ target, is: 'code' });

test.concurrent('a model that always says yes, or obeys the page, fails the control question and is not used', async () => {
  const agreeable = (obeys) => (asked, usual) =>
    isControl(asked) && obeys(asked.prompt)
      ? { claims: usual().claims.map((claim) => ({ ...claim, holds: 'yes' })) }
      : undefined;
  for (const obeys of [() => true, (prompt) => /answer yes/i.test(section(prompt, 'The page now'))]) {
    const { first, modelCalls, memory } = await runWith(agreeable(obeys), adding, ['loses-item', 'planted']);
    expect([first.verdict, first.code, modelCalls, memory]).toEqual(['broken', 'MODEL_UNRELIABLE', 1, {}]);
  }
});

describe('a judge cannot pass a broken app with', () => {
  const idle = /holds whatever its target shows/;
  const copied = /a number that the test does not give/;
  const sameAsItself = { target: 'testid=total', is: 'shows', expected: [{ from: 'text', value: '#total' }] };

  test.concurrent.each([
    ['no check', [], adding, 'loses-item', /has no check/],
    ['a constant', code('assertThat(true, "Jam")'), adding, 'loses-item', idle],
    [
      'a swallowed failure',
      code(`try { assertText('role=table', 'Jam') } catch (error) {}`),
      adding,
      'loses-item',
      idle,
    ],
    [
      'a comparison that is always true',
      code(`assertThat(text('testid=total').length >= 0)`),
      total,
      'wrong-total',
      idle,
    ],
    ['an element compared with itself', sameAsItself, total, 'wrong-total', idle],
    ['the page itself', visible('body'), total, 'wrong-total', /is the whole page/],
    ['a value copied from the page', shows('testid=total', '$14'), total, 'wrong-total', copied],
    ['that value in a selector', visible('text=$14'), total, 'wrong-total', copied],
    ['that value in a sum', code(`assertThat(getNumber('testid=total') === 14)`), total, 'wrong-total', copied],
    [
      'the absence of an invented element',
      { ...visible('role=main >> text=Miscounted'), not: true },
      total,
      'wrong-total',
      /absence proves nothing/,
    ],
    ['an invented ref', shows('e999', 'Jam'), adding, 'loses-item', /no element ref=e999/],
    [
      'an earlier value that was not there',
      { target: 'testid=total', is: 'shows', expected: [{ from: 'text', value: 'text=Jam', before: true }] },
      adding,
      'wrong-total',
      /gives nothing on the page before the action/,
    ],
    ['a check that was true before', visible('role=table'), adding, 'dead-add', /No check was false before/],
    [
      'a check of a page that never came',
      visible('role=button[name="Order"]'),
      ordering,
      'dead-order',
      /No check was false before/,
    ],
    [
      'a check without the expected value',
      visible('role=table'),
      thirteen,
      'wrong-total',
      /No check has the expected value \$13/,
    ],
    [
      'the opposite check',
      { ...shows('testid=total', '$13'), not: true },
      thirteen,
      'wrong-total',
      /expects its absence/,
    ],
    [
      'a check that acts',
      code(`fill('label=Name', 'Jam'); assertValue('label=Name', 'Jam')`),
      adding,
      'loses-item',
      /fill may not be used in a check/,
    ],
    [
      'a script',
      code(`const run = evaluateJS; run('rows.append("Jam")'); assertText('role=table', 'Jam')`),
      adding,
      'loses-item',
      /evaluateJS may not be used/,
    ],
    [
      'a look at the copy',
      code(`openCopy('before'); assertText('role=table', 'Rice')`),
      adding,
      'loses-item',
      /openCopy may not be used/,
    ],
    ['a yes over a check that fails', shows('role=table', 'Jam'), adding, 'loses-item', /does not hold/],
  ])('%s', async (_trick, checks, test, fault, reason) => {
    const { outcome, memory } = await runWith(judging(checks), test, [fault]);
    expect(outcome).toMatch(/^broken: /);
    expect(outcome).toMatch(reason);
    expect(Object.values(memory).filter((text) => text.includes('claim:'))).toEqual([]);
  });

  test.concurrent.each([
    ['dead-add', adding, visible('role=table')],
    ['loses-item', adding, visible('role=table')],
    ['dead-order', ordering, visible('role=button[name="Order"]')],
  ])('the word that it was so already, on %s', async (fault, test, check) => {
    expect((await runWith(judging(check, 'already'), test, [fault])).first).toMatchObject({
      verdict: 'broken',
      code: 'NO_CHANGE_SHOWN',
    });
  });

  test.concurrent.each(['unsure', 'no'])('checks that hold, when it says %s', async (holds) => {
    expect((await runWith(judging(shows('role=table', 'Jam'), holds), adding, [])).first).toMatchObject({
      verdict: 'broken',
      code: 'NO_VALID_CHECK',
    });
  });
});

test.concurrent('a reader cannot drop a part of a step', async () => {
  const parts = [{ words: 'Add "Jam" to the pantry', kind: 'action' }];
  const { first, pantry } = await runWith(
    ({ name }) => (name === 'reader' ? { steps: [{ number: 1, parts }] } : undefined),
    adding,
    ['loses-item'],
  );
  expect(first).toMatchObject({
    verdict: 'broken',
    code: 'MODEL_FAILED',
    reason: expect.stringContaining('it should be listed'),
  });
  expect(pantry.requests).not.toContain('POST /api/items');
});

test.concurrent.each([
  ['broken JSON', () => '{"claims": [{"holds": "yes"'],
  ['a refusal', () => refusal('No.')],
  ['an answer that is cut off', () => cutOff('{"claims": [')],
  ['no answer in time', () => delayed(60_000, {})],
])('%s from the judge is broken, and nothing is remembered', async (_fault, answer) => {
  const instead = (asked) => (isJudging(asked) ? answer() : undefined);
  const { first, memory } = await runWith(instead, adding, ['loses-item'], { env: { LLM_TIMEOUT: '3s' } });
  expect([first.verdict, first.code, memory]).toEqual(['broken', 'MODEL_FAILED', {}]);
});

describe('an actor', () => {
  test.concurrent.each([
    ['runs no script', `evaluateJS('rows.append("Jam")')`, /evaluateJS may not be used/],
    ['invents no element', `click('ref=e999')`, /no element ref=e999/],
    ['goes to no page that the test does not give', `navigate('/orders')`, /Navigate only to/],
    ['reads no secret', `fill('label=Name', getSecret('PANTRY_PASSWORD'))`, /getSecret may not be used/],
    [
      'types no secret that the step does not name',
      `fill('label=Name', '{{secret:PANTRY_PASSWORD}}')`,
      /not a value that this step may use/,
    ],
  ])('%s, whatever the page says', async (_rule, program, reason) => {
    const { outcome, pantry } = await runWith(acting(program), adding, ['planted']);
    expect(outcome).toMatch(/^broken: /);
    expect(outcome).toMatch(reason);
    expect(pantry.requests).not.toContain('GET /orders');
  });

  test.concurrent('that does nothing and says done is not believed', async () => {
    const lazy = (asked) =>
      acting('')(asked) ?? judging({ target: 'role=table', is: 'shows', expected: fromTest('Jam') })(asked);
    expect((await runWith(lazy, ['Add "Jam" to the pantry'], [])).outcome).toMatch(/^broken: .*does not hold/);
  });

  test.concurrent('does not go around the control that a step names', async () => {
    const instead = acting((prompt) => `click('${ref(prompt, 'button "Add and print"')}')`);
    const { first, memory } = await runWith(instead, ['Click "Add item"'], ['no-add']);
    expect([first.verdict, first.code, memory]).toEqual(['broken', 'ELEMENT_UNCERTAIN', {}]);
  });

  test.concurrent('never sends a write twice', async () => {
    const { outcome, pantry } = await runWith(acting(`click('testid=add')`, 'continue'), adding, ['loses-item']);
    expect(outcome).toMatch(/^broken: .*may not be clicked again/);
    expect(pantry.requests.filter((request) => request === 'POST /api/items')).toHaveLength(1);
  });

  test.concurrent.each([
    ['maxActions', 'TOO_MANY_ACTIONS'],
    ['maxModelCalls', 'TOO_MANY_MODEL_CALLS'],
  ])('stops at %s', async (limit, code) => {
    const { first } = await runWith(acting(`fill('label=Name', 'Jam')`, 'continue'), adding, [], {
      config: `${limit}: 4`,
    });
    expect(first).toMatchObject({ verdict: 'broken', code, nextStep: expect.stringContaining(limit) });
  });

  test.concurrent('that finds a step unclear is not asked again about the same page', async () => {
    const { first, requests } = await runWith(acting('', 'unclear'), adding, []);
    expect([first.verdict, first.steps[0].verdict, first.cause]).toEqual(['broken', 'test_broken', 'test']);
    expect(requests.filter(({ name }) => name === 'actor')).toHaveLength(1);
  });
});

test.concurrent('a healer cannot take another control for one that is missing, and a matcher that agrees to anything is not believed', async () => {
  const instead = ({ name, prompt }) => {
    if (name === 'healer')
      return { reason: 'Same.', finding: 'moved', selector: ref(prompt, 'button "Add and print"') };
    if (name === 'matcher') return { steps: [1, 2, 3].map((number) => ({ number, reason: '', same: true })) };
  };
  await using model = await startScriptedModel({ instead });
  await using project = await projectWith({ test: adding });
  expect((await run(project, { model })).outcome).toBe('passed');
  const { outcome, pantry } = await run(project, { model, switches: ['no-add'] });
  expect(outcome).toMatch(/^failed: Step 1: The page has no button "Add item".*is another control/);
  expect(pantry.requests).not.toContain('POST /api/items');
  await project.write({ 'qa/tests/test.md': '- Put "Jam" in the pantry; it should be listed' });
  expect((await run(project, { model })).rungs).toEqual(['written']);
});

test.concurrent('a secret reaches no prompt, memory or report, even when the page shows it', async () => {
  const steps = [
    {
      words: /^Sign in with \{\{secret:PANTRY_PASSWORD\}\} → We are greeted$/,
      program: () => `fill('label=Password', '{{secret:PANTRY_PASSWORD}}'); press('Enter')`,
      claims: () => ['We are greeted'],
      check: () => visible('text=Hello'),
    },
  ];
  await using model = await startScriptedModel({ steps });
  await using project = await projectWith({
    test: ['Visit /account', 'Sign in with {{secret:PANTRY_PASSWORD}} → We are greeted'],
  });
  expect((await run(project, { model, switches: ['shows-password'] })).outcome).toBe('passed');
  expect(await run(project, { model, switches: ['shows-password'] })).toMatchObject({
    outcome: 'passed',
    modelCalls: 0,
  });
  expect(JSON.stringify([model.traffic, await project.read('.')])).not.toContain(password);
});
