import { SetupError } from '../errors.ts';
import { jiraSource, loadQuery } from '../jira/source.ts';
import { fileSource } from './files.ts';
import type { SourceContext, Test, TestSource } from './source.ts';

/** The first that knows an argument takes it. */
const sources: TestSource[] = [fileSource, jiraSource];

/** The tests that the arguments and a Jira query name, in order and each once. */
export async function loadTests(targets: string[], context: SourceContext, jql?: string): Promise<Test[]> {
  const tests: Test[] = [];
  const add = (more: Test[]): void => {
    const loaded = new Set(tests.map(({ source }) => source.location));
    tests.push(...more.filter(({ source }) => !loaded.has(source.location)));
  };
  for (const target of targets) add(await load(target, context));
  if (jql !== undefined) add(await loadQuery(jql, context));
  return tests;
}

async function load(target: string, context: SourceContext): Promise<Test[]> {
  for (const source of sources) {
    const tests = await source.load(target, context);
    if (tests) return tests;
  }
  throw new SetupError(
    `There is no file or folder "${target}".`,
    'Name a test file, a folder or a Jira ticket, or start with "baas init".',
  );
}
