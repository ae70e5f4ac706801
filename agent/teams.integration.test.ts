// Several users, programs, mail, devices and looks, in a real browser.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { acceptRun, mergeShards, readRun } from './index.ts';
import { authenticatorKey, startClub } from './testing/club.ts';
import { freePort } from './testing/free-port.ts';
import { markdown, projectWith, useAgent } from './testing/harness.ts';
import { ref, startScriptedModel } from './testing/scripted-model.ts';

const agent = useAgent();

const adminLogin = markdown(
  'Admin',
  'Visit /login',
  'Type the one-time code for {{secret:KEY}} into "Code"',
  'Click "Sign in"',
);

/** A club, and a project with these tests whose target it is. */
async function setUp(tests, files = {}, target = '') {
  const port = await freePort();
  const app = await startClub(port);
  const config = `targets:\n  club: { url: "${app.url}", mail: { port: ${port}, timeout: 1s }, ${target} }
logins:\n  admin: { test: logins/admin.md }`;
  const project = await projectWith(tests, { 'qa/logins/admin.md': adminLogin, ...files }, config);
  return {
    app,
    project,
    run: (options) => agent.run(project, { app, env: { KEY: authenticatorKey }, learn: false, ...options }),
    [Symbol.asyncDispose]: () => Promise.all([app.close(), project[Symbol.asyncDispose]()]),
  };
}

const outcomes = ({ tests }) => tests.map(({ verdict, reason }) => [verdict, reason].filter(Boolean).join(': '));

