import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, extname, join, relative, resolve } from 'node:path';
import { SetupError } from '../base/errors.ts';
import { readText } from '../base/files.ts';
import { jiraSource } from '../tickets/jira/source.ts';
import { readTicketFile } from '../tickets/ticket-file.ts';
import { testOfTicket } from '../tickets/ticket-test.ts';
import { readMarkdown } from './markdown.ts';
import { inSuite, readSuite, type SuiteFile } from './suite.ts';
import type { SourceContext, Suite, Test, TestSource } from './test.ts';
import { parseTest } from './test-fields.ts';
import { readYaml } from './yaml.ts';

const testFileName = /\.(md|markdown|ya?ml)$/i;
const neverATest = /^(\.|node_modules$|readme\.)/i;
const otherPartsOfQa = /^(config\.ya?ml|files|knowledge|logins|memory|plans|prompts)$/;

export const fileSource: TestSource = {
  async load(argument, context) {
    const { projectDir } = context;
    const suites = ['yaml', 'yml', 'md'].map((extension) => join('qa', 'suites', `${argument}.${extension}`));
    const files = await filesAt([argument, ...suites].map((path) => resolve(projectDir, path)));
    if (!files) return undefined;
    if (files.length === 0) throw new SetupError(`There are no tests in ${argument}.`, 'Tests are .md or .yaml files.');
    const tests: Test[] = [];
    for (const file of files) {
      const suite = await readSuiteFile(file, projectDir);
      tests.push(...(await (suite ? testsOfSuite(suite, context) : testsOfFile(file, context))));
    }
    return tests;
  },
};

/** The first of these paths that exists: the file itself, or the test files of the folder. */
async function filesAt(paths: string[]): Promise<string[] | undefined> {
  for (const path of paths) {
    const found = await stat(path).catch(() => undefined);
    if (found) return found.isDirectory() ? testFilesIn(path) : [path];
  }
  return undefined;
}

async function readSuiteFile(path: string, projectDir: string): Promise<SuiteFile | undefined> {
  return readSuite(await readText(path), locationOf(path, projectDir));
}

async function testsOfFile(file: string, context: SourceContext): Promise<Test[]> {
  const ticket = await readTicketFile(file);
  const source = { kind: 'ticket', location: locationOf(file, context.projectDir) };
  return ticket ? [await testOfTicket(ticket, { source }, context)] : readTestFile(file, context.projectDir);
}

async function testsOfSuite(file: SuiteFile, context: SourceContext): Promise<Test[]> {
  const tests: Test[] = [];
  for (const member of file.members) {
    const found = 'steps' in member ? [member] : await testsNamed(member.reference, file.suite, context);
    tests.push(...found.map((test) => inSuite(test, file, 'steps' in member ? {} : member.settings)));
  }
  return tests;
}

async function testsNamed(reference: string, { location }: Suite, context: SourceContext): Promise<Test[]> {
  const { projectDir } = context;
  const bases = [dirname(location), 'qa', 'qa/tests', '.'];
  const files = await filesAt(bases.map((base) => resolve(projectDir, base, reference.replaceAll('\\', '/'))));
  const tests: Test[] = files ? [] : ((await jiraSource.load(reference, context)) ?? []);
  for (const file of files ?? []) {
    if (!(await readSuiteFile(file, projectDir))) tests.push(...(await testsOfFile(file, context)));
    else if (testFileName.test(reference))
      throw new SetupError(`${location} lists ${reference}, which is a suite.`, 'List its tests instead.');
  }
  if (tests.length > 0) return tests;
  throw new SetupError(
    `${location} lists "${reference}", where there is no test.`,
    'Give the path of a test file or folder, from the suite or from qa/, or the key of a ticket.',
  );
}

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

export function locationOf(path: string, projectDir: string): string {
  return relative(projectDir, resolve(projectDir, path)).replaceAll('\\', '/');
}

export async function testFilesIn(folder: string): Promise<string[]> {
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
