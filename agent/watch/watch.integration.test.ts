import { createHmac } from 'node:crypto';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startForge } from '../../examples/github/index.ts';
import { startJira } from '../../examples/jira/index.ts';
import { startRedis } from '../../server/cluster/testing/redis.ts';
import { readWatchSettings, runQa, startWatcher } from '../index.ts';
import { useAgent } from '../testing/harness.ts';
import { startPantry } from '../testing/pantry.ts';
import { makeProject } from '../testing/project.ts';
import { answer, startPlanner, step } from '../tickets/testing/scripted-planner.ts';

const { client } = useAgent();
const steps = (text) => `## Test steps\n1. Visit /\n2. Verify "${text}" is shown`;
const [passing, failing] = [steps('Add item'), steps('No such text')];
const polling = { WATCH_QUERY: 'repo:acme/shop label:qa' };

async function setUp(tracker, env) {
  const [app, project] = await Promise.all([
    startPantry(),
    makeProject({ 'qa/config.yaml': 'commandTimeout: 200ms\nvideo: false' }),
  ]);
  onTestFinished(() => Promise.all([tracker, app, project].map((one) => one[Symbol.asyncDispose]())));
  const runs = [];
  async function start(more = {}) {
    const own = { projectDir: project.dir, env: { ...tracker.env, WATCH_TARGET: app.url, ...env, ...more } };
    const run = (options) => runs.push(options.title) && runQa({ ...options, ...own, client: client() });
    return startWatcher({ ...own, settings: readWatchSettings(own.env), run });
  }
  /** One life of a watcher. Gives its tickets. */
  async function once(more) {
    const watcher = await start(more);
    await watcher.drained();
    return (await watcher.status().finally(() => watcher.close())).tickets;
  }
  return { start, once, runs };
}

describe.each(['file', 'redis'])('with its queue in %s', (queue) => {
  test('each version is tested once across restarts, and a ticket that comes back again', async () => {
    await using redis = queue === 'redis' ? await startRedis() : undefined;
    const forge = await startForge();
    const issue = forge.repository.addIssue({ body: failing, labels: ['qa'] });
    forge.repository.addIssue({ body: passing });
    const { once, runs } = await setUp(forge, { ...polling, REDIS_URL: redis?.url });
    expect(await once()).toMatchObject([{ key: 'acme/shop#1', state: 'tested', verdict: 'failed' }]);
    await once();
    expect(runs).toHaveLength(1);

    for (issue.labels of [[], ['qa']]) await once();
    expect(runs).toHaveLength(2);
    forge.repository.addComment(issue, passing);
    await once();
    expect([runs.length, issue.comments.length, issue.state]).toEqual([3, 4, 'closed']);
    for (issue.state of ['closed', 'open']) await once();
    expect([runs.length, issue.state]).toEqual([3, 'open']);
  });
});

test('two watchers on one Redis test a ticket once, and a new commit of a pull request again', async () => {
  await using redis = await startRedis();
  const forge = await startForge();
  const pull = forge.repository.addIssue({ body: passing, labels: ['qa'], head: 'one' });
  const { once, runs } = await setUp(forge, { ...polling, REDIS_URL: redis.url });
  await Promise.all([once(), once()]);
  pull.head = 'two';
  await once();
  expect([runs.length, pull.comments.length]).toEqual([2, 1]);
});

