import type { RunVerdict, TestRecord, Usage } from './record.ts';

/** Of a run that was not stopped. */
export function verdictOf(tests: TestRecord[]): RunVerdict {
  const has = (verdict: string): boolean =>
    tests.some((test) => test.verdict === verdict && !(test.quarantined && verdict !== 'healed'));
  if (has('failed') || has('timeout')) return 'failed';
  // A quarantined test excuses only itself, and not the tests of its suite that it kept from running.
  return has('broken') || has('skipped') ? 'broken' : has('healed') ? 'healed' : 'passed';
}

export function usageOf(parts: Usage[]): Usage {
  const total = (field: keyof Usage): number => parts.reduce((sum, part) => sum + part[field], 0);
  return {
    modelCalls: total('modelCalls'),
    promptTokens: total('promptTokens'),
    completionTokens: total('completionTokens'),
  };
}
