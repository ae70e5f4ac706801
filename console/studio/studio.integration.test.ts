import { expect, test, vi } from 'vitest';
import { password, startPantry } from '../../agent/testing/pantry.ts';
import { startScriptedModel } from '../../agent/testing/scripted-model.ts';
import { startJira } from '../../examples/jira/index.ts';
import { BaasClient } from '../../sdk/index.ts';
import { patiently } from '../../server/http/testing/api.ts';
import { serveSite } from '../../testing/site.ts';
import { hostile, useVisitor } from '../testing/console.ts';
import { startQaServer } from '../testing/qa-server.ts';

const visit = useVisitor();

async function openStudio(server, name, app) {
  const page = await visit(server, 'studio');
  await page.fill('label=Name of the test', name);
  await page.fill('label=App', app);
  await page.button('Open the app');
  const view = 'role=img[name="Live view of the session"]';
  await page.waitVisible(view);
  const state = async () => (await server.api.call('/api/qa/studio')).body.at(-1);
  const idle = () => page.waitVisible('.composer button:not([aria-disabled])');
  return Object.assign(page, {
    idle,
    /** Waits for the steps to be these, each with how it ended. */
    async hasSteps(...expected) {
      const steps = async () =>
        (await state()).steps.map(({ text, records }) => `${records[0]?.verdict ?? 'not run'}: ${text}`);
      await expect.poll(steps, patiently).toEqual(expected);
      await idle();
    },
    async say(text) {
      await page.fill('label=Next step', text);
      await page.press('Enter');
    },
    /** Clicks where the live view shows an element of the app. */
    async pointAt(selector) {
      await idle();
      const boxOf = (one) => `JSON.stringify(document.querySelector(${JSON.stringify(one)}).getBoundingClientRect())`;
      const app = new BaasClient(server).session((await state()).sessionId);
      const [inner, outer] = [await app.evaluateJS(boxOf(selector)), await page.evaluateJS(boxOf('.screen img'))].map(
        (box) => JSON.parse(box),
      );
      const scale = outer.width / 1280;
      const at = {
        x: outer.x + (inner.x + inner.width / 2) * scale,
        y: outer.y + (inner.y + inner.height / 2) * scale,
      };
      await page.input({ type: 'down', ...at }, { type: 'up', ...at });
    },
    inApp: async (script) => new BaasClient(server).session((await state()).sessionId).evaluateJS(script),
    async save() {
      await page.button('Save');
      await page.button('Save to qa/tests');
      await page.assertText('.transcript', 'Saved as');
    },
  });
}

async function rerun(server, file, url) {
  const { runId } = (await server.api.call('/api/qa/runs', { files: [file], url })).body;
  return vi.waitUntil(async () => (await server.api.call(`/api/qa/runs/${runId}`)).body.record, { timeout: 60_000 });
}

test('steps run as they are written, can be moved, edited and dropped, and are saved remembered', async () => {
  await using pantry = await startPantry();
  await using model = await startScriptedModel();
  const server = await startQaServer({ 'qa/config.yaml': 'commandTimeout: 1s\nlearn: false' }, model.env);
  const page = await openStudio(server, 'Stock up', pantry.url);
  const [add, rice, odd] = [
    'Add "Oats" to the pantry; it should be listed',
    'Verify "Rice" is shown',
    `Verify "${hostile}" is shown`,
  ];
  await page.say(add);
  await page.hasSteps(`success: ${add}`);
  await page.assertText('.claim', 'it should be listed');
  await page.say(`${rice}\n${odd}`);
  await page.hasSteps(`success: ${add}`, `success: ${rice}`, `failed: ${odd}`);

  // The browser is still at its place, so the corrected step runs at once, and nothing before it is repeated.
  await page.button('Edit step 3');
  await page.fill('role=textbox[name="Step"]', 'Verify "Tea" is shown');
  await page.button('Change it');
  await page.hasSteps(`success: ${add}`, `success: ${rice}`, 'success: Verify "Tea" is shown');
  await page.button('Drop step 3');
  await page.hasSteps(`success: ${add}`, `success: ${rice}`);
  await page.button('Move step 2 up');
  await page.hasSteps(`not run: ${rice}`, `not run: ${add}`);
  await page.button('Edit step 2');
  await page.fill('role=textbox[name="Step"]', add.replace('Oats', 'Figs'));
  await page.button('Change it');
  await page.waitHidden('role=dialog');
  expect(pantry.items).toHaveLength(3);
  await page.button('Run from the start');
  await page.hasSteps(`success: ${rice}`, `success: ${add.replace('Oats', 'Figs')}`);
  await page.reload();
  await page.save();

  await using fresh = await startPantry();
  expect(await rerun(server, 'qa/tests/stock-up.md', fresh.url)).toMatchObject({ verdict: 'passed', modelCalls: 0 });
});

