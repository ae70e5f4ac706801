import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { adf, plainText, startJira } from '../../../examples/jira/index.ts';
import { scratchFolder } from '../../../testing/scratch-folder.ts';
import { aFailedTest, aRun, aStep, aTest } from '../../results/reports/testing/records.ts';
import { createRunFolder } from '../../results/store/index.ts';
import { publicationsOf, publishRun } from '../publish/publish.ts';
import { fingerprintOf } from '../ticket.ts';
import { connectJira } from './connect.ts';
import { readTicket } from './read-ticket.ts';
import { readJiraSettings } from './settings.ts';

const source = { kind: 'jira', location: 'A-1' };
const atOnce = { 'retry-after': '0' };
const checking = aStep({ text: 'Verify the total', checkedOutcome: true });
const passed = (fields = {}) => aTest({ steps: [aStep(), checking], ...fields });

/** A ticket, and a finished run of it that is yet to be posted. */
async function setUp(result, { kind = 'cloud', criteria = [], seed = {} } = {}) {
  const standIn = await startJira(kind);
  onTestFinished(() => standIn.close());
  const issue = standIn.site.addIssue({ key: 'A-1', summary: 'Wrong total', ...seed });
  const jira = await connectJira(readJiraSettings(standIn.env));
  const fingerprint = async () => fingerprintOf((await readTicket(jira, 'A-1')).ticket);
  const ticket = {
    key: 'A-1',
    url: jira.linkTo('A-1'),
    fingerprint: await fingerprint(),
    mayMove: true,
    criteria,
    warnings: [],
  };
  const folder = await createRunFolder(scratchFolder());
  const after = { url: result.url, screenshot: await folder.saveFile('page.jpg', Buffer.from('picture')) };
  const steps = result.steps.map((step) => ({ ...step, after }));
  const record = aRun({
    runId: folder.id,
    tests: [{ ...result, source, steps, ticket }, aTest({ name: 'Another ticket' })],
  });
  const publish = async ({ env, ...options } = {}) =>
    (await publishRun({ record, path: folder.path }, { env: { ...standIn.env, ...env }, ...options }))[0];
  const said = () => plainText(issue.comments.at(-1).body);
  const kept = async () => (await publicationsOf({ record, path: folder.path }))[0];
  return { standIn, issue, publish, kept, said, fingerprint, ticket, record };
}

test.each([
  ['failed', aFailedTest(), /QA failed/],
  ['broken', aTest({ verdict: 'broken' }), /could not test/],
  ['flaky', passed({ flaky: true }), /only when it was tried again/],
])('a ticket that passed in one suite and was %s in another stays open', async (_name, worse, comment) => {
  for (const add of ['push', 'unshift']) {
    const { issue, publish, said, ticket, record } = await setUp(passed());
    record.tests[add]({ ...worse, source, ticket });
    await publish();
    expect([issue.status, issue.comments.length, said()]).toEqual(['In QA', 1, expect.stringMatching(comment)]);
  }
});

test('runs of two machines that drew the same id keep their own comments and files', async () => {
  const { standIn, issue, publish, record } = await setUp(aFailedTest());
  await publish();
  const twin = { ...record, startedAt: '2026-03-14T09:26:59.999Z' };
  await publishRun({ record: twin, path: (await createRunFolder(scratchFolder())).path }, { env: standIn.env });
  expect(issue.comments).toHaveLength(2);
  expect(issue.attachments.filter(({ filename }) => filename.endsWith('report.html'))).toHaveLength(2);
});

