// Every error code has an entry on the troubleshooting page, and every entry has a code.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diagnoses } from '../../agent/base/failure.ts';
import { ConnectionError } from '../../sdk/index.ts';
import { helpOn, statusByCode } from '../../server/errors.ts';
import { readPage, root } from './pages.ts';

const { text, anchors } = readPage('docs/troubleshooting.md');
const entries = text
  .split(/^## /m)
  .flatMap((section) =>
    Array.from(section.matchAll(/^### ([A-Z_]+)\n\n(.+)/gm), ([, code, body]) => ({ code, body, section })),
  );
const entryOf = (code) => entries.find((entry) => entry.code === code);

/** A program's codes are an open set of strings, for the sake of plugins, so they are found in the source. */
function codesInSource() {
  const files = ['grammar', 'sdk', 'server'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true })
      .filter((file) => /(?<!\.test)\.ts$/.test(file) && !/testing|node_modules|dist/.test(file))
      .map((file) => readFileSync(join(root, folder, file), 'utf8')),
  );
  const places = /(?:new (?:\w*Error|Halt|NotYet)\(\s*|\bcode: |^ {2}\| )'([A-Z]+(?:_[A-Z]+)*)'/gm;
  return Array.from(files.join('\n').matchAll(places), ([, code]) => code);
}

test('the page has one entry for each code of the server, the SDK and the agent, and no other', () => {
  const ofConnections = [true, false].map((mayHaveRun) => new ConnectionError('', { mayHaveRun }).code);
  const codes = new Set([...Object.keys({ ...statusByCode, ...diagnoses }), ...codesInSource(), ...ofConnections]);
  expect(entries.map(({ code }) => code).sort()).toEqual([...codes].sort());
});

test.each(Object.entries(statusByCode))('%s is said to be HTTP %i', (code, status) => {
  expect(entryOf(code).body).toMatch(new RegExp(`^HTTP ${status}\\b`));
});

test.each(Object.values(diagnoses))('$code is listed under its cause, $cause', ({ code, cause }) => {
  expect(entryOf(code).section.split('\n')[0]).toBe(`Cause: ${cause}`);
});

test("a reply's help is an anchor of the page", () => {
  const links = anchors.map((anchor) => `docs/troubleshooting.md#${anchor}`);
  expect(links).toEqual(expect.arrayContaining(entries.map(({ code }) => helpOn(code))));
});
