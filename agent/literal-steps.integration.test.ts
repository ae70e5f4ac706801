import { describe, expect, test } from 'vitest';
import { reply, serveSite } from '../testing/site.ts';
import { projectWith, useAgent } from './testing/harness.ts';
import { password, startPantry } from './testing/pantry.ts';

const { run, client } = useAgent();

const adding = [
  'Visit /',
  'Type "Oats {{unique}}" into "Name"',
  'Click "Add item"',
  'Verify "Saved" is shown',
  'Verify "Total $15" is shown',
];

test.concurrent('a literal test needs no model, sees a toast that has gone, and leaves its evidence', async () => {
  await using project = await projectWith({
    add: [...adding, 'Verify "Oats {{unique}}" is shown', 'Verify "Total $1" is not shown'],
  });
  const { outcome, modelCalls, rungs, first, pantry, runId } = await run(project);
  expect(outcome).toBe('passed');
  expect([modelCalls, new Set(rungs)]).toEqual([0, new Set(['literal'])]);
  expect(pantry.items.at(-1).name).toBe(`Oats ${first.values.unique}`);
  expect(first.steps[2]).toMatchObject({
    program: "click('testid=add');",
    network: expect.arrayContaining([expect.objectContaining({ method: 'POST' })]),
  });
  expect(Object.keys(await project.read('.baas'))).toContain(`.baas/runs/${runId}/${first.steps[2].after.screenshot}`);
  expect(await project.read('qa/memory')).toEqual({});
});

test.concurrent.each([
  ['wrong-total', /^failed: Step 5: "Total \$15" is not shown\. The closest text is "Total \$16"\.$/],
  ['dead-add', /^failed: Step 4: /],
  ['no-add', /^failed: Step 3: The page has no "Add item"\. The closest is /],
  ['disabled-add', /^failed: Step 3: The button "Add item" is disabled\.$/],
  ['500', /^failed: Step 3: POST \/api\/items answered 500/],
  ['503', /^broken: Step 3: The app is not available/],
  ['throws', /^failed: Step 3: The page threw an error: .*shelf is undefined/],
  ['banner', /^broken: Step [23]: .*No model/],
])('with %s it ends as %s', async (fault, expected) => {
  await using project = await projectWith({ add: adding });
  expect((await run(project, { switches: [fault] })).outcome).toMatch(expected);
});

test.concurrent.each([
  ['a toast', 'passed', 'Saved', "show('Saved', '')"],
  ['a toast before a redirect', 'passed', 'Saved', "await show('Saved'); location = '/next'"],
  ['a total that is replaced', 'failed', 'Total $36', "show('Total $36', 'Total $40')"],
  ['a success that gives way to an error', 'failed', 'Saved', "show('Saved', 'Something went wrong')"],
  ['a success that gives way to an error in German', 'failed', 'Gespeichert', "show('Gespeichert', 'Das ging schief')"],
  ['work in progress', 'passed', 'Saving…', "show('Saving…', 'Done')"],
  ['an entry that is taken back', 'failed', 'Oats', "show(item.value, '')"],
  ['a page that is still loading', 'failed', 'No orders', "location = '/orders'"],
])('text that flashed as %s has %s', async (_kind, verdict, text, onClick) => {
  const script = `<p id=out></p><script>async function show(...texts) {
    for (const text of texts) { out.textContent = text; await new Promise((resolve) => setTimeout(resolve, 30)); }
  }</script>`;
  await using app = await serveSite({
    '/': `<input id=item aria-label=Name><button onclick="(async () => { ${onClick} })()">Go</button>${script}`,
    '/next': '<h1>Next</h1>',
    '/orders': `<h1>Orders</h1>${script}<script>onload = () => show('No orders', 'A kettle')</script>`,
  });
  await using project = await projectWith({
    flash: ['Type "Oats" into "Name"', 'Click "Go"', `Verify "${text}" is shown`],
  });
  expect((await run(project, { app })).outcome).toMatch(
    verdict === 'passed' ? /^passed/ : /^failed: Step 3: .*not shown/,
  );
});

test.concurrent('errors that are polled, ignored or expected fail nothing', async () => {
  await using project = await projectWith({ add: adding }, {}, 'ignoreErrors: shelf is undefined');
  const { outcome, first } = await run(project, { switches: ['polling', 'throws'] });
  expect(outcome).toBe('passed');
  expect(first.steps.flatMap(({ warnings }) => warnings)).toContain('In the background, GET /api/news answered 500.');
  await project.write({
    'qa/tests/add.md': `- Expect errors: /api/items\n${adding.map((step) => `- ${step}`).join('\n')}`,
  });
  expect((await run(project, { switches: ['500'] })).outcome).toBe('passed');
});

test.concurrent('a step is broken when it needs a model, when several elements fit, or when its check held already', async () => {
  await using project = await projectWith({
    a: ['Do the shopping', 'Visit /'],
    b: ['Click "Remove"'],
    c: ['Click "Add item" → "Pantry" is shown'],
    d: ['Type "{{secret:UNSET}}" into "Name"'],
  });
  const { tests, verdict, pantry } = await run(project);
  expect(tests.map(({ code }) => code)).toEqual([
    'MODEL_MISSING',
    'ELEMENT_UNCERTAIN',
    'NO_CHANGE_SHOWN',
    'SECRET_MISSING',
  ]);
  expect(tests.map(({ reason, nextStep }) => `${reason} ${nextStep}`)).toEqual([
    expect.stringMatching(/needs a model.*OPENAI_TOKEN/),
    expect.stringContaining('More than one element fits "Remove"'),
    expect.stringContaining('was so before the action too'),
    expect.stringContaining('Set the environment variable UNSET'),
  ]);
  expect([verdict, tests[0].stepsNotRun, tests[2].steps[0].verdict]).toEqual(['broken', ['Visit /'], 'test_broken']);
  expect(pantry.requests.filter((request) => !request.startsWith('GET'))).toEqual(['POST /api/items']);
});

