import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { BaasClient } from '../sdk/index.ts';
import { scratchFolder } from '../testing/scratch-folder.ts';
import { startTestServer } from '../testing/server.ts';
import { serveSite } from '../testing/site.ts';

test('the demo passes the shop and catches the bug with no model, and its report works in a browser', async () => {
  const { PATH, HOME, XDG_CACHE_HOME, BROWSER_EXECUTABLE, BAAS_NO_SANDBOX } = process.env;
  const env = { PATH, HOME, XDG_CACHE_HOME, BROWSER_EXECUTABLE, BAAS_NO_SANDBOX, TMPDIR: scratchFolder() };
  const { stdout } = await promisify(execFile)(process.execPath, ['--import=tsx', 'examples/demo.ts'], { env });
  expect(stdout).toContain('✓ The sound shop passed.');
  expect(stdout).toContain('✓ The regression was noticed.');
  expect(stdout).toMatch(/Two caps add up\n {2}Caught: [1-9]/);
  expect(stdout).toContain('✓ The ticket was moved to Done.');
  const [, report] = /✓ The bug was caught at step 7\.\n {2}(.*)/.exec(stdout);

  await using site = await serveSite({ '/': readFileSync(new URL(report), 'utf8') });
  await using server = await startTestServer();
  await using session = await new BaasClient(server).createSession({ values: { report: site.url } });
  const { value } = await session.run(`
    navigate(getValue('report'));
    assertText('h1', '1 test failed');
    assertText('.step[open] .check', '$42.00');
    click('.step[open] figure button');
    assertVisible('dialog img');
    ({
      width: evaluateJS('document.querySelector("dialog img").naturalWidth'),
      withoutPicture: countElements('img:not([src])'),
      errors: getConsoleMessages(),
    })`);
  expect(value).toEqual({ width: 1280, withoutPicture: 0, errors: [] });
});
