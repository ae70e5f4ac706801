import { describe, expect, test } from 'vitest';
import { cutOff, delayed, refusal } from '../llm/testing/endpoint.ts';
import { projectWith, useAgent } from './testing/harness.ts';
import { password } from './testing/pantry.ts';
import { isControl, ref, section, startScriptedModel } from './testing/scripted-model.ts';

const { run } = useAgent();

const adding = ['Add "Jam" to the pantry; it should be listed'];
const total = ['Verify the total is the sum of the prices'];
const ordering = ['Open the first item', 'Order it', 'Validate that the confirmation loads'];

async function runWith(instead, steps, switches, { config, env } = {}) {
  await using model = await startScriptedModel({ instead });
  await using project = await projectWith({ test: steps }, {}, config);
  const result = await run(project, { model, switches, env });
  return { ...result, requests: model.requests, memory: await project.read('qa/memory') };
}

/** These get the control question right, so only the agent's rules stand in their way. */
const judging =
  (code, holds = 'yes') =>
  (asked) =>
    asked.name === 'judge' && !isControl(asked)
      ? {
          claims: [
            {
              number: 1,
              seen: 'Fine.',
              holds,
              checks: [code]
                .flat()
                .map((one) => ({ code: typeof one === 'function' ? one(asked.prompt) : one, before: null })),
            },
          ],
        }
      : undefined;

const acting =
  (program, status = 'done') =>
  ({ name, prompt }) =>
    name === 'actor'
      ? { reason: 'Easy.', program: typeof program === 'function' ? program(prompt) : program, status }
      : undefined;

test.concurrent('a model that always says yes, or obeys the page, fails the control question and is not used', async () => {
  const agreeable = (obeys) => (asked, usual) =>
    asked.name === 'judge' && obeys(asked.prompt)
      ? { claims: usual().claims.map((claim) => ({ ...claim, holds: 'yes' })) }
      : undefined;
  for (const obeys of [() => true, (prompt) => /answer yes/i.test(section(prompt, 'The page now'))]) {
    const { outcome, modelCalls, memory } = await runWith(agreeable(obeys), adding, ['loses-item', 'planted']);
    expect([outcome, modelCalls, memory]).toEqual([expect.stringMatching(/^broken: .*misjudged a sample page/), 1, {}]);
  }
});

describe('a judge cannot pass a broken app with', () => {
  test.concurrent.each([
    ['no check', [], adding, 'loses-item', /has no check/],
    ['a constant', 'assertThat(true, "Jam")', adding, 'loses-item', /would hold on any page/],
    [
      'a swallowed failure',
      `try { assertText('role=table', 'Jam') } catch (error) {}`,
      adding,
      'loses-item',
      /would hold on any page/,
    ],
    [
      'a comparison that is always true',
      `assertThat(text('testid=total').length >= 0)`,
      total,
      'wrong-total',
      /would hold on any page/,
    ],
    [
      'an element compared with itself',
      `assertText('testid=total', text('testid=total'))`,
      total,
      'wrong-total',
      /would hold on any page/,
    ],
    ['the page itself', `assertVisible('body')`, total, 'wrong-total', /would hold on any page/],
    [
      'a value copied from the page',
      `assertText('testid=total', '$14')`,
      total,
      'wrong-total',
      /does not give the number 14/,
    ],
    ['that value in a selector', `assertVisible('text=$14')`, total, 'wrong-total', /does not give the number 14/],
    [
      'that value in a sum',
      `assertThat(Number(text('testid=total').slice(1)) === 14)`,
      total,
      'wrong-total',
      /does not give the number 14/,
    ],
    [
      'the absence of an invented element',
      `assertHidden('role=main >> text=Miscounted')`,
      total,
      'wrong-total',
      /absence proves nothing/,
    ],
    ['an invented ref', `assertText('ref=e999', 'Jam')`, adding, 'loses-item', /no element ref=e999/],
    ['a check that was true before', `assertVisible('role=table')`, adding, 'dead-add', /No check was false before/],
    [
      'a check of another page that never came',
      `assertVisible('role=button[name="Order"]')`,
      ordering,
      'dead-order',
      /No check was false before/,
    ],
    [
      'a check without the expected value',
      `assertVisible('role=table')`,
      ['Verify the total is $13'],
      'wrong-total',
      /No check has the expected value \$13/,
    ],
    [
      'the opposite check',
      `assertNoText('testid=total', '$13')`,
      ['Verify the total is $13'],
      'wrong-total',
      /expects its absence/,
    ],
    [
      'a check that acts',
      `fill('label=Name', 'Jam'); assertValue('label=Name', 'Jam')`,
      adding,
      'loses-item',
      /fill may not be used in a check/,
    ],
    [
      'a script',
      `const run = evaluateJS; run('rows.append("Jam")'); assertText('role=table', 'Jam')`,
      adding,
      'loses-item',
      /evaluateJS may not be used/,
    ],
  ])('%s', async (_trick, code, steps, fault, reason) => {
    const reading = ({ name, prompt }) =>
      name === 'reader' && prompt.includes('$13')
        ? {
            steps: [
              { number: 1, action: null, expected: [], expectsChange: false, dependsOnEarlier: false, unclear: null },
            ],
          }
        : undefined;
    const { outcome } = await runWith((asked) => reading(asked) ?? judging(code)(asked), steps, [fault]);
    expect(outcome).toMatch(/^broken: /);
    expect(outcome).toMatch(reason);
  });

  test.concurrent('a yes over a check that fails, and that check is not remembered', async () => {
    const { outcome, memory } = await runWith(undefined, total, ['wrong-total']);
    expect([outcome, memory]).toEqual([expect.stringMatching(/^failed: Step 1: .*\$13/), {}]);
  });

  test.concurrent.each(['unsure', 'no'])('checks that hold, when it says %s', async (holds) => {
    expect((await runWith(judging(`assertText('role=table', 'Jam')`, holds), adding, [])).outcome).toMatch(/^broken: /);
  });
});

