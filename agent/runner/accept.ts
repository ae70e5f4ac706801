import { acceptLooks } from '../built-in/looks.ts';
import { type Accepted, acceptChanges } from '../effects/baselines.ts';
import type { StoredRun } from '../results/store/index.ts';

/** Takes the unexpected changes and the new pictures of a run as intended. `only` is the place of one test. */
export async function acceptRun(projectDir: string, run: StoredRun, only?: number): Promise<Accepted[]> {
  const looks = await acceptLooks(projectDir, run, only);
  const hasChanges = run.record.tests.some(({ steps }, index) => steps.at(-1)?.unexpected && index === (only ?? index));
  return looks.length > 0 && !hasChanges ? looks : [...(await acceptChanges(projectDir, run.record, only)), ...looks];
}
