import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { TestVerdict, Usage } from '../../agent/index.ts';
import { writeAtomically } from '../../util/write-atomically.ts';
import { type Trial, trialKey } from './trials.ts';

const version = 1;

export interface Result extends Trial, Usage {
  verdict: TestVerdict;
  reason?: string;
  code?: string;
  /** The step that did not succeed, counted from 1. */
  stoppedAt?: number;
  /** Its words. */
  stoppedOn?: string;
  /** False when the trial's bug never changed a request or a page. */
  bugStruck?: boolean;
  steps: number;
  stepsFromMemory: number;
  /** Those that made no model call. */
  freeSteps: number;
  /** Known only in the `again` phase. */
  memoryChanged?: boolean;
  durationMs: number;
  models: string[];
  report: string;
  /** Set when the trial was run more than once, so that trying until it works stays visible. */
  earlier?: { attempts: number; modelCalls: number };
}

export function passed(result: Result | undefined): boolean {
  return result?.verdict === 'passed' || result?.verdict === 'healed';
}

function resultFile(workDir: string, trial: Trial): string {
  return join(workDir, 'results', `${trialKey(trial)}.json`);
}

export async function readResult(workDir: string, trial: Trial): Promise<Result | undefined> {
  const file = resultFile(workDir, trial);
  if (!existsSync(file)) return undefined;
  const stored = JSON.parse(await readFile(file, 'utf8'));
  if (stored.version !== version) throw new Error(`${file} is from another version. Use a new work folder.`);
  return stored.result;
}

export async function saveResult(workDir: string, result: Result): Promise<void> {
  const last = await readResult(workDir, result);
  const earlier = last && {
    attempts: (last.earlier?.attempts ?? 0) + 1,
    modelCalls: (last.earlier?.modelCalls ?? 0) + last.modelCalls,
  };
  await writeAtomically(
    resultFile(workDir, result),
    JSON.stringify({ version, result: { ...result, earlier } }, null, 2),
  );
}
