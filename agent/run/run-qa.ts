import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BaasClient } from '../../sdk/index.ts';
import { Commands } from '../code/commands.ts';
import { describeError, SetupError } from '../errors.ts';
import { type Publication, publishRun, ticketTests } from '../jira/publish.ts';
import { Memory, type MemoryMode } from '../memory/store.ts';
import { Advisor, Models } from '../model/advisor.ts';
import { Prompts } from '../model/prompts.ts';
import { planMarkdown } from '../planning/plan-markdown.ts';
import { chooseTarget, named, readConfig, type Target } from '../project/config.ts';
import { Knowledge } from '../project/knowledge.ts';
import { namesIn } from '../project/text-file.ts';
import { RUN_RECORD_VERSION, type RunRecord, type RunVerdict, type TestRecord } from '../run-record.ts';
import { createRunFolder, type ReportPaths } from '../runs/index.ts';
import { loadTests } from '../sources/index.ts';
import type { Test } from '../sources/source.ts';
import { Secrets } from '../words/values.ts';
import type { RunContext, RunEvent } from './context.ts';
import { roleOf } from './login.ts';
import { withPlan } from './plan.ts';
import { notRun, runTest } from './run-test.ts';

export interface QaOptions {
  /** The folder that holds `qa/` and `.baas/`. */
  projectDir: string;
  /** Test files and folders, from `projectDir`, and the keys or addresses of Jira tickets. */
  targets: string[];
  /** A query for more tickets. */
  jql?: string;
  /** A query that finds nothing is no error. */
  allowEmpty?: boolean;
  /** False comments on tickets and leaves their status as it is. */
  transition?: boolean;
  /** Writes nothing to Jira. */
  dryRun?: boolean;
  client: BaasClient;
  /** Where secrets and the model's settings come from. */
  env: NodeJS.ProcessEnv;
  /** The app, in place of the target's address. */
  url?: string;
  /** A target of the config, in place of each test's own. */
  target?: string;
  /** A model entry of the config, for tests that name none. */
  model?: string;
  /** They win over those of the config and of the tests. */
  variables?: Record<string, string>;
  memory?: MemoryMode;
  retries?: number;
  /** Stops the run, whose reports are still written. */
  signal?: AbortSignal;
  onEvent?(event: RunEvent): void;
}

export interface QaResult {
  record: RunRecord;
  /** The path of the run's folder. */
  folder: string;
  reports: ReportPaths;
  /** One for each Jira ticket that was tested. */
  publications: Publication[];
}

export type PlanResult = { name: string } & ({ markdown: string } | { problem: string });

interface Prepared {
  run: RunContext;
  tests: { test: Test; target: Target }[];
  warnings: string[];
}

/** Reads the project and the tests. The run's folder is made below `home`. */
async function prepare(options: QaOptions, home: string): Promise<Prepared> {
  const { projectDir, client, env, signal = new AbortController().signal, memory = 'read-write', jql } = options;
  const secrets = new Secrets(env);
  const warnings: string[] = [];
  const emit = (event: RunEvent): void => options.onEvent?.(secrets.maskAll(event));
  const warn = (message: string): void => {
    warnings.push(message);
    emit({ type: 'warning', message });
  };

  const config = await readConfig(projectDir);
  const models = new Models({ ...config, model: options.model ?? config.model }, env);
  const all = await loadTests(options.targets, { projectDir, config, env, client, memory, secrets, signal, warn }, jql);
  if (jql !== undefined && all.length === 0 && !options.allowEmpty)
    throw new SetupError('No ticket matches the query.', 'If that is to be expected, add --allow-empty.');
  const tests = all.map((loaded) => {
    const test = { ...loaded, variables: { ...loaded.variables, ...options.variables } };
    const target = chooseTarget(config, { name: options.target ?? test.target, url: options.url });
    const role = roleOf(test, target);
    if (role !== undefined) named(config.logins, role, 'login');
    models.choose(test.model);
    const mayMove = options.transition !== false && target.transition !== false;
    return { test: { ...test, ticket: test.ticket && { ...test.ticket, mayMove } }, target };
  });
  const qa = join(projectDir, 'qa');
  const run: RunContext = {
    ...{ projectDir, config, client, models, secrets, signal, emit },
    commands: new Commands(await client.commands()),
    memory: await Memory.open(join(qa, 'memory'), { mode: memory, warn }),
    knowledge: await Knowledge.open(join(qa, 'knowledge')),
    prompts: await Prompts.open(join(qa, 'prompts')),
    files: await filesIn(join(qa, 'files')),
    folder: await createRunFolder(home),
    failedLogins: new Map(),
  };
  return { run, tests, warnings };
}

