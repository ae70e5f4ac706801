import { expect, test } from 'vitest';
import { markdown } from '../../agent/testing/harness.ts';
import { startPantry } from '../../agent/testing/pantry.ts';
import { startForge } from '../../examples/github/index.ts';
import { hostile, useVisitor } from '../testing/console.ts';
import { startQaServer } from '../testing/qa-server.ts';

const visit = useVisitor();

test('an audit starts only after its warning, and shows the fault that a test misses', async () => {
  await using pantry = await startPantry();
  const files = {
    'qa/tests/order.md': markdown('Order rice', 'Visit /items/0', 'Click "Order"', 'Verify "Thank you" is shown'),
  };
  const server = await startQaServer(files);
  const unwarned = await server.api.call('/api/qa/audits', { files: Object.keys(files), url: pantry.url });
  expect([unwarned.status, pantry.requests]).toEqual([400, []]);

  const page = await visit(server, 'audits');
  await page.button('New audit');
  await page.assertText('role=dialog', 'repeats its writes');
  await page.fill('label=App', pantry.url);
  await page.assertText('role=dialog', 'All 1 file');
  await page.button('Repeat the writes and audit');
  await page.click('role=link[name="See the result"]', 'timeout:120s');
  await page.assertVisible('.step:has-text("lost-write") >> role=img[name="Missed"]');
  await page.assertVisible('.step:has-text("refused-write") >> role=img[name="Caught"]');
  await page.button('Report');
  expect(Buffer.from((await page.waitFileDownload()).bytes).toString()).toContain('Order rice');
});

test('the server watches a tracker, and its page leads to the run and what was posted', async () => {
  await using pantry = await startPantry();
  await using forge = await startForge();
  const env = { ...forge.env, WATCH_QUERY: 'repo:acme/shop label:qa', WATCH_TARGET: pantry.url };
  const page = await visit(await startQaServer({}, env), 'watch');
  await page.assertText('main', 'No ticket has come yet');
  const body = '## Test steps\n1. Visit /\n2. Verify "Rice" is shown';
  const issue = forge.repository.addIssue({ title: hostile, body, labels: ['qa'] });
  await page.button('Poll now');
  await page.assertText('tbody', 'Moved to Closed.');
  expect(issue.state).toBe('closed');
  await page.click('td.optional >> role=link');
  await page.assertText('main', 'has the result as a comment. Moved to Closed.');
});
