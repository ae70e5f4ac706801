// Tests the shop, then the shop with a bug. It needs no model, and exits 0 when the first passes and the second is caught.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { readRun, reportPaths, type StoredRun } from '../agent/runs/index.ts';
import { bugs, shopPassword, startShop } from './shop/index.ts';
import { copyProject, literalTests, testFile } from './shop/project.ts';
import { named } from './shop/switches/switch.ts';

const baas = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const bug = named(bugs, 'wrong-total', 'bug');
const projectDir = await mkdtemp(join(tmpdir(), 'baas-demo-'));

async function testShop(tests: string[], withBugs: string[]): Promise<StoredRun> {
  await using shop = await startShop({ bugs: withBugs });
  const args = ['qa', ...tests.map(testFile), '--url', shop.url];
  console.log(`$ baas ${args.join(' ')}\n`);
  const env = { ...process.env, SHOP_PASSWORD: shopPassword };
  const [code] = await once(
    spawn(process.execPath, [baas, ...args], { cwd: projectDir, env, stdio: 'inherit' }),
    'exit',
  );
  // Any other code means that nothing was tested, and baas has said why.
  if (code !== 0 && code !== 1) process.exit(code ?? 2);
  return readRun(projectDir, 'last');
}

function tell(right: boolean, finding: string, { path }: StoredRun): void {
  console.log(`${right ? '✓' : '✗'} ${finding}\n  ${pathToFileURL(reportPaths(path).html)}`);
  if (!right) process.exitCode = 1;
}

await copyProject(projectDir);

console.log('\n1. The shop as it should be.\n');
const sound = await testShop(literalTests, []);

console.log(`\n2. The shop with a bug. ${bug.description}\n`);
const faulty = await testShop([bug.caughtBy.test], [bug.name]);

const passed = sound.record.verdict === 'passed';
const caught = faulty.record.tests[0]?.steps[bug.caughtBy.step - 1]?.verdict === 'failed';
console.log();
tell(passed, passed ? 'The sound shop passed.' : 'The sound shop should have passed.', sound);
tell(caught, `The bug ${caught ? 'was' : 'should have been'} caught at step ${bug.caughtBy.step}.`, faulty);
