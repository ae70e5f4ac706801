// Exported specs are run by the real Playwright Test.
import { execFile } from 'node:child_process';
import { symlink } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { shopPassword, startShop } from '../../examples/shop/index.ts';
import { copyProject, literalTests, testFile } from '../../examples/shop/project.ts';
import { findBrowser } from '../../server/browser/install/executable.ts';
import { exportPlaywright } from '../index.ts';
import { startClub } from '../testing/club.ts';
import { freePort } from '../testing/free-port.ts';
import { markdown, projectWith, useAgent } from '../testing/harness.ts';
import { makeProject } from '../testing/project.ts';
import { stepsSource } from './steps.ts';
import { translate } from './translate.ts';

const agent = useAgent();
const scope = { page: 'page', root: '/', variables: { city: 'Ulm {{unique}}' } };

test.each([
  [
    `click('role=row:has-text("{{name}}") >> role=button[name="Edit"]');`,
    `await page.getByRole('row').filter({ hasText: values.name }).getByRole('button', { name: 'Edit', exact: true }).click();`,
  ],
  [
    `fill('label="Note"', 'a \` \${b} {{secret:KEY}}');`,
    "await page.getByLabel('Note', { exact: true }).visible().fill(`a \\` \\${b} ${secret('KEY')}`);",
  ],
  [`fill('#a >> nth=0', 'timeout:5s');`, `await page.locator('#a').first().fill('timeout:5s');`],
  [
    `const page = text('h1').length; remember('n', page + getValue('city'));`,
    "const page_ = (await textOf(page.locator('h1').visible())).length; values.n = String(page_ + `Ulm ${values.unique}`);",
  ],
  [`assertEnabled('testid=pay', false);`, `await expect(page.getByTestId('pay').visible()).not.toBeEnabled();`],
])('%s is translated', (code, translated) => {
  expect(translate(code, scope)).toBe(translated);
});

test('a value from before the action is read before it, and what has no counterpart is marked', () => {
  const warnings = [];
  const step = (text, program, checks = []) => ({ text, browser: 0, parts: [{ program, checks }] });
  const count = { claim: '', code: `assertCount('li', before + 1);`, before: `getTexts('li').length` };
  const source = stepsSource([step('Add', `click('#add');`), step('More', '', [count]), step('Odd', 'ownPlugin();')], {
    ...{ ...scope, pages: ['page'], ignoreRegions: [] },
    warn: (message) => warnings.push(message),
  }).join('\n');
  expect(source).toMatch(/^let before1;.*before1 = .*\.click\(\).*toHaveCount\(before1 \+ 1\).*test\.fixme/s);
  expect(warnings).toEqual(['The step "Odd" is marked fixme, since it uses ownPlugin().']);
});

/** Writes the specs into the project. `playwright` runs them, and gives what it printed. */
async function exported(project, run) {
  const { files, warnings, packages } = await exportPlaywright(project.dir, run);
  expect(warnings).toEqual([]);
  await project.write(Object.fromEntries([...files].map(([name, content]) => [`e2e/${name}`, content])));
  await symlink(resolve('node_modules'), join(project.dir, 'node_modules'));
  const cli = createRequire(import.meta.url).resolve('@playwright/test/cli');
  const { PATH, HOME, BROWSER_EXECUTABLE: executable } = process.env;
  const usual = { PATH, HOME, BROWSER_EXECUTABLE: (await findBrowser({ executable })).path };
  const playwright = (env, ...specs) =>
    new Promise((done) => {
      const args = [cli, 'test', '--config', 'e2e', '--reporter', 'line', ...specs];
      execFile(process.execPath, args, { cwd: project.dir, env: { ...usual, ...env } }, (_error, ...output) =>
        done(output.join('')),
      );
    });
  return { files, packages, playwright };
}

test("the shop's specs pass, and fail on the bugs that their words cover", async () => {
  await using project = await makeProject({
    'qa/two.md': markdown(
      'Two users',
      'As customer: Visit /account → "customer@example.com" is shown',
      'Run "stock.js"',
      'As guest on Pixel 7: Visit /account → "customer@example.com" is not shown',
      'Type "{{email}}" into "Email"',
      'Verify the page has no critical accessibility violations',
    ),
    'qa/stock.js': `assertThat(request(getValue('url') + '/api/cart').status === 200, 'No cart');`,
  });
  await copyProject(project.dir);
  await using shop = await startShop({ latencyMs: 0 });
  const env = { SHOP_PASSWORD: shopPassword };
  const run = await agent.run(project, {
    app: shop,
    env,
    targets: [...literalTests.map(testFile), 'qa/two.md'],
    learn: false,
  });
  expect(run.tests.map(({ verdict, reason }) => reason ?? verdict)).toEqual(Array(4).fill('passed'));

  const { files, playwright } = await exported(project, run);
  expect([...files.values()].join()).not.toContain(shopPassword);
  expect(await playwright(env)).toMatch(/\n\W*4 passed/);

  await using broken = await startShop({ latencyMs: 0, bugs: ['wrong-total', 'any-password-works'] });
  const output = await playwright({ ...env, BASE_URL: broken.url }, 'cart-total', 'wrong-password');
  expect(output).toContain('› Verify "Total $42.00" is shown');
  expect(output).toContain('› Verify "Wrong email or password" is shown');
  expect(output).toContain('2 failed');
});

test('a spec reads mail as the agent does', async () => {
  const port = await freePort();
  await using club = await startClub(port);
  const steps = [
    ...['Visit /invite', 'Type "{{email}}" into "Address"', 'Click "Send"'],
    ...['Wait for an email with the subject "invited"', 'Verify the email has an attachment "rules.txt"'],
    ...['Verify no other email arrives', 'Follow "join us" in the email', 'Type the code from the email into "Code"'],
    'Click "Join" → "Welcome" is shown',
  ];
  const config = `targets:\n  club: { url: "${club.url}", mail: { port: ${port}, timeout: 1s, address: qa@club.example } }`;
  await using project = await projectWith({ Join: steps }, {}, config);
  const run = await agent.run(project, { app: club, learn: false });
  const { playwright, packages } = await exported(project, run);
  expect(packages).toEqual(expect.arrayContaining(['smtp-server', 'postal-mime']));
  expect(await playwright({})).toMatch(/\n\W*1 passed/);
  club.on.add('no-mail');
  expect(await playwright({})).toMatch(/No new email to qa\+\w+@club\.example/);
});
