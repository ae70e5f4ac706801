import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, extname, join, relative, resolve } from 'node:path';
import { SetupError } from '../base/errors.ts';
import { readText } from '../base/files.ts';
import { parseTests, withOwnNames } from './examples.ts';
import { formatOf, formats, markdown } from './formats.ts';
import { inSuite, readSuite, type SuiteFile } from './suite.ts';
import type { SourceContext, Suite, Test, TestSource } from './test.ts';

/** `~$` begins the lock file of an open workbook. */
const neverTests = ['.', '~$', 'node_modules', 'readme.'];
const otherPartsOfQa = ['config.yaml', 'config.yml', 'files', 'knowledge', 'logins', 'memory', 'plans', 'prompts'];

/** By their name and not their folder, since `qa/effects` may hold a user's tests as well. */
export const effectsExtension = '.effects.yaml';

const formatsHint = `Tests are ${formats.map(({ name }) => name).join(', ')} files.`;

/** Tests, suites and folders of them. `ticketFiles` may claim a file, and `trackers` the other entries of a suite. */
export class FileSource implements TestSource {
  readonly #ticketFiles: TestSource;
  readonly #trackers: TestSource;

  constructor(ticketFiles: TestSource, trackers: TestSource) {
    this.#ticketFiles = ticketFiles;
    this.#trackers = trackers;
  }

  async load(argument: string, context: SourceContext): Promise<Test[] | undefined> {
    const { projectDir } = context;
    const suites = ['yaml', 'yml', 'md'].map((extension) => join('qa', 'suites', `${argument}.${extension}`));
    const files = await filesAt([argument, ...suites].map((path) => resolve(projectDir, path)));
    if (!files) return undefined;
    if (files.length === 0) throw new SetupError(`There are no tests in ${argument}.`, formatsHint);
    const tests: Test[] = [];
    for (const file of files) {
      const suite = await readSuiteFile(file, projectDir);
      tests.push(...(await (suite ? this.#testsOfSuite(suite, context) : this.#testsOfFile(file, context))));
    }
    return tests;
  }

  async #testsOfFile(file: string, context: SourceContext): Promise<Test[]> {
    return (await this.#ticketFiles.load(file, context)) ?? readTestFile(file, context.projectDir);
  }

  async #testsOfSuite(file: SuiteFile, context: SourceContext): Promise<Test[]> {
    const tests: Test[] = [];
    for (const member of file.members) {
      const found = 'steps' in member ? [member] : await this.#testsNamed(member.reference, file.suite, context);
      tests.push(...found.map((test) => inSuite(test, file, 'steps' in member ? {} : member.settings)));
    }
    return tests;
  }

  async #testsNamed(reference: string, { location }: Suite, context: SourceContext): Promise<Test[]> {
    const { projectDir } = context;
    const bases = [dirname(location), 'qa', 'qa/tests', '.'];
    const files = await filesAt(bases.map((base) => resolve(projectDir, base, reference.replaceAll('\\', '/'))));
    const tests: Test[] = files ? [] : ((await this.#trackers.load(reference, context)) ?? []);
    for (const file of files ?? []) {
      if (!(await readSuiteFile(file, projectDir))) tests.push(...(await this.#testsOfFile(file, context)));
      else if (formatOf(reference))
        throw new SetupError(`${location} lists ${reference}, which is a suite.`, 'List its tests instead.');
    }
    if (tests.length > 0) return tests;
    throw new SetupError(
      `${location} lists "${reference}", where there is no test.`,
      'Give the path of a test file or folder, from the suite or from qa/, or the key of a ticket.',
    );
  }
}

/** The first of these paths that exists: the file itself, or the test files of the folder. */
async function filesAt(paths: string[]): Promise<string[] | undefined> {
  for (const path of paths) {
    const found = await stat(path).catch(() => undefined);
    if (found) return found.isDirectory() ? testFilesIn(path) : [path];
  }
  return undefined;
}

async function readSuiteFile(path: string, projectDir: string): Promise<SuiteFile | undefined> {
  if (!['markdown', 'yaml'].includes((formatOf(path) ?? markdown).id)) return undefined;
  return readSuite(await readText(path), locationOf(path, projectDir));
}

/** `draft` is read in place of the file's own text. */
export async function readTestFile(path: string, projectDir: string, draft?: string): Promise<Test[]> {
  const file = locationOf(path, projectDir);
  const { id: kind, isBinary, loadReader } = formatOf(path) ?? markdown;
  const source = { file, text: isBinary ? '' : (draft ?? (await readText(path))) };
  if (source.text.includes('\0')) throw new SetupError(`${file} is not a text file.`, formatsHint);
  const read = await loadReader();
  const drafts = await read(source, path);
  const tests = drafts.flatMap((given, index) =>
    parseTests(given, source, basename(path, extname(path)) + (drafts.length > 1 ? ` ${index + 1}` : '')),
  );
  return withOwnNames(tests).map((test) => ({ ...test, source: { kind, location: file } }));
}

export function locationOf(path: string, projectDir: string): string {
  return relative(projectDir, resolve(projectDir, path)).replaceAll('\\', '/');
}

export async function testFilesIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  entries.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const files: string[] = [];
  for (const entry of entries) {
    if (neverTests.some((start) => entry.name.toLowerCase().startsWith(start))) continue;
    if (entry.name.endsWith(effectsExtension)) continue;
    if (basename(folder) === 'qa' && otherPartsOfQa.includes(entry.name)) continue;
    if (entry.isDirectory()) files.push(...(await testFilesIn(join(folder, entry.name))));
    else if (formatOf(entry.name)) files.push(join(folder, entry.name));
  }
  return files;
}