describe.each(['cloud', 'data-center'])('%s', (kind) => {
  test('a failure is posted with its evidence, and is no change to the ticket', async () => {
    const { issue, publish, said, fingerprint, ticket } = await setUp(aFailedTest(), { kind });
    expect(await publish()).toMatchObject({
      state: 'posted',
      status: 'The status stays In QA, because the test did not pass.',
    });
    expect(said()).toMatch(/^\W*x?\W*QA failed\.[\s\S]*Expected:\*? \$42\.00\n.*Actual:\*? \$24\.00/);
    const [screenshot, report] = issue.attachments.map(({ bytes }) => String(bytes));
    expect(screenshot).toBe('picture');
    expect(report).toContain('Two caps add up');
    expect(report).not.toContain('Another ticket');
    expect(await fingerprint()).toBe(ticket.fingerprint);
  });

  test.each([
    ['comment', true],
    ['comment', false],
    ['attachments', true],
    ['transitions', true],
  ])('a 502 for POST %s (it landed: %s) doubles nothing', async (path, lands) => {
    const { standIn, issue, publish } = await setUp(passed(), { kind });
    standIn.faults.push({ on: new RegExp(`^POST .*/${path}$`), answer: 502, headers: atOnce, lands, times: 1 });
    expect(await publish()).toMatchObject({ state: 'posted', movedTo: 'Done' });
    expect([issue.comments.length, issue.attachments.length, issue.status]).toEqual([1, 2, 'Done']);
  });

  test('a long run is cut to the limit around its failing step, also where the limit is lower', async () => {
    const many = Array.from({ length: 400 }, () => aStep({ text: '{x}|'.repeat(500) }));
    const failing = aFailedTest().steps.at(-1);
    for (const limit of [32_767, 2_000]) {
      const { standIn, publish, said } = await setUp(aFailedTest({ steps: [...many, failing] }), { kind });
      standIn.site.commentLimit = limit;
      expect((await publish()).state).toBe('posted');
      expect(said()).toMatch(/\n\|?401 ?\| ?The total should be \$42\.00/);
    }
  });
});

test('of a whole page that was found, the part near the expected words is shown', async () => {
  const actual = `${'Menu '.repeat(400)}Total $24.00 ${'Footer '.repeat(400)}`;
  const checks = [{ claim: '', outcome: 'failed', expected: 'Total $42.00', actual }];
  const { publish, said } = await setUp(aFailedTest({ steps: [aStep({ verdict: 'failed', checks })] }));
  await publish();
  expect(said()).toMatch(/Actual: ….*Total \$24\.00.*…/);
});

test('a comment whose answer never came is found, not sent again', async () => {
  const { standIn, issue, publish } = await setUp(passed());
  standIn.faults.push({ on: /^POST .*comment$/, answer: 'silence', lands: true });
  expect((await publish({ env: { JIRA_TIMEOUT: '2s' } })).state).toBe('posted');
  expect(issue.comments).toHaveLength(1);
});

test('publishing again finishes what an outage left, and then changes nothing', async () => {
  const { standIn, issue, publish } = await setUp(passed());
  standIn.faults.push({ on: /^POST .*transitions$/, answer: 503, headers: atOnce, times: 3 });
  expect(await publish()).toMatchObject({
    state: 'not_posted',
    error: expect.stringContaining('failed to move A-1 (503'),
  });
  expect(await publish()).toMatchObject({ state: 'posted', movedTo: 'Done' });
  issue.status = 'To Do';
  expect((await publish()).state).toBe('posted_before');
  expect([issue.comments.length, issue.attachments.length, issue.status]).toEqual([1, 2, 'To Do']);
});

test.each([
  [passed({ flaky: true }), [], 'the test passed only when it was tried again'],
  [aTest(), [], 'no step checked an outcome'],
  [passed(), [[2], []], 'no step checked acceptance criterion 2'],
  [passed(), [[1]], 'no step checked acceptance criterion 1'],
])('a pass that leaves a doubt does not close the ticket, case %#', async (result, ties, why) => {
  const { issue, publish, said } = await setUp(result, {
    criteria: ties.map((steps) => ({ text: 'It works', steps })),
  });
  await publish();
  expect(said()).toContain(`The status stays In QA, because ${why}.`);
  expect(issue.status).toBe('In QA');
});

