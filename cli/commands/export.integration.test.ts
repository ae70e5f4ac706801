import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { storeRun } from '../../agent/results/history/testing/runs.ts';
import { aFailedTest, aTest } from '../../agent/results/reports/testing/records.ts';
import { shopPassword, startShop } from '../../examples/shop/index.ts';
import { copyProject } from '../../examples/shop/project.ts';
import { BaasClient } from '../../sdk/index.ts';
import { scratchFolder } from '../../testing/scratch-folder.ts';
import { startTestServer } from '../../testing/server.ts';
import { baas } from '../testing/baas.ts';

test('an exported test passes by itself, login and all, and fails on a bug', async () => {
  const cwd = scratchFolder();
  await copyProject(cwd);
  const steps = [
    'Visit /account',
    'Type "555-0199" into "Phone"',
    'Click "Save changes"',
    'Verify "Your details were saved" is shown',
  ];
  writeFileSync(join(cwd, 'qa/tests/phone.yaml'), JSON.stringify({ name: 'Phone', login: 'customer', steps }));
  await using server = await startTestServer();
  const env = { BAAS_URL: server.url, BAAS_API_KEY: server.apiKey, SHOP_PASSWORD: shopPassword };

  const shop = await startShop();
  const ran = await baas(['qa', 'qa/tests/phone.yaml', 'qa/tests/cart-total.md', '--url', shop.url], { cwd, env });
  await shop.close();
  expect(ran).toMatchObject({ code: 0 });
  expect(await baas(['export', 'last', '--out', 'out', '--request'], { cwd })).toMatchObject({ code: 0 });

  async function post(file, bugs) {
    await using _shop = await startShop({ port: Number(new URL(shop.url).port), bugs });
    const text = readFileSync(join(cwd, 'out', file), 'utf8');
    expect(text).not.toContain(shopPassword);
    const body = JSON.parse(text.replace('"SHOP_PASSWORD": ""', `"SHOP_PASSWORD": "${shopPassword}"`));
    body.browser.operationTimeout = '5s';
    return (await new BaasClient(server).request('POST', '/api/process', { body })).result;
  }
  expect(await post('phone.json')).toMatchObject({ error: null });
  expect(await post('two-caps-add-up.json')).toMatchObject({ error: null });
  expect((await post('two-caps-add-up.json', ['wrong-total'])).error).toContain('$42.00');
  expect((await post('phone.json', ['success-over-500'])).error).toContain('500');
});

test('export asks which test is meant, says what it leaves out, and overwrites nothing unasked', async () => {
  const cwd = scratchFolder();
  const passed = (name) => aTest({ name, export: { program: `log('${name}');`, secrets: [], browser: {} } });
  storeRun(cwd, 1, [passed('One'), passed('Other'), aFailedTest()]);
  const exporting = (...args) => baas(['export', ...args], { cwd });

  expect(await exporting()).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('--test NAME') });
  expect((await exporting('--test', 'other')).stdout).toMatch(/^\/\/.*\nlog\('Other'\);\n$/);
  expect((await exporting('--out', 'out')).stderr).toContain('"Two caps add up" (failed) did not pass');
  expect(readdirSync(join(cwd, 'out'))).toEqual(['one.js', 'other.js']);

  const file = join(cwd, 'out/one.js');
  writeFileSync(file, 'edited');
  expect(await exporting('--out', 'out')).toMatchObject({ code: 2, stderr: expect.stringContaining('--force') });
  expect(readFileSync(file, 'utf8')).toBe('edited');
  await exporting('--out', 'out', '--force');
  expect(readFileSync(file, 'utf8')).toContain("log('One');");
});
