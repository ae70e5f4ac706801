// Tests the shop, a bug, a regression that no test mentions and a Jira ticket, and audits a test. It needs no model,
// and exits 0 when each ends as it should.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { readRun, reportPaths, type StoredRun, trackers } from '../agent/index.ts';
import { plainText, startJira } from './jira/index.ts';
import { exampleTicket } from './jira/tickets.ts';
import { bugs, regressions, type ShopOptions, shopPassword, startShop } from './shop/index.ts';
import { copyProject, literalTests, testFile } from './shop/project.ts';
import { named } from './shop/switches/switch.ts';

const baas = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const bug = named(bugs, 'wrong-total', 'bug');
const regression = named(regressions, 'stylesheet-missing', 'regression');
const projectDir = await mkdtemp(join(tmpdir(), 'baas-demo-'));

async function runOnShop(command: string[], switches: ShopOptions = {}, settings = {}): Promise<void> {
  await using shop = await startShop(switches);
  const args = [...command, '--url', shop.url];
  console.log(`$ baas ${args.join(' ')}\n`);
  const env = { ...process.env, SHOP_PASSWORD: shopPassword, ...settings };
  const [code] = await once(
    spawn(process.execPath, [baas, ...args], { cwd: projectDir, env, stdio: 'inherit' }),
    'exit',
  );
  // Any other code means that nothing was tested, and baas has said why.
  if (code !== 0 && code !== 1) process.exit(code ?? 2);
}

async function testShop(targets: string[], switches?: ShopOptions, settings = {}): Promise<StoredRun> {
  await runOnShop(['qa', ...targets], switches, settings);
  return readRun(projectDir, 'last');
}

function tell(right: boolean, finding: string, { path }: StoredRun): void {
  console.log(`${right ? '✓' : '✗'} ${finding}\n  ${pathToFileURL(reportPaths(path).html)}`);
  if (!right) process.exitCode = 1;
}

await copyProject(projectDir);

console.log('\n1. The shop as it should be.\n');
const sound = await testShop(literalTests.map(testFile));

console.log(`\n2. The shop with a bug. ${bug.description}\n`);
const faulty = await testShop([testFile(bug.caughtBy.test)], { bugs: [bug.name] });

console.log(`\n3. A regression that no test mentions. ${regression.description}\n`);
const changed = await testShop([testFile(regression.caughtBy.test)], { regressions: [regression.name] });

console.log('\n4. An audit: which faults would a test miss?\n');
await runOnShop(['audit', testFile('cart-total')]);

console.log('\n5. A ticket whose bug is fixed, in a local stand-in for Jira.\n');
await using jira = await startJira();
const ticket = jira.site.addIssue(exampleTicket('SHOP-166'));
// Settings for the user's own Jira would not fit this one.
const cleared = Object.fromEntries(trackers.flatMap(({ settings }) => settings).map(({ name }) => [name, '']));
const retest = await testShop([ticket.key], {}, { ...cleared, ...jira.env });
console.log(`\nThe comment on ${ticket.key}:\n\n${plainText(ticket.comments.at(-1)?.body).replace(/^/gm, '  ')}`);

const closed = ticket.status === 'Done';
const passed = sound.record.verdict === 'passed';
const caught = faulty.record.tests[0]?.steps[bug.caughtBy.step - 1]?.verdict === 'failed';
const noticed = changed.record.tests[0]?.code === 'UNEXPECTED_CHANGE';
console.log();
tell(passed, passed ? 'The sound shop passed.' : 'The sound shop should have passed.', sound);
tell(caught, `The bug ${caught ? 'was' : 'should have been'} caught at step ${bug.caughtBy.step}.`, faulty);
tell(noticed, `The regression ${noticed ? 'was' : 'should have been'} noticed.`, changed);
tell(closed, `The ticket ${closed ? 'was' : 'should have been'} moved to Done.`, retest);
