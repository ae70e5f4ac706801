import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startForge } from '../../../examples/github/index.ts';
import { scratchFolder } from '../../../testing/scratch-folder.ts';
import { aFailedTest, aRun, aStep, aTest } from '../../results/reports/testing/records.ts';
import { oneLine } from '../../results/reports/text.ts';
import { createRunFolder } from '../../results/store/index.ts';
import { readGithubSettings } from '../github/settings.ts';
import { publishRun } from '../publish/publish.ts';
import { publishSummary } from '../publish/summary.ts';
import { fingerprintOf } from '../ticket.ts';
import { list, paragraph, table } from '../tracker/blocks.ts';
import { connect, recognize } from '../trackers.ts';
import { commentBody } from './markdown.ts';

const key = 'acme/shop#1';
const passed = (fields = {}) => aTest({ steps: [aStep({ checkedOutcome: true })], ...fields });

async function setUp(kind, seed = {}) {
  const forge = await startForge(kind);
  onTestFinished(() => forge.close());
  const issue = forge.repository.addIssue(seed);
  const tracker = await connect(kind, forge.env);
  /** A finished run of the ticket as it is now. Gives the function that posts it. */
  async function finish(result, startedAt = new Date().toISOString(), runId = undefined) {
    const fingerprint = fingerprintOf((await tracker.read(key)).ticket);
    const ticket = { key, url: tracker.linkTo(key), fingerprint, mayMove: true, criteria: [], warnings: [] };
    const folder = await createRunFolder(scratchFolder());
    const after = { url: result.url, screenshot: await folder.saveFile('page.jpg', Buffer.from('picture')) };
    const test = {
      ...result,
      steps: result.steps.map((step) => ({ ...step, after })),
      source: { kind, location: key },
      ticket,
    };
    const record = aRun({ runId: runId ?? folder.id, startedAt, tests: [test] });
    return async () => (await publishRun({ record, path: folder.path }, { env: forge.env }))[0];
  }
  return { forge, issue, tracker, finish, publish: async (result) => (await finish(result))() };
}

