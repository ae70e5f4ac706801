import { join, parse } from 'node:path';
import { SetupError } from '../base/errors.ts';
import { FileSource, locationOf, testFilesIn } from '../tests/files.ts';
import type { SourceContext, Test, TestSource } from '../tests/test.ts';
import { ticketFileSource } from '../tickets/ticket-file.ts';
import { loadQuery, trackerSource } from '../tickets/tracker-source.ts';

export const fileSource = new FileSource(ticketFileSource, trackerSource);

/** The first that knows an argument takes it. */
const sources: TestSource[] = [fileSource, trackerSource];

/** The tests that the arguments and a Jira query name, in order and each once. */
export async function loadTests(targets: string[], context: SourceContext, jql?: string): Promise<Test[]> {
  const tests: Test[] = [];
  const add = (more: Test[]): void => {
    const loaded = new Set(tests.map(originOf));
    tests.push(...more.filter((test) => !loaded.has(originOf(test))));
  };
  for (const target of targets) add(await load(target, context));
  if (jql !== undefined) add(await loadQuery(jql, context));
  // A test of a suite may count on those before it, so it runs alone only when it is asked for by name.
  const inSuites = new Set(tests.flatMap(({ suite, source }) => (suite ? source.location : [])));
  const byName = new Set(targets.map((target) => locationOf(target, context.projectDir)));
  return tests.filter(({ suite, source }) => suite || !inSuites.has(source.location) || byName.has(source.location));
}

function originOf({ suite, source }: Test): string {
  return (suite ?? source).location;
}

async function load(target: string, context: SourceContext): Promise<Test[]> {
  for (const source of sources) {
    const tests = await source.load(target, context);
    if (tests) return tests;
  }
  const meant = await namesakeOf(target, context.projectDir);
  throw new SetupError(
    `There is no file or folder "${target}".`,
    meant ? `Did you mean ${meant}?` : 'Name a test file, a suite, a folder or a ticket, or start with "baas init".',
  );
}

/** A test of the project whose file has this name, in whatever folder and format. */
async function namesakeOf(target: string, projectDir: string): Promise<string | undefined> {
  const stem = (path: string): string => parse(path).name.toLowerCase();
  const files = await testFilesIn(join(projectDir, 'qa')).catch(() => []);
  const file = files.find((path) => stem(path) === stem(target));
  return file && locationOf(file, projectDir);
}
