import { afterAll, beforeAll } from 'vitest';
import { BaasClient } from '../../sdk/index.ts';
import { startTestServer } from '../../testing/server.ts';
import { runQa } from '../index.ts';
import { password, startPantry } from './pantry.ts';
import { makeProject } from './project.ts';

/** A Markdown test. What follows → in a step is its expected result. */
export function markdown(name: string, ...steps: string[]): string {
  return `# ${name}\n${steps.map((step, index) => `${index + 1}. ${step.replace(' → ', '\n   - Expected: ')}`).join('\n')}\n`;
}

/** A project with these tests, which does not wait long for what will not come. */
export function projectWith(tests: Record<string, string[]>, files = {}, config = '') {
  const written = Object.entries(tests).map(([name, steps]) => [`qa/tests/${name}.md`, markdown(name, ...steps)]);
  return makeProject({
    ...Object.fromEntries(written),
    'qa/config.yaml': `commandTimeout: 1s\nvideo: false\n${config}`,
    ...files,
  });
}

/** One server for a file of tests. */
export function useAgent(serverEnv = {}) {
  let server;
  const client = () => new BaasClient({ url: server.url, apiKey: server.apiKey });
  beforeAll(async () => {
    server = await startTestServer(serverEnv);
  });
  afterAll(() => server?.close());

  /** Runs against `app`, or else against a fresh pantry with these switches. */
  async function run(project, { model, app, switches = [], env, ...options } = {}) {
    await using fresh = app ? undefined : await startPantry(...switches);
    const pantry = app ?? fresh;
    const { record } = await runQa({
      projectDir: project.dir,
      targets: ['qa'],
      url: pantry.url,
      client: client(),
      env: { ...model?.env, PANTRY_PASSWORD: password, ...env },
      ...options,
    });
    const [first] = record.tests;
    // What an assertion shows when it fails: the verdict, with its reason.
    const outcome = [first.verdict, first.reason].filter(Boolean).join(': ');
    return { ...record, first, outcome, rungs: first.steps.map(({ rung }) => rung), pantry };
  }
  return { run, client };
}
