import { existsSync } from 'node:fs';
import { cp, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { runQa } from '../../agent/index.ts';
import type { BaasClient } from '../../sdk/index.ts';
import type { App } from './app.ts';
import type { Result } from './results.ts';
import { hasBug, phases, type Trial, trialKey } from './trials.ts';

export interface Bench {
  app: App;
  workDir: string;
  client: BaasClient;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
}

const memoryOf = (projectDir: string): string => join(projectDir, 'qa', 'memory');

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
  if (trial.phase === 'again' || hasBug(trial)) await rm(join(projectDir, 'qa'), { recursive: true, force: true });
  await app.copyProject(projectDir);
  if (!['again', 'bugs', 'redesigns'].includes(trial.phase)) return;
  for (const folder of ['qa/memory', 'qa/plans', '.baas/models']) {
    const learned = join(workDir, 'first', folder);
    if (existsSync(learned)) await cp(learned, join(projectDir, folder), { recursive: true, force: false });
  }
}

export async function runTrial({ app, workDir, client, env, signal }: Bench, trial: Trial): Promise<Result> {
  const { phase, change } = trial;
  const projectDir = projectOf(workDir, trial);
  const switches = hasBug(trial) ? { bug: change } : phase === 'fixed' ? {} : { redesign: change };
  // Each phase meets other featured products and order numbers, and the same ones in every evaluation.
  await using running = await app.start({ ...switches, seed: phases.indexOf(phase) + 1 });

  const memoryBefore = phase === 'again' ? await readMemory(projectDir) : undefined;
  const { record, reports } = await runQa({
    projectDir,
    targets: [app.tests.get(trial.test) ?? trial.test],
    url: running.url,
    client,
    env: { ...env, ...app.secrets },
    memory: phase === 'bugs' ? 'read-only' : 'read-write',
    signal,
  });
  const [test] = record.tests;
  if (!test) throw new Error(`${trialKey(trial)} ran no test.`);
  return {
    ...trial,
    verdict: test.verdict,
    reason: test.reason,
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
  const folder = memoryOf(projectDir);
  const entries = existsSync(folder) ? await readdir(folder, { recursive: true, withFileTypes: true }) : [];
  const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  return new Map(await Promise.all(files.map(async (file) => [file, await readFile(file, 'utf8')] as const)));
}
