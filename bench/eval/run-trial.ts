import { existsSync } from 'node:fs';
import { cp, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { runQa } from '../../agent/index.ts';
import { credentialVariables, modelSettings } from '../../llm/index.ts';
import type { BaasClient } from '../../sdk/index.ts';
import type { App, Changes } from '../apps/app.ts';
import type { Result } from './results.ts';
import { allHarmless, hasBug, isWithoutModel, namesOf, phases, type Trial, trialKey } from './trials.ts';

export interface Bench {
  app: App;
  workDir: string;
  client: BaasClient;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
}

/** What a run learns, and a plain rerun has to leave as it is. */
const memoryFolders = ['qa/memory', 'qa/effects'];

const isReadOnly = (trial: Trial): boolean => trial.phase === 'bugs' || isWithoutModel(trial);

/** The tests of a redesign share a project, so that a step is healed once, as it would be for a user. */
export function projectOf(workDir: string, trial: Trial): string {
  if (trial.phase === 'first') return join(workDir, 'first');
  if (trial.phase === 'fixed') return projectOf(workDir, { ...trial, phase: 'cold' });
  const isRedesign = trial.phase === 'redesigns' || trial.phase === 'settled';
  return join(workDir, isRedesign ? `redesigns/${trial.change}` : trialKey(trial));
}

/**
 * Gives the trial's project today's tests and what the first phase has learned, keeping what it has healed.
 * That includes the model's result on the control question, in `.baas/models`.
 */
export async function prepareProject({ app, workDir }: Bench, trial: Trial): Promise<void> {
  const projectDir = projectOf(workDir, trial);
  if (trial.phase === 'again' || trial.phase === 'cold' || isReadOnly(trial))
    await rm(join(projectDir, 'qa'), { recursive: true, force: true });
  await app.copyProject(projectDir);
  if (trial.phase !== 'again' && trial.phase !== 'redesigns' && !isReadOnly(trial)) return;
  for (const folder of [...memoryFolders, 'qa/plans', '.baas/models']) {
    const learned = join(workDir, 'first', folder);
    if (existsSync(learned)) await cp(learned, join(projectDir, folder), { recursive: true, force: false });
  }
}

function changesOf(app: App, { phase, change }: Trial): Changes {
  if (!change || phase === 'fixed') return {};
  if (phase === 'harmless') return { harmless: change === allHarmless ? namesOf(app.harmless) : [change] };
  if (phase === 'regressions') return { regression: change };
  return phase === 'bugs' || phase === 'cold' ? { bug: change } : { redesign: change };
}

export function withoutModel(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const variables = [...modelSettings.map(({ name }) => name), ...credentialVariables];
  return Object.fromEntries(Object.entries(env).filter(([name]) => !variables.includes(name)));
}

export async function runTrial({ app, workDir, client, env, signal }: Bench, trial: Trial): Promise<Result> {
  const { phase } = trial;
  const projectDir = projectOf(workDir, trial);
  // Each phase meets other featured products and order numbers, and the same ones in every evaluation.
  await using running = await app.start({ ...changesOf(app, trial), seed: phases.indexOf(phase) + 1 });

  const memoryBefore = phase === 'again' ? await readMemory(projectDir) : undefined;
  const { record, reports } = await runQa({
    projectDir,
    targets: [app.tests.get(trial.test) ?? trial.test],
    url: running.url,
    client,
    env: { ...(isWithoutModel(trial) ? withoutModel(env) : env), ...app.secrets },
    memory: isReadOnly(trial) ? 'read-only' : 'read-write',
    signal,
  });
  const [test] = record.tests;
  if (!test) throw new Error(`${trialKey(trial)} ran no test.`);
  return {
    ...trial,
    verdict: test.verdict,
    reason: test.reason,
    code: test.code,
    stoppedAt: test.steps.findIndex(({ verdict }) => verdict !== 'success') + 1 || undefined,
    stoppedOn: test.steps.find(({ verdict }) => verdict !== 'success')?.text,
    bugStruck: hasBug(trial) ? running.hasStruck?.() : undefined,
    steps: test.steps.length,
    freeSteps: test.steps.filter(({ modelCalls }) => modelCalls === 0).length,
    stepsFromMemory: test.steps.filter(({ rung }) => rung === 'remembered').length,
    memoryChanged: memoryBefore && !isDeepStrictEqual(memoryBefore, await readMemory(projectDir)),
    modelCalls: record.modelCalls,
    promptTokens: record.promptTokens,
    completionTokens: record.completionTokens,
    durationMs: record.durationMs,
    models: record.models,
    report: reports.html,
  };
}

async function readMemory(projectDir: string): Promise<Map<string, string>> {
  const folders = memoryFolders.map((folder) => join(projectDir, folder)).filter((folder) => existsSync(folder));
  const entries = await Promise.all(folders.map((folder) => readdir(folder, { recursive: true, withFileTypes: true })));
  const files = entries
    .flat()
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return new Map(await Promise.all(files.map(async (file) => [file, await readFile(file, 'utf8')] as const)));
}
