import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { BaasClient } from '../../sdk/index.ts';
import { describeError } from '../base/errors.ts';
import { Secrets } from '../base/secrets.ts';
import { readConfig } from '../project/config.ts';
import { listTests, testHistory } from '../results/history/index.ts';
import { FileSource, locationOf, testFilesIn } from '../tests/files.ts';
import type { SourceContext } from '../tests/test.ts';
import { ticketFileSource } from '../tickets/ticket-file.ts';
import { recognize } from '../tickets/trackers.ts';
import type { Handlers, QaSetup } from './handler.ts';
import { Refusal } from './refusal.ts';
import type { TestFile } from './types.ts';

/** For a list, a suite's ticket is only its key. Reading it would make the list wait for the tracker. */
const fileSource = new FileSource(ticketFileSource, {
  async load(reference, { env }) {
    const found = recognize(reference, env);
    return found && [{ name: found.key, source: { kind: found.kind.id, location: found.key }, steps: [] }];
  },
});

export function testHandlers(setup: QaSetup): Handlers<'test'> {
  return {
    'get /test-files': () => testFiles(setup),
    'get /tests': () => listTests(setup.projectDir),
    'get /tests/:id': ({ params }) => testHistory(setup.projectDir, params.id, { limit: 100 }),
  };
}

/** The files that `baas qa` would run, by their paths from the project. */
async function testPaths(projectDir: string): Promise<string[]> {
  const qa = join(projectDir, 'qa');
  return existsSync(qa) ? (await testFilesIn(qa)).map((file) => locationOf(file, projectDir)) : [];
}

/** A caller names only the project's own tests, and no other file of this machine. */
export async function requireTestFiles(projectDir: string, files: string[]): Promise<void> {
  const known = await testPaths(projectDir);
  const unknown = files.find((file) => !known.includes(file));
  if (unknown !== undefined) throw new Refusal('NOT_FOUND', `There is no test file ${unknown} in qa/.`);
}

async function testFiles({ projectDir, env, server }: QaSetup): Promise<TestFile[]> {
  const context: SourceContext = {
    ...{ projectDir, env, config: await readConfig(projectDir), client: new BaasClient(server) },
    ...{ memory: 'read-only', secrets: new Secrets(env), signal: AbortSignal.timeout(20_000), warn: () => {} },
  };
  const files: TestFile[] = [];
  for (const path of await testPaths(projectDir)) {
    try {
      const tests = (await fileSource.load(path, context)) ?? [];
      files.push({ path, names: tests.map(({ name }) => name), suite: tests[0]?.suite?.name });
    } catch (error) {
      files.push({ path, names: [], problem: describeError(error) });
    }
  }
  return files;
}