test('clicks become steps with no model, a password becomes a secret, and pointing adds a check', async () => {
  await using pantry = await startPantry();
  const server = await startQaServer(
    { 'qa/knowledge/app.md': 'Sign in with {{secret:PANTRY}}.' },
    { PANTRY: password },
  );
  const page = await openStudio(server, 'Recorded', pantry.url);
  const steps = [];
  async function record(selector, step, value) {
    await page.pointAt(selector);
    if (value) await page.fill('label=Value', value);
    if (value) await page.button('Type it');
    await page.hasSteps(...steps, `success: ${step}`);
    await page.waitHidden('role=dialog');
    steps.push(`success: ${step}`);
  }
  await page.button('Record');
  await record('tr:nth-child(2) button', 'Click "Remove" next to "Tea"');
  await record('#itemName', 'Type "Say \\"hi\\"" into "Name"', 'Say "hi"');
  await page.button('Add a check');
  await record('#total', 'Verify "Total $4" is shown');
  await page.button('Record');
  await record('a[href="/account"]', 'Click "Account"');
  await record('[type=password]', 'Type "{{secret:PANTRY}}" into "Password"', password);
  await page.press('Enter');
  await page.hasSteps(...steps, 'success: Press the "Enter" key');
  await page.save();
  await using fresh = await startPantry();
  expect((await rerun(server, 'qa/tests/recorded.md', fresh.url)).verdict).toBe('passed');
  expect([fresh.items.map(({ name }) => name), fresh.sessions.size]).toEqual([['Rice'], 1]);

  const other = await openStudio(server, 'Recorded', `${pantry.url}/account`);
  await other.button('Record');
  await other.pointAt('[type=password]');
  await other.fill('label=Value', 'a-new-password');
  await other.button('Type it');
  await other.hasSteps('success: Type "{{secret:QA_PASSWORD}}" into "Password"');
  await other.button('Save');
  await other.button('Save to qa/tests');
  await other.assertText('role=dialog', 'There is another qa/tests/recorded.md.');
  const kept = JSON.stringify([await server.project.read('qa'), (await server.api.call('/api/qa/studio')).text]);
  expect([kept.includes(password), kept.includes('a-new-password')]).toEqual([false, false]);
});

test('a password goes to the field that asked for it, and one that is also a word leaves a test that runs', async () => {
  await using site = await serveSite({
    '/': `<form id="form" style="display: flex; flex-direction: column">
      <input aria-label="User"><input id="word" aria-label="Password" autocomplete="current-password"></form>`,
  });
  const server = await startQaServer({}, { QA_PASSWORD: 'taken' });
  const page = await openStudio(server, 'Admin', site.url);
  await page.say('1. Type "Admin" into "User"');
  await page.hasSteps('success: Type "Admin" into "User"');
  await page.button('Record');
  await page.pointAt('#word');
  await page.fill('label=Value', 'Admin');
  await page.inApp(`form.style.flexDirection = 'column-reverse'`);
  await page.button('Type it');
  const typed = ['User', 'Password'].map((field) => `Type "{{secret:QA_PASSWORD_2}}" into "${field}"`);
  await page.hasSteps(...typed.map((step) => `success: ${step}`));
  await page.say('Verify "Administer" is not shown');
  await page.idle();
  await page.save();
  const [file] = Object.values(await server.project.read('qa/tests'));
  for (const text of ['Scenario: Admin', ...typed, '"Administer"']) expect(file).toContain(text);
});

test('a ticket is tested on the target that is asked for, and saving names no new secret', async () => {
  await using pantry = await startPantry();
  await using staging = await startPantry('new-heading');
  await using jira = await startJira('data-center');
  const description = 'h2. Test steps\n# Visit /\n# Verify "All we have" is shown';
  const issue = jira.site.addIssue({ key: 'SHOP-165', summary: 'Heading', description });
  const config = `targets: { live: { url: "${pantry.url}" }, staging: { url: "${staging.url}" } }`;
  const server = await startQaServer({ 'qa/config.yaml': config }, { ...jira.env, OTHER: 'not for tests' });
  const page = await openStudio(server, 'New', 'live');
  await page.say('test SHOP-165 on staging');
  await page.assertText('.transcript', 'All 2 steps passed. Nothing was posted to the ticket.');
  expect(issue.comments).toEqual([]);
  await page.idle();
  await page.save();
  expect((await rerun(server, 'qa/tests/shop-165-heading.md')).verdict).toBe('passed');

  await page.say('Type "{{secret:OTHER}}" into "Name"');
  await page.assertText('.drafted .note', 'only if a file in qa/ already names it');
  await page.idle();
  await page.button('Save');
  await page.button('Save to qa/tests');
  await page.assertText('role=dialog', 'only if a file in qa/ already names it');
});