test.each([
  ['it has changed since it was tested', adf('Still wrong in Firefox')],
  ['a later run has reported on it', adf('QA failed.'), [{ key: 'baas.run', value: { runId: 'later' } }]],
])('an old pass does not close a ticket when %s', async (why, body, properties) => {
  const { standIn, issue, publish } = await setUp(passed());
  standIn.site.addComment(issue, body, 'QA account', properties);
  expect((await publish()).status).toContain(why);
  expect(issue.status).toBe('In QA');
});

test('a move that is cancelled corrects its comment, and the run keeps what became of each try', async () => {
  const { standIn, issue, publish, kept, said } = await setUp(passed());
  standIn.faults.push({ on: /^POST .*transitions$/, answer: 'silence', times: 1 });
  const stop = new AbortController();
  const publishing = publish({ signal: stop.signal });
  await vi.waitUntil(() => standIn.faults[0].times === 0, { timeout: 20_000 });
  stop.abort();
  expect(await publishing).toEqual({ key: 'A-1', state: 'not_posted', error: 'The run was stopped.' });
  expect(said()).toContain('The ticket may not have been moved: the run was stopped.');
  expect(await kept()).toEqual(await publishing);
  await publish();
  expect(await kept()).toMatchObject({ state: 'posted', movedTo: 'Done' });
  expect(issue.comments).toHaveLength(1);
});

test("a validator's objection replaces the promise in the comment", async () => {
  const { standIn, issue, publish, said } = await setUp(passed());
  standIn.site.workflow = [{ name: 'Finish', to: 'Done', category: 'done', objection: 'Log your time first' }];
  await publish();
  expect(said()).toContain('stays In QA, because Jira refused to move A-1 (400: Log your time first).');
  expect(issue.comments).toHaveLength(1);
});

test('a required resolution is one that means success', async () => {
  const { standIn, issue, publish } = await setUp(passed());
  const resolution = { name: 'Resolution', required: true, allowedValues: ["Won't Do", 'Fixed'] };
  standIn.site.workflow = [{ name: 'Resolve', to: 'Resolved', category: 'done', fields: { resolution } }];
  await publish();
  expect(issue).toMatchObject({ status: 'Resolved', resolution: 'Fixed' });
});

test('only a failure takes the status for failures', async () => {
  for (const [verdict, status] of [
    ['failed', 'To Do'],
    ['broken', 'In QA'],
  ]) {
    const { issue, publish } = await setUp(aFailedTest({ verdict }));
    await publish({ env: { JIRA_FAILED_STATUS: 'To Do' } });
    expect(issue.status).toBe(status);
  }
});

test('a report that is too large is named in the comment, which a service desk keeps internal', async () => {
  const { standIn, issue, publish, said } = await setUp(passed(), { seed: { projectType: 'service_desk' } });
  standIn.site.uploadLimit = 100;
  await publish();
  expect(said()).toMatch(/refused to attach .*report\.html \(413/);
  expect(issue.comments[0].properties).toContainEqual({ key: 'sd.public.comment', value: { internal: true } });
});

test('a comment on a service desk stays internal when it is corrected', async () => {
  const { standIn, issue, publish, said } = await setUp(passed(), { seed: { projectType: 'service_desk' } });
  standIn.faults.push({ on: /POST .*transitions/, answer: 403 });
  await publish();
  expect(said()).toContain('The status stays');
  expect(issue.comments[0].properties).toContainEqual({ key: 'sd.public.comment', value: { internal: true } });
});

test('a dry run writes nothing, and neither does a run of another site', async () => {
  const { standIn, publish } = await setUp(passed());
  await using other = await startJira();
  other.site.addIssue({ key: 'A-1' });
  expect(await publish({ dryRun: true })).toEqual({ key: 'A-1', state: 'dry_run', status: 'The ticket goes to Done.' });
  expect((await publish({ env: other.env })).error).toContain('but the settings are for');
  expect([...standIn.requests, ...other.requests].filter(({ method }) => method !== 'GET')).toEqual([]);
});
