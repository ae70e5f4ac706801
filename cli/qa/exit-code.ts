import type { RunRecord, RunVerdict } from '../../agent/index.ts';
import { exitCodes } from '../errors.ts';

const byVerdict: Record<RunVerdict, number> = {
  passed: 0,
  healed: 0,
  failed: exitCodes.failed,
  broken: exitCodes.couldNotRun,
  cancelled: exitCodes.interrupted,
};

export async function exitCodeOf(record: RunRecord): Promise<number> {
  const { failsForHealing } = await import('../../agent/index.ts');
  const isTooHealed = record.verdict === 'healed' && record.tests.some((test) => failsForHealing(test, record));
  return isTooHealed ? exitCodes.failed : byVerdict[record.verdict];
}
