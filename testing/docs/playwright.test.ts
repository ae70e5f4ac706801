// Both sides of the map in docs/guides/playwright.md must be real.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Interpreter } from '../../grammar/index.ts';
import { bindArguments, readCall } from '../../server/commands/arguments.ts';
import { loadRegistry } from '../../server/commands/registry.ts';
import { browserFields } from '../../server/http/browser-fields.ts';
import { readPage, root } from './pages.ts';

const registry = await loadRegistry([]);
const spansIn = (cell) => [...cell.matchAll(/`([^`]+)`/g)].map(([, code]) => code);
let heading = '';
const rows = readPage('docs/guides/playwright.md')
  .text.split('\n')
  .flatMap((line) => {
    const [, theirs, ours] = line.split(/(?:^| )\|(?: |$)/);
    if (theirs === 'Playwright') heading = ours;
    return ours ? { heading, theirs: spansIn(theirs), ours: spansIn(ours) } : [];
  });

/** Reads a call as the server does, without running it. */
async function faultIn(call) {
  const host = {
    signatures: registry.signatures,
    async call(name, args) {
      const command = registry.get(name);
      const { own, refusal, notes } = readCall(command, args);
      if (refusal || notes.length > 0) throw refusal ?? new Error(notes.join(' '));
      bindArguments(command, own);
    },
  };
  const program = `const sel = '#a', url = 'https://shop.test/'; ${call}`;
  const outcome = await new Interpreter().run(program, { host, signal: new AbortController().signal });
  return outcome.ok ? [] : [`${call}: ${outcome.error.message}`];
}

test('every command that it names exists, and takes the arguments and options that it is shown with', async () => {
  const calls = rows.flatMap(({ ours }) => ours.filter((code) => /^\w+\(/.test(code)));
  expect(calls.length).toBeGreaterThan(100);
  expect((await Promise.all(calls.map(faultIn))).flat()).toEqual([]);
  for (const wrong of ['tap(sel)', 'click(sel, { noWaitAfter: true })', "setClock('soon')"])
    expect(await faultIn(wrong), wrong).toHaveLength(1);
});

test('every option that it names is a field of a request', () => {
  const options = rows.flatMap(({ heading, ours }) => (heading === 'Option' ? ours : []));
  expect(options.length).toBeGreaterThan(10);
  expect([...options, 'testIdAttribute'].filter((name) => !(name in browserFields))).toEqual([]);
});

test("every method of Playwright's that it names is one", () => {
  const types = readFileSync(join(root, 'node_modules/playwright-core/types/types.d.ts'), 'utf8');
  const methods = rows.flatMap(({ theirs }) => theirs.flatMap((code) => /^\w+\.(\w+)\(/.exec(code)?.[1] ?? []));
  expect(methods.length).toBeGreaterThan(70);
  expect(methods.filter((name) => !new RegExp(`^  ${name}[(<]`, 'm').test(types))).toEqual([]);
});