test.concurrent('an app that is down is broken, and one that hangs runs out of time', async () => {
  await using project = await projectWith({ slow: ['Visit /hang'] }, {}, 'timeout: 2s');
  expect(await run(project)).toMatchObject({
    verdict: 'failed',
    outcome: 'timeout: The test reached its time limit of 2 s.',
  });
  const app = await startPantry();
  await app.close();
  await project.write({ 'qa/config.yaml': '' });
  expect((await run(project, { app })).outcome).toMatch(/^broken: .*not available/);
});

test.concurrent('a pass after a retry is flaky', async () => {
  await using project = await projectWith({ total: ['Verify "Total $13" is shown'] });
  await using app = await startPantry('wrong-total');
  const onEvent = (event) => event.type === 'stepFinished' && app.on.clear();
  expect((await run(project, { app, retries: 2, onEvent })).first).toMatchObject({
    verdict: 'passed',
    flaky: true,
    earlierAttempts: [{ verdict: 'failed' }],
  });
});

describe('logins', () => {
  const files = {
    'qa/logins/cook.md': '- Visit /account\n- Type "{{secret:PANTRY_PASSWORD}}" into "Password"\n- Press "Enter"',
    'qa/logins/cook.js':
      "navigate(getValue('url') + '/account'); fill('label=Password', getSecret('PANTRY_PASSWORD')); click('text=Sign in');",
    'qa/tests/b-guest.md': '- Login: none\n- Visit /account\n- Verify "Hello, cook" is not shown',
  };
  const tests = { a: ['Click "Account"', 'Verify "Hello, cook" is shown'] };
  const config = (how) => `targets: {app: {url: "http://127.0.0.1:1", login: cook}}\nlogins: {cook: {${how}}}`;

  test.concurrent.each(['test: logins/cook.md', `program: logins/cook.js, check: '"Hello, cook" is shown'`])(
    '%s is reused, renewed and exported',
    async (how) => {
      await using project = await projectWith(tests, files, config(how));
      await using app = await startPantry('shows-password');
      const logins = () => app.requests.filter((request) => request === 'POST /account').length;
      expect((await run(project, { app })).tests.map(({ verdict, reason }) => reason ?? verdict)).toEqual([
        'passed',
        'passed',
      ]);
      expect([(await run(project, { app })).verdict, logins()]).toEqual(['passed', 1]);
      app.sessions.clear();
      const { verdict, first } = await run(project, { app });
      expect([verdict, logins()]).toEqual(['passed', 2]);

      expect(JSON.stringify(await project.read('.baas'))).not.toContain(password);
      expect(first.export.secrets).toEqual(['PANTRY_PASSWORD']);
      await client().run(first.export.program, { ...first.export.browser, secrets: { PANTRY_PASSWORD: password } });
      expect(logins()).toBe(3);
    },
  );

  test.concurrent('a login that fails is broken, and is tried only once', async () => {
    await using project = await projectWith({ ...tests, c: tests.a }, files, config('test: logins/cook.md'));
    const { tests: results, pantry } = await run(project, { env: { PANTRY_PASSWORD: 'not-this-one' } });
    expect(results.map(({ verdict }) => verdict)).toEqual(['broken', 'passed', 'broken']);
    expect(results[2].reason).toBe('Could not log in as cook. The page still asks for a password.');
    expect(pantry.requests.filter((request) => request === 'POST /account')).toHaveLength(1);
  });
});

test.concurrent('a page that is too slow to answer is not accused', async () => {
  await using project = await projectWith({ slow: ['Visit /', 'Click "Next"'] });
  const block = "const request = new XMLHttpRequest(); request.open('GET', '/slow', false); request.send()";
  await using app = await serveSite({
    '/': `<button onclick="${block}">Next</button>`,
    '/slow': reply('', { after: 8_000 }),
  });
  expect((await run(project, { app })).first).toMatchObject({ verdict: 'broken', code: 'PAGE_TOO_SLOW' });
});

test.concurrent('a ticket in a file says which criterion its pass has not checked', async () => {
  const ticket =
    '# T-1 Rice\n## Acceptance criteria\n- "Rice" is shown\n- Tea is sold out\n## Test steps\n- Verify "Rice" is shown';
  await using project = await projectWith({}, { 'qa/tickets/T-1.md': ticket });
  const { first } = await run(project);
  expect(first).toMatchObject({
    verdict: 'passed',
    warnings: [expect.stringMatching(/^Not checked: Tea is sold out/)],
  });
});

test.concurrent('a click after typing gives the app time to take the text in', async () => {
  await using project = await projectWith({
    pay: ['Type "300" into "Amount"', 'Click "Pay"', 'Verify "Paid 300" is shown'],
  });
  await using app = await serveSite({
    '/': `<input aria-label="Amount" onblur="setTimeout(() => window.amount = this.value, 20)">
      <button onclick="out.textContent = 'Paid ' + (window.amount ?? 0)">Pay</button><p id="out"></p>`,
  });
  expect((await run(project, { app })).outcome).toBe('passed');
});

test.concurrent('an app that goes down during a click is not available', async () => {
  await using app = await serveSite({
    '/': `<button onclick="setTimeout(() => location = '/gone', 50)">Next</button>`,
    '/gone': (request) => request.socket.destroy(),
  });
  await using project = await projectWith({ test: ['Click "Next"', 'Verify "Done" is shown'] });
  expect((await run(project, { app })).first).toMatchObject({ verdict: 'broken', code: 'APP_UNAVAILABLE' });
});