/** Runs tests and writes their reports. It throws, before anything runs, when a file or a setting is wrong. */
export async function runQa(options: QaOptions): Promise<QaResult> {
  const { projectDir, env, dryRun, retries = 0 } = options;
  const startedAt = new Date();
  const { run, tests, warnings } = await prepare(options, projectDir);
  const { models, secrets, signal, emit } = run;
  emit({ type: 'runStarted', runId: run.folder.id, tests: tests.length });

  const results: TestRecord[] = [];
  for (const { test, target } of tests) {
    const result = signal.aborted
      ? { ...notRun(test, target), reason: 'The run was stopped.' }
      : await runTest(test, target, run, retries);
    results.push(result);
    emit({ type: 'testFinished', test: result });
  }
  const total = (field: 'modelCalls' | 'promptTokens' | 'completionTokens'): number =>
    results.reduce((sum, test) => sum + test[field], 0);
  const record = secrets.maskAll<RunRecord>({
    version: RUN_RECORD_VERSION,
    runId: run.folder.id,
    verdict: signal.aborted ? 'cancelled' : verdictOf(results),
    startedAt: startedAt.toISOString(),
    durationMs: Date.now() - startedAt.getTime(),
    modelCalls: total('modelCalls'),
    promptTokens: total('promptTokens'),
    completionTokens: total('completionTokens'),
    models: models.thatAnswered(),
    warnings: [...warnings],
    tests: results,
  });
  const reports = await run.folder.finish(record);
  if (!dryRun && ticketTests(record).length > 0) emit({ type: 'publishing' });
  const publications = await publishRun({ record, path: run.folder.path }, { env, dryRun, signal });
  return { record, folder: run.folder.path, reports, publications };
}

/** Plans tests without running them, and gives each as Markdown. It leaves no run behind, and writes nothing to Jira. */
export async function planQa(options: QaOptions): Promise<PlanResult[]> {
  const scratch = await mkdtemp(join(tmpdir(), 'baas-plan-'));
  try {
    const { run, tests } = await prepare(options, scratch);
    const plans: PlanResult[] = [];
    for (const { test, target } of tests) {
      const signal = AbortSignal.any([run.signal, AbortSignal.timeout(test.timeout ?? run.config.timeout)]);
      const advisor = new Advisor(run.models.choose(test.model), { ...run, signal });
      const outcome = await withPlan(test, { run, target, advisor, signal }).then(
        (planned) => ({ markdown: planMarkdown(planned) }),
        (error) => ({ problem: describeError(error) }),
      );
      plans.push(run.secrets.maskAll({ name: test.name, ...outcome }));
    }
    return plans;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

function verdictOf(tests: TestRecord[]): RunVerdict {
  const has = (verdict: string): boolean =>
    tests.some((test) => test.verdict === verdict && !(test.quarantined && verdict !== 'healed'));
  if (has('failed') || has('timeout')) return 'failed';
  return has('broken') ? 'broken' : has('healed') ? 'healed' : 'passed';
}

async function filesIn(folder: string): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  for (const name of await namesIn(folder, { recursive: true })) {
    if (!/(^|\/)\./.test(name) && (await stat(join(folder, name)).catch(() => undefined))?.isFile())
      files.set(name, join(folder, name));
  }
  return files;
}