describe.each(['github', 'gitea'])('%s', (kind) => {
  test('a failure leaves the issue open, a doubt too, and a pass closes it', async () => {
    const { issue, publish } = await setUp(kind);
    await publish(aFailedTest());
    await publish(passed({ flaky: true }));
    expect(issue.state).toBe('open');
    expect(await publish(passed())).toMatchObject({ state: 'posted', movedTo: 'Closed' });
    expect(issue.state).toBe('closed');
    expect(issue.comments.map(({ body }) => body)).toEqual([
      expect.stringMatching(/QA failed[\s\S]*\*\*Actual:\*\* \\\$24\.00/),
      expect.stringContaining('because the test passed only when it was tried again'),
      expect.stringContaining('The ticket goes to Closed.'),
    ]);
    expect(issue.assets.slice(0, 2).map(({ name }) => name.split('-').at(-1))).toEqual(
      kind === 'gitea' ? ['screenshot.jpg', 'report.zip'] : [],
    );
  });

  test('runs of two machines that drew the same id keep their own comments and files', async () => {
    const { issue, finish } = await setUp(kind);
    await (await finish(aFailedTest(), '2026-03-14T09:26:01.000Z', 'same'))();
    await (await finish(passed(), '2026-03-14T09:26:40.000Z', 'same'))();
    expect(issue.comments.map(({ body }) => /QA \w+/.exec(body)[0])).toEqual(['QA failed', 'QA passed']);
    expect(issue.assets.filter(({ name }) => name.endsWith('report.zip'))).toHaveLength(kind === 'gitea' ? 2 : 0);
    expect(issue.state).toBe('open');
  });

  test('a new comment keeps it open, also one that quotes ours', async () => {
    const { forge, issue, finish, publish } = await setUp(kind);
    await publish(aFailedTest());
    const post = await finish(passed());
    forge.repository.addComment(issue, `> ${issue.comments[0].body}\n\nAlso in Firefox`);
    expect((await post()).status).toContain('it has changed since it was tested');
  });

  test('a pull request keeps one comment, which no older run overwrites, and stays open', async () => {
    const { forge, issue, finish, publish } = await setUp(kind, { head: 'c0ffee' });
    const forged = forge.repository.addComment(issue, '<!-- baas run other -->\nNot ours');
    const postOld = await finish(aFailedTest(), '2020-01-01T00:00:00Z');
    await publish(aFailedTest());
    expect((await publish(passed())).status).toContain('never closed or merged');
    expect((await postOld()).status).toContain('a later run wrote it');
    expect(issue.comments.map(({ body }) => body)).toEqual([forged.body, expect.stringContaining('QA passed')]);
    expect([forged.body.endsWith('Not ours'), issue.state, issue.assets.length]).toEqual([
      true,
      'open',
      kind === 'gitea' ? 2 : 0,
    ]);
  });

  test('a comment whose answer is lost is not sent again', async () => {
    const { forge, issue, publish } = await setUp(kind);
    forge.faults.push({ on: /^POST .*comments$/, answer: 502, headers: { 'retry-after': '0' }, lands: true, times: 1 });
    expect([(await publish(passed())).movedTo, issue.comments.length]).toEqual(['Closed', 1]);
  });

  test('every page of comments and of a search is read, and an unknown label finds nothing', async () => {
    const { forge, issue, tracker } = await setUp(kind);
    for (let at = 0; at < 130; at++) {
      forge.repository.addComment(issue, `Note ${at}`);
      forge.repository.addIssue({ labels: ['qa'], head: at === 0 ? 'c0ffee' : undefined });
    }
    forge.repository.addComment(issue, 'The preview is ready', { login: 'deploys[bot]', type: 'Bot' });
    expect((await tracker.read(key)).ticket.comments).toHaveLength(130);
    expect(await tracker.search('repo:acme/shop label:qa')).toHaveLength(130);
    expect(await tracker.search('repo:acme/shop label:qaa')).toEqual([]);
  });

  test('its own files are read, and no other link is followed', async () => {
    const { forge, issue, tracker } = await setUp(kind);
    const { uuid } = forge.repository.addAsset(issue, 'steps.txt', Buffer.from('Open the cart'));
    issue.body = `[steps](${forge.url}/user-attachments/files/${uuid}/steps.txt), ![](https://other.example/a.png)`;
    const [file, ...others] = (await tracker.read(key)).ticket.attachments;
    expect([file.name, String(await file.read()), others]).toEqual(['steps.txt', 'Open the cart', []]);
  });

  test('a wrong token is told from an unknown ticket', async () => {
    const { forge, tracker } = await setUp(kind);
    const wrong = await connect(kind, { ...forge.env, [`${kind.toUpperCase()}_TOKEN`]: 'wrong' });
    await expect(wrong.read(key)).rejects.toThrow('did not accept the credentials');
    await expect(tracker.read('acme/shop#9')).rejects.toThrow('There is no ticket acme/shop#9');
  });
});

test("a stranger's comment on GitHub is no part of the ticket, unless they wrote the ticket", async () => {
  const { forge, issue, tracker } = await setUp('github');
  for (const login of ['passer-by', 'reporter'])
    forge.repository.addComment(issue, `From ${login}`, { login, type: 'User', isStranger: true });
  forge.repository.addComment(issue, 'From the team');
  const { ticket, warnings } = await tracker.read(key);
  expect(ticket.comments.map(({ text }) => text)).toEqual(['From reporter', 'From the team']);
  expect(warnings).toEqual([expect.stringContaining('by passer-by were not read')]);
});