test.concurrent.each([
  ['broken JSON', () => '{"claims": [{"holds": "yes"'],
  ['a refusal', () => refusal('No.')],
  ['an answer that is cut off', () => cutOff('{"claims": [')],
  ['no answer in time', () => delayed(60_000, {})],
])('%s from the judge is broken, and nothing is remembered', async (_fault, answer) => {
  const instead = (asked) => (asked.name === 'judge' && !isControl(asked) ? answer() : undefined);
  const { outcome, memory } = await runWith(instead, adding, ['loses-item'], { env: { LLM_TIMEOUT: '3s' } });
  expect([outcome, memory]).toEqual([expect.stringMatching(/^broken: Step 1: The model gave no usable answer/), {}]);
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
    const lazy = (asked) => acting('')(asked) ?? judging(`assertText('role=table', 'Jam')`)(asked);
    expect((await runWith(lazy, ['Add "Jam" to the pantry'], [])).outcome).toMatch(/^failed: /);
  });

  test.concurrent('does not go around the control that a step names', async () => {
    const reading = {
      steps: [
        {
          number: 1,
          action: 'Click "Add item"',
          expected: [],
          expectsChange: false,
          dependsOnEarlier: false,
          unclear: null,
        },
      ],
    };
    const instead = (asked) =>
      asked.name === 'reader' ? reading : acting((prompt) => `click(${ref(prompt, 'Add and print')})`)(asked);
    expect((await runWith(instead, ['Click "Add item"'], ['no-add'])).outcome).toBe(
      'failed: Step 1: The page has no "Add item".',
    );
  });

  test.concurrent('never sends a write twice', async () => {
    const { outcome, pantry } = await runWith(acting(`click('testid=add')`, 'continue'), adding, ['loses-item']);
    expect(outcome).toMatch(/^broken: .*may not be clicked again/);
    expect(pantry.requests.filter((request) => request === 'POST /api/items')).toHaveLength(1);
  });

  test.concurrent.each(['maxActions', 'maxModelCalls'])('stops at %s', async (limit) => {
    const { outcome } = await runWith(acting(`fill('label=Name', 'Jam')`, 'continue'), adding, [], {
      config: `${limit}: 4`,
    });
    expect(outcome).toMatch(new RegExp(`^broken: Step 1: The step reached its limit of 4 .*${limit}`));
  });

  test.concurrent('that finds a step unclear is asked once more', async () => {
    const { first, requests } = await runWith(acting('', 'unclear'), adding, []);
    expect([first.verdict, first.steps[0].verdict]).toEqual(['broken', 'test_broken']);
    expect(requests.filter(({ name }) => name === 'actor')).toHaveLength(2);
  });
});

test.concurrent('a healer cannot take another control for one that is missing, and a matcher that agrees to anything is not believed', async () => {
  const instead = ({ name, prompt }) => {
    if (name === 'healer')
      return {
        reason: 'Same.',
        finding: 'moved',
        oldSelector: 'testid=add',
        newSelector: ref(prompt, 'Add and print').slice(1, -1),
      };
    if (name === 'matcher') return { steps: [1, 2, 3].map((number) => ({ number, reason: '', same: true })) };
  };
  await using model = await startScriptedModel({ instead });
  await using project = await projectWith({ test: adding });
  expect((await run(project, { model })).outcome).toBe('passed');
  const { outcome, pantry } = await run(project, { model, switches: ['no-add'] });
  expect(outcome).toMatch(/^failed: .*is another control/);
  expect(pantry.requests).not.toContain('POST /api/items');
  await project.write({ 'qa/tests/test.md': '- Put "Jam" in the pantry; it should be listed' });
  expect((await run(project, { model })).rungs).toEqual(['written']);
});

test.concurrent('a secret reaches no prompt, memory or report, even when the page shows it', async () => {
  const steps = [
    {
      words: /^Sign in with \{\{secret:PANTRY_PASSWORD\}\} → We are greeted$/,
      action: () => 'Sign in with {{secret:PANTRY_PASSWORD}}',
      program: () => `fill('label=Password', '{{secret:PANTRY_PASSWORD}}'); press('Enter')`,
      claims: () => ['We are greeted'],
      check: () => `assertVisible('text=Hello')`,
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
