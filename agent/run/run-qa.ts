import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { BaasClient } from '../../sdk/index.ts';
import { Commands } from '../code/commands.ts';
import { describeError } from '../errors.ts';
import { Memory, type MemoryMode } from '../memory/store.ts';
import { Models } from '../model/advisor.ts';
import { Prompts } from '../model/prompts.ts';
import { chooseTarget, named, readConfig } from '../project/config.ts';
import { Knowledge } from '../project/knowledge.ts';
import { namesIn } from '../project/text-file.ts';
import { RUN_RECORD_VERSION, type RunRecord, type RunVerdict, type TestRecord } from '../run-record.ts';
import { createRunFolder, type ReportPaths } from '../runs/index.ts';
import { loadTests } from '../sources/index.ts';
import { Secrets } from '../words/values.ts';
import type { RunContext, RunEvent } from './context.ts';
import { notRun, roleOf, runTest } from './run-test.ts';

export interface QaOptions {
  /** The folder that holds `qa/` and `.baas/`. */
  projectDir: string;
  /** Test files and folders, from `projectDir`. */
  targets: string[];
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
}

/** Runs tests and writes their reports. It throws, before anything runs, when a file or a setting is wrong. */
export async function runQa(options: QaOptions): Promise<QaResult> {
  const { projectDir, client, env, signal = new AbortController().signal, retries = 0 } = options;
  const startedAt = new Date();
  const secrets = new Secrets(env);
  const warnings: string[] = [];
  const emit = (event: RunEvent): void => options.onEvent?.(secrets.maskAll(event));
  const warn = (message: string): void => {
    warnings.push(message);
    emit({ type: 'warning', message });
  };

  const config = await readConfig(projectDir);
  const models = new Models({ ...config, model: options.model ?? config.model }, env);
  const tests = (await loadTests(options.targets, { projectDir, config, env, client, signal })).map((loaded) => {
    const test = { ...loaded, variables: { ...loaded.variables, ...options.variables } };
    const target = chooseTarget(config, { name: options.target ?? test.target, url: options.url });
    const role = roleOf(test, target);
    if (role !== undefined) named(config.logins, role, 'login');
    models.choose(test.model);
    return { test, target };
  });
  const qa = join(projectDir, 'qa');
  const run: RunContext = {
    ...{ projectDir, config, client, models, secrets, signal, emit },
    commands: new Commands(await client.commands()),
    memory: await Memory.open(join(qa, 'memory'), { mode: options.memory, warn }),
    knowledge: await Knowledge.open(join(qa, 'knowledge')),
    prompts: await Prompts.open(join(qa, 'prompts')),
    files: await filesIn(join(qa, 'files')),
    folder: await createRunFolder(projectDir),
    failedLogins: new Map(),
  };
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

  for (const [index, { test, target }] of tests.entries()) {
    const result = record.tests[index];
    if (result)
      await test
        .publish?.(result, { record, folder: run.folder.path, target })
        .catch((error) => warn(describeError(error)));
  }
  return { record, folder: run.folder.path, reports };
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