test('only a signed webhook counts, and only for a ticket in the status', async () => {
  const jira = await startJira('data-center');
  const description = 'h2. Test steps\n# Visit /\n# Verify "Add item" is shown';
  const issues = ['In QA', 'To Do'].map((status, at) =>
    jira.site.addIssue({ key: `A-${at + 1}`, status, description }),
  );
  const { start, runs } = await setUp(jira, { WATCH_STATUS: 'in qa', WATCH_LISTEN: '0', WATCH_SECRET: 'shared' });
  const watcher = await start();
  onTestFinished(() => watcher.close());
  const { webhookUrl } = await watcher.status();
  async function send(key, secret = 'shared') {
    const body = JSON.stringify({ webhookEvent: 'jira:issue_updated', issue: { key } });
    const headers = { 'x-hub-signature': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}` };
    return (await fetch(webhookUrl, { method: 'POST', body, headers })).status;
  }
  expect([await send('A-1', 'guess'), await send('no key'), await send('A-2'), await send('A-9')]).toEqual([
    401, 204, 202, 202,
  ]);
  await watcher.drained();
  expect(runs).toEqual([]);
  await Promise.all([send('A-1'), send('A-1'), send('A-1')]);
  await watcher.drained();
  expect([runs, ...issues.map(({ status }) => status)]).toEqual([['A-1'], 'Done', 'To Do']);
});

test('a ticket that has left the query is not tested for having the label', async () => {
  const forge = await startForge();
  const issue = forge.repository.addIssue({ body: failing, labels: ['qa', 'auto'] });
  const { once, runs } = await setUp(forge, { ...polling, WATCH_LABEL: 'auto' });
  await once();
  Object.assign(issue, { labels: ['auto'], body: passing });
  await once();
  expect([runs.length, issue.state]).toEqual([1, 'open']);
});

test('a ticket waits for model calls, and one that needs none does not', async () => {
  const forge = await startForge();
  const model = await startPlanner({ planner: () => answer({ steps: [step('Visit /', '"Add item" is shown')] }) });
  onTestFinished(() => model.close());
  const issues = ['Adding is gone', passing].map((body) => forge.repository.addIssue({ body, labels: ['qa'] }));
  const { once, runs } = await setUp(forge, { ...polling, ...model.env, WATCH_MODEL_CALLS: '1' });
  await once();
  expect((await once()).map(({ state }) => state).sort()).toEqual(['deferred', 'tested']);
  expect([model.asked('planner').length, runs.length, ...issues.map(({ comments }) => comments.length)]).toEqual([
    0, 2, 0, 1,
  ]);
  await once({ WATCH_MODEL_CALLS: '5' });
  expect(issues[0].state).toBe('closed');
});

test('a stopped test runs again, and a result that could not be posted is posted later with no new run', async () => {
  const forge = await startForge();
  const issue = forge.repository.addIssue({ body: passing, labels: ['qa'] });
  const { start, once, runs } = await setUp(forge, polling);
  const watcher = await start();
  await vi.waitUntil(() => runs.length > 0, { timeout: 20_000, interval: 5 });
  await watcher.close();
  forge.faults.push({ on: /^POST/, answer: 503, headers: { 'retry-after': '0' }, times: 3 });
  expect(await once()).toMatchObject([{ state: 'unposted' }]);
  await once();
  expect([runs.length, issue.comments.length, issue.state]).toEqual([2, 1, 'closed']);
});

test('an app that is down is tried three times before the ticket is told', async () => {
  const forge = await startForge();
  const issue = forge.repository.addIssue({ body: passing, labels: ['qa'] });
  const gone = await startPantry();
  await gone[Symbol.asyncDispose]();
  const { once } = await setUp(forge, { ...polling, WATCH_TARGET: gone.url });
  const states = [...(await once()), ...(await once()), ...(await once())].map(({ state }) => state);
  expect([...states, issue.comments.length]).toEqual(['stalled', 'stalled', 'tested', 1]);
});

test.each([
  [{ WATCH_LABEL: 'qa' }, 'not clear which tickets'],
  [{ WATCH_LABEL: 'qa', WATCH_LISTEN: '8091' }, 'must be signed'],
  [{ ...polling, WATCH_EVERY: '5' }, 'WATCH_EVERY (--every) is "5"'],
  [{ ...polling, WATCH_TRACKER: 'trello' }, 'no tracker "trello"'],
])('%j is refused', (env, message) => {
  expect(() => readWatchSettings({ GITHUB_TOKEN: 't', ...env })).toThrow(message);
});
