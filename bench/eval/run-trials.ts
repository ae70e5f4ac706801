import { passed, type Result, readResult, saveResult } from './results.ts';
import { type Bench, prepareProject, projectOf, runTrial } from './run-trial.ts';
import { hasBug, phases, prerequisite, type Trial } from './trials.ts';

export interface Schedule {
  workers: number;
  /** Runs a trial even though it has a verdict. A broken one is always run again. */
  redo: boolean;
  onResult(result: Result): void;
}

export async function runTrials(bench: Bench, trials: Trial[], { workers, redo, onResult }: Schedule): Promise<void> {
  const { workDir, signal } = bench;

  async function isDue(trial: Trial): Promise<boolean> {
    const needed = prerequisite(trial);
    const earlier = needed && (await readResult(workDir, needed));
    if (needed && !(hasBug(needed) ? earlier?.verdict === 'failed' : passed(earlier))) return false;
    const result = await readResult(workDir, trial);
    return redo || !result || result.verdict === 'broken';
  }

  for (const phase of phases) {
    const queue: Trial[] = [];
    for (const trial of trials) if (trial.phase === phase && (await isDue(trial))) queue.push(trial);
    const oneForEachProject = new Map(queue.map((trial) => [projectOf(workDir, trial), trial]));
    for (const trial of oneForEachProject.values()) await prepareProject(bench, trial);

    const work = async (): Promise<void> => {
      for (let trial = queue.shift(); trial && !signal.aborted; trial = queue.shift()) {
        const result = await runTrial(bench, trial);
        if (signal.aborted) return;
        await saveResult(workDir, result);
        onResult(result);
      }
    };
    await Promise.all(Array.from({ length: workers }, work));
  }
}