describe.concurrent('users and mail', () => {
  test('an admin invites a user, who joins from the email on a phone and posts what the admin then sees', async () => {
    await using club = await setUp({
      Invite: [
        '**As admin:** Visit /invite',
        'Type "{{email}}" into "Address"',
        'Click "Send" → An email with the subject "You’re invited" arrives',
        'Verify the email is from "club@example.com"',
        'Verify the email has an attachment "rules.txt"',
        'Verify no other email arrives',
        'Click "Board"',
        'As newcomer on iPhone 15: Follow the link in the email',
        'Type the code from the email into "Code"',
        'Click "Join" → "Welcome" is shown',
        'Click "Board"',
        'Type "hi {{unique}}" into "Message"',
        'Click "Post" → As newcomer: "member says hi {{unique}}" is shown',
        'As admin: Reload → "member says hi {{unique}}" is shown',
        'Visit / → "Hello, admin" is shown',
      ],
    });
    const { outcome, first, runId } = await club.run();
    expect(outcome).toBe('passed');
    expect(first.steps.at(-3)).toMatchObject({ screen: 'newcomer, not logged in, on iPhone 15' });
    expect(first.steps.at(-1)).toMatchObject({ screen: 'admin', text: 'As admin: Visit / → "Hello, admin" is shown' });
    expect(first.steps[3].mail).toMatchObject({
      to: [first.values.email],
      text: expect.stringContaining('or join us.'),
    });
    const report = await readFile(join(club.project.dir, '.baas/runs', runId, 'report.html'), 'utf8');
    expect(report).toContain('The screen of newcomer, not logged in, on iPhone 15');

    expect((await club.run()).outcome).toBe('passed');
    club.app.on.add('no-mail');
    expect((await club.run()).first).toMatchObject({ verdict: 'failed', code: 'MAIL_MISSING' });
  });

  test('each check of a message can fail', async () => {
    const invite = ['Visit /invite', 'Type "{{email}}" into "Address"', 'Click "Send"'];
    await using club = await setUp({
      A: [...invite, 'Verify the email contains "Your code was"'],
      B: [...invite, 'Verify no email is sent to {{email}}'],
      C: [...invite, 'Wait for an email with the subject "Receipt"'],
      D: [...invite, 'Follow "Unsubscribe" in the email'],
    });
    expect(outcomes(await club.run())).toEqual([
      'failed: Step 4: The email does not contain "Your code was".',
      'failed: Step 4: An email came: "You’re invited".',
      expect.stringMatching(/^failed: Step 4: No such email to qa\.\w+@example\.com .* What did: "You’re invited"/),
      'failed: Step 4: The email has no link "Unsubscribe". It has: "join us", "Club".',
    ]);
  });

  test("a step that names nobody is for the test's own browser, and a misspelt login is refused", async () => {
    await using club = await setUp({
      Own: ['Visit /', 'As admin: Verify "Hello, admin" is shown', 'Verify "Hello, visitor" is shown'],
    });
    expect((await club.run()).outcome).toBe('passed');
    await club.project.write({ 'qa/tests/Own.md': '- As amdin: Verify "Hello" is not shown' });
    await expect(club.run()).rejects.toThrow('There is no login "amdin". Did you mean admin?');
  });

  test('a failed login shows its own steps and picture', async () => {
    const login = markdown('Admin', 'Visit /login', 'Type "1" into "Code"', 'Click "Sign in" → "Signed in" is shown');
    await using club = await setUp({ A: ['As admin: Reload'] }, { 'qa/logins/admin.md': login });
    const { first } = await club.run();
    expect(first).toMatchObject({ code: 'LOGIN_FAILED', steps: [] });
    expect(first.loginSteps.map(({ verdict }) => verdict)).toEqual(['success', 'success', 'failed']);
    expect(first.loginSteps[2].after.screenshot).toMatch(/^files\//);
  });
});

describe.concurrent('programs', () => {
  const api = "getValue('url') + '/api/posts'";
  const files = {
    'qa/programs/seed.js': `request(${api}, { method: 'POST', json: { text: 'seed ' + getValue('unique') } });\nremember('word', 'seed');`,
    'qa/programs/count.js': `const posts = JSON.parse(request(${api}).body);\nassertThat(posts.includes('visitor says ' + getValue('unique')), 'The post is not stored');`,
    'qa/programs/typo.js': 'const posts = null;\nposts.length;',
  };
  const post = ['Type "{{unique}}" into "Message"', 'Click "Post"'];

  test('they seed and check through the API, and only a failed assertion accuses the app', async () => {
    await using club = await setUp(
      {
        A: [
          'Run "programs/seed.js"',
          'Visit /board → "{{word}} {{unique}}" is shown',
          ...post,
          'Run programs/count.js',
        ],
        B: ['Run "programs/typo.js"'],
      },
      { ...files, 'qa/tests/C.md': `---\nteardown: programs/count.js\n---\n${markdown('C', 'Visit /board', ...post)}` },
    );
    const good = await club.run();
    expect(outcomes(good)).toEqual([
      'passed',
      expect.stringMatching(/^broken: .*typo\.js stopped: .*\(line 2\)/),
      'passed',
    ]);
    club.app.on.add('loses-post');
    expect(outcomes(await club.run({ memory: 'off' }))).toEqual([
      expect.stringMatching(/^failed: Step 5: programs\/count\.js: .*The post is not stored/),
      expect.stringMatching(/^broken/),
      expect.stringMatching(/^failed: The teardown programs\/count\.js failed: .*The post is not stored/),
    ]);
    const { program, browser } = good.first.export;
    await expect(agent.client().run(program, browser)).rejects.toThrow('The post is not stored');
  });

  test('one that is missing is refused before anything runs', async () => {
    await using club = await setUp({ A: ['Run "../../elsewhere.js"', 'Reload'] });
    await expect(club.run({ targets: ['qa/tests'] })).rejects.toThrow('there is no program ../../elsewhere.js');
  });
});

describe.concurrent('devices', () => {
  test('a test runs on each device, unless it names its own', async () => {
    await using club = await setUp(
      { A: ['Visit / → "Mouse" is shown'] },
      {
        'qa/tests/B.md':
          '# B\n- **Device:** pixel 7\n- **Login:** admin\n1. Verify "Touch at 412" is shown\n2. Verify "Hello, admin" is shown',
      },
    );
    const { tests } = await club.run({ devices: ['desktop', 'iPhone SE', '500x700'] });
    expect(tests.map(({ name, verdict, device }) => [name, verdict, device])).toEqual([
      ['A', 'passed', undefined],
      ['A on iPhone SE', 'failed', 'iPhone SE'],
      ['A on 500x700', 'passed', '500x700'],
      ['B', 'passed', 'Pixel 7'],
    ]);
    await expect(club.run({ devices: ['Nokia'] })).rejects.toThrow('There is no device "Nokia"');
  });

  const steps = [
    {
      words: /^Go to the board$/,
      program: (prompt) =>
        `${prompt.includes('"More"') ? `click('${ref(prompt, 'button "More"')}');` : ''} click('role=link[name="Board"]')`,
    },
  ];
  const tests = { A: ['Visit /', 'Go to the board', 'Verify "The board" is shown'] };

  test('what a wide screen has learned finds its link in the menu of a phone, with no model', async () => {
    await using model = await startScriptedModel({ steps });
    await using club = await setUp(tests);
    expect((await club.run({ model })).outcome).toBe('passed');
    const memory = await club.project.read('qa/memory');
    const { outcome, first } = await club.run({ devices: ['iPhone 15'] });
    expect(outcome).toBe('passed');
    expect(first.steps[1].program).toMatch(/^click\(.*\nclick\('role=link/);
    expect(await club.project.read('qa/memory')).toEqual(memory);
  });

  test('a menu that only a model can find is learned for phones alone', async () => {
    await using model = await startScriptedModel({ steps });
    await using club = await setUp(tests);
    club.app.on.add('bare-menu');
    const devices = ['desktop', 'iPhone 15'];
    expect(outcomes(await club.run({ model, devices }))).toEqual(['passed', 'passed']);
    expect(outcomes(await club.run({ devices }))).toEqual(['passed', 'passed']);
    expect(Object.keys(await club.project.read('qa/memory'))).toHaveLength(2);
  });
});

describe.concurrent('looks', () => {
  test('a picture ignores what is volatile, notices one digit, and is replaced by accepting a run', async () => {
    const print = ['Visit /card', 'Type "{{unique}}" into "Name"', 'Click "Print"'];
    await using club = await setUp(
      { A: [...print, 'Verify the page looks like "card page"'], B: [...print, 'Verify "Card" looks like "card"'] },
      {},
      'ignoreChanges: { regions: ["#ad"] }',
    );
    const codes = async (options) => (await club.run(options)).tests.map(({ verdict, code }) => code ?? verdict);
    const accept = async () => acceptRun(club.project.dir, await readRun(club.project.dir, 'last'));
    expect(await codes({ memory: 'read-only', targets: ['qa/tests/B.md'] })).toEqual(['PICTURE_MISSING']);
    expect(await accept()).toHaveLength(1);
    const { tests } = await club.run();
    expect(tests.map(({ verdict, steps }) => [verdict, steps[3].checkedOutcome])).toEqual([
      ['passed', false],
      ['passed', true],
    ]);
    expect(Object.keys(await club.project.read('qa/looks')).sort()).toEqual([
      expect.stringMatching(/^qa\/looks\/card-page\.desktop-\w+\.png$/),
      expect.stringMatching(/^qa\/looks\/card\.desktop-\w+\.png$/),
    ]);

    club.app.on.add('dearer');
    const changed = await club.run();
    expect(outcomes(changed)).toEqual([expect.stringMatching(/^failed: Step 4: .*does not look like/), 'passed']);
    expect(changed.first.steps[3].look).toMatchObject({
      old: 'files/old.png',
      new: 'files/new.png',
      difference: 'files/difference.png',
    });
    await accept();
    expect(await codes({ targets: ['qa/tests/A.md'] })).toEqual(['passed']);
    club.app.on.add('red-card');
    expect(await codes({ targets: ['qa/tests/B.md'] })).toEqual(['LOOKS_DIFFERENT']);
  });

  test('an audit of accessibility names the rule and the element', async () => {
    const audit = (words) => ['Visit /card', `Verify ${words}`];
    await using club = await setUp({
      A: audit('the page has no accessibility violations'),
      B: audit('the page has no accessibility violations except "image-alt"'),
      C: audit('the header has no serious accessibility violations'),
    });
    club.app.on.add('bare-picture');
    const run = await club.run();
    expect(outcomes(run)).toEqual([
      'failed: Step 2: The page breaks 1 accessibility rule: image-alt (1 element).',
      'passed',
      'passed',
    ]);
    expect(run.first.steps[1].checks[0].message).toContain('img');
  });
});

test('a failed step can be edited and tried again in its browser, and the test still does not pass', async () => {
  await using club = await setUp({
    A: ['Visit /board', 'Type "hi" into "Message"', 'Click "Send"', 'Verify "visitor says hi" is shown'],
  });
  const edits = ['Click "{{nothing}}"', 'Click "Post" → "visitor says hi" is shown'];
  const pauses = [];
  const onFailure = async (pause) => edits[pauses.push(pause) - 1];
  const { first } = await club.run({ onFailure });
  expect(pauses).toMatchObject([{ number: 3, text: 'Click "Send"' }, { reason: '{{nothing}} has no value.' }]);
  expect(first.steps.map(({ verdict }) => verdict)).toEqual(Array(4).fill('success'));
  expect(first).toMatchObject({ verdict: 'failed', reason: expect.stringMatching(/^Step 3: The page has no "Send"/) });
});

test('shards run each test once, and merge into one run only when all are there', async () => {
  await using club = await setUp({
    A: ['Visit /'],
    B: ['Visit /board', 'Verify "Gone" is shown'],
    C: ['Visit /invite'],
  });
  const { dir } = club.project;
  const shard = async (index, total = 2) => (await club.run({ shard: { index, total } })).runId;
  const second = await shard(2);
  await expect(mergeShards(dir, ['.baas/runs'])).rejects.toThrow('Shard 1/2 is missing');
  const first = await shard(1);
  const { record } = await mergeShards(dir, ['.baas/runs']);
  expect(record).toMatchObject({ verdict: 'failed', mergedFrom: [first, second] });
  expect(record.tests.map(({ name, verdict }) => `${name} ${verdict}`)).toEqual(['A passed', 'B failed', 'C passed']);
  const pictureIn = (runId, { steps }) => readFile(join(dir, '.baas/runs', runId, steps[0].after.screenshot));
  const [own] = (await readRun(dir, second)).record.tests;
  expect(await pictureIn(record.runId, record.tests[0])).toEqual(await pictureIn(second, own));
  await expect(mergeShards(dir, [first, await shard(2, 3)])).rejects.toThrow('are not shards of the same tests');
});
