import { expect, test } from 'vitest';
import { BaasClient } from '../../sdk/index.ts';
import { SourceScanner } from '../../sdk/source-scanner.ts';
import { startTestServer } from '../../testing/server.ts';
import { baas } from '../testing/baas.ts';
import { complete } from './help.ts';

test('lines share a page and variables, a failure ends nothing, and leaving closes the session', async () => {
  await using server = await startTestServer();
  const input = `navigate('data:text/html,<h1>Hi</h1>')
function shout(selector) {

  return text(selector) +
    '!'
}
clik('h1')
shout('h1')
.help fill
.exit
log('too late')`;
  const { code, stdout, stderr } = await baas(['repl'], {
    input,
    env: { BAAS_URL: server.url, API_KEY: server.apiKey },
  });

  expect(stdout).toMatch(/^'Hi!'\nfill\(selector, text\)\n/);
  expect(stderr).toContain("  1 | clik('h1')\n    | ^\n");
  expect(stderr).not.toContain('too late');
  expect(code).toBe(1);
  expect(await new BaasClient(server).sessions()).toEqual([]);
});

test.each(['if (a) {', 'f(1,', 'a +', 'if (a)', 'a.', 'x = `a', '/* a', 'f = () =>'])('%j waits for more', (source) => {
  expect(SourceScanner.isUnfinished(source)).toBe(true);
});

test.each(['', 'f()', 'a++', 'f("(")', '/[(]/', 'a // (', "f('a", 'a)', 'if (a) {}', 'a;'])('%j is sent', (source) => {
  expect(SourceScanner.isUnfinished(source)).toBe(false);
});

test.each([
  ['let a = cl', ['click', 'clickN']],
  ['.help fi', ['fill']],
  ['.e', ['.exit']],
  ["text('cl", []],
  ['row.cl', []],
])('Tab after %j offers %j', (line, matches) => {
  expect(complete(line, ['fill', 'clickN', 'click'])[0]).toEqual(matches);
});
