import { readdir, stat } from 'node:fs/promises';
import { basename, extname, join, relative, resolve } from 'node:path';
import { SetupError } from '../errors.ts';
import { readTicketFile } from '../planning/ticket-file.ts';
import { testOfTicket } from '../planning/ticket-test.ts';
import { readText } from '../project/text-file.ts';
import { readMarkdown } from './markdown.ts';
import type { Test, TestSource } from './source.ts';
import { parseTest } from './test-fields.ts';
import { readYaml } from './yaml.ts';

const testFileName = /\.(md|markdown|ya?ml)$/i;
const neverATest = /^(\.|node_modules$|readme\.)/i;
const otherPartsOfQa = /^(config\.ya?ml|files|knowledge|logins|memory|plans|prompts)$/;

export const fileSource: TestSource = {
  async load(argument, context) {
    const { projectDir } = context;
    const path = resolve(projectDir, argument);
    const found = await stat(path).catch(() => undefined);
    if (!found) return undefined;
    const files = found.isDirectory() ? await testFilesIn(path) : [path];
    if (files.length === 0) throw new SetupError(`There are no tests in ${argument}.`, 'Tests are .md or .yaml files.');
    const tests: Test[] = [];
    for (const file of files) {
      const ticket = await readTicketFile(file);
      const source = { kind: 'ticket', location: locationOf(file, projectDir) };
      tests.push(
        ...(ticket ? [await testOfTicket(ticket, { source }, context)] : await readTestFile(file, projectDir)),
      );
    }
    return tests;
  },
};

export async function readTestFile(path: string, projectDir: string): Promise<Test[]> {
  const location = locationOf(path, projectDir);
  const isYaml = /\.ya?ml$/i.test(path);
  const text = await readText(path);
  if (text.includes('\0')) throw new SetupError(`${location} is not a text file.`, 'Tests are Markdown or YAML.');
  const drafts = (isYaml ? readYaml : readMarkdown)(text, location);
  return drafts.map((draft, index) => {
    const fields = parseTest(draft, location);
    const fileName = basename(path, extname(path)) + (drafts.length > 1 ? ` ${index + 1}` : '');
    return { ...fields, name: fields.name ?? fileName, source: { kind: isYaml ? 'yaml' : 'markdown', location } };
  });
}

function locationOf(path: string, projectDir: string): string {
  return relative(projectDir, path).replaceAll('\\', '/');
}

async function testFilesIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  entries.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const files: string[] = [];
  for (const entry of entries) {
    if (neverATest.test(entry.name) || (basename(folder) === 'qa' && otherPartsOfQa.test(entry.name))) continue;
    if (entry.isDirectory()) files.push(...(await testFilesIn(join(folder, entry.name))));
    else if (testFileName.test(entry.name)) files.push(join(folder, entry.name));
  }
  return files;
}