test("with a workflow's token, each run's summary replaces the last, and a rate limit is waited out", async () => {
  const { forge, issue } = await setUp('github', { head: 'c0ffee' });
  forge.repository.account = { login: 'github-actions[bot]', type: 'Bot' };
  const headers = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(Math.floor(Date.now() / 1000)) };
  forge.faults.push({ on: /^POST/, answer: 403, headers, times: 1 });
  const env = { ...forge.env, GITHUB_REPOSITORY: 'acme/shop', GITHUB_RUN_ID: '7' };
  const post = (fields) => publishSummary(aRun({ startedAt: new Date().toISOString(), ...fields }), key, { env });
  await post({ runId: 'first', verdict: 'passed', tests: [passed()] });
  await post({ runId: 'second', verdict: 'failed', tests: [passed(), aFailedTest()] });
  expect(issue.comments.map(({ body }) => body)).toEqual([
    expect.stringMatching(/QA failed\.\*\* 1 of 2 tests passed[\s\S]*Two caps add up[\s\S]*actions\/runs\/7/),
  ]);
});

test('text stays text, and all that a forge would act on is code', () => {
  const pieces = [
    '@ann',
    'closes',
    '#1',
    'a/b#2',
    'GH-3',
    ':tada:',
    'www.a.example',
    '<b>',
    '&amp;',
    '1.',
    ' ',
    '\n',
    'a',
    ...'`|\\*_[]()!-+=>~$',
  ];
  const words = fc.array(fc.constantFrom(...pieces), { minLength: 1 }).map((parts) => parts.join(''));
  const reader = new MarkdownIt({ html: true, linkify: true });
  const property = fc.property(
    words.filter((text) => text.trim() !== ''),
    (text) => {
      const body = commentBody({ runId: 'id' }, [paragraph(text), list([[text]]), table(['h'], [[[text]]])]);
      const lines = reader.parse(body, {}).filter(({ type, content }) => type === 'inline' && content !== 'h');
      expect(lines.map(({ children }) => children.map(({ content }) => content).join(''))).toEqual(
        Array(3).fill(oneLine(text)),
      );
      for (const { type, content } of lines.flatMap(({ children }) => children))
        if (type !== 'code_inline')
          expect([type, content]).toEqual(['text', expect.not.stringMatching(/[@#]|GH-|:tada/)]);
    },
  );
  fc.assert(property, { seed: 18, numRuns: 1000 });
});

test.each([
  ['acme/shop#12', { GITHUB_TOKEN: 't' }, 'github acme/shop#12'],
  [
    'https://github.com/acme/web-2/pull/7/files',
    { GITHUB_TOKEN: 't', JIRA_URL: 'a.example', JIRA_TOKEN: 't' },
    'github acme/web-2#7',
  ],
  [
    'https://git.example/sub/acme/shop/pulls/7',
    { GITHUB_TOKEN: 't', GITEA_URL: 'git.example/sub/', GITEA_TOKEN: 't' },
    'gitea acme/shop#7',
  ],
  ['acme/shop#12', { GITHUB_TOKEN: 't', GITEA_URL: 'git.example', GITEA_TOKEN: 't' }, /could be on GitHub or Gitea/],
  ['acme/shop#12', {}, /GitHub or Gitea is not set up/],
  ['acme/..#12', { GITHUB_TOKEN: 't' }, 'undefined undefined'],
  ['step-2', {}, 'undefined undefined'],
])('%s with %j is %s', (argument, env, expected) => {
  const named = () => `${recognize(argument, env)?.kind.id} ${recognize(argument, env)?.key}`;
  if (typeof expected === 'string') expect(named()).toBe(expected);
  else expect(named).toThrow(expected);
});

test.each([
  [{}, 'https://github.com https://api.github.com'],
  [{ GITHUB_SERVER_URL: 'acme.ghe.com' }, 'https://acme.ghe.com https://api.acme.ghe.com'],
  [{ GITHUB_SERVER_URL: 'https://git.example/' }, 'https://git.example https://git.example/api/v3'],
  [{ GITHUB_API_URL: 'https://git.example/api/v3/' }, 'https://git.example https://git.example/api/v3'],
])('with %j, GitHub and its API are at %s', (env, expected) => {
  const { site, api } = readGithubSettings(env);
  expect(`${site} ${api}`).toBe(expected);
});
