import { SetupError } from '../errors.ts';
import { fileSource } from './files.ts';
import type { SourceContext, Test, TestSource } from './source.ts';

/** The first that knows an argument takes it. */
const sources: TestSource[] = [fileSource];

/** The tests that the arguments name, in order and each once. */
export async function loadTests(targets: string[], context: SourceContext): Promise<Test[]> {
  const tests: Test[] = [];
  for (const target of targets) {
    const loaded = new Set(tests.map(({ source }) => source.location));
    tests.push(...(await load(target, context)).filter(({ source }) => !loaded.has(source.location)));
  }
  return tests;
}

async function load(target: string, context: SourceContext): Promise<Test[]> {
  for (const source of sources) {
    const tests = await source.load(target, context);
    if (tests) return tests;
  }
  throw new SetupError(
    `There is no file or folder "${target}".`,
    'Name a test file or a folder, or start with "baas init".',
  );
}
