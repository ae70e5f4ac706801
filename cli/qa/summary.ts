import { relative } from 'node:path';
import {
  failsForHealing,
  failureClasses,
  fullName,
  hasProblem,
  isExcused,
  oneLine,
  type RunRecord,
  type TestRecord,
  type TestVerdict,
} from '../../agent/index.ts';
import { counted, duration } from '../../util/format.ts';

const verdictOrder: TestVerdict[] = ['passed', 'healed', 'failed', 'timeout', 'broken', 'cancelled', 'skipped'];

function troubleLine(test: TestRecord): string {
  const cause = test.failure ? `, likely ${failureClasses[test.failure.class]}` : '';
  const next = test.nextStep ? `\n  Next step: ${oneLine(test.nextStep)}` : '';
  return `${test.verdict}${test.quarantined ? ' in quarantine' : ''}: ${fullName(test)} (${oneLine(test.source.location)})${cause}${next}`;
}

export function summary(run: RunRecord, report: string): string {
  const { verdict, tests, durationMs, modelCalls, promptTokens, completionTokens } = run;
  const tally = (name: string, fits: (test: TestRecord) => boolean): string[] => {
    const { length } = tests.filter(fits);
    return length > 0 ? [`${length} ${name}`] : [];
  };
  const verdicts = verdictOrder.flatMap((kind) => tally(kind, (test) => test.verdict === kind));
  const marks = [...tally('flaky', (test) => test.flaky), ...tally('in quarantine', isExcused)];
  const steps = tests.flatMap((test) => test.steps);
  const onRung = (rung: string): number => steps.filter((step) => step.rung === rung).length;
  const tooHealed = tests.filter((test) => failsForHealing(test, run));
  const troubled = tests.filter(hasProblem);
  return [
    ...(tests.length > 1 ? [...troubled, ...tooHealed].map(troubleLine) : []),
    `${verdict.toUpperCase()} in ${duration(durationMs)}: ${verdicts.join(', ') || 'no tests'}${marks.length > 0 ? ` (${marks.join(', ')})` : ''}`,
    ...(verdict === 'healed' && tooHealed.length > 0 ? ['That fails the run, because of --fail-on-healed.'] : []),
    `${counted(steps.length, 'step')}, ${onRung('remembered')} from memory, ${onRung('literal')} literal; ${counted(modelCalls, 'model call')}, ${counted(promptTokens + completionTokens, 'token')}`,
    `Report: ${relative(process.cwd(), report)}`,
  ].join('\n');
}
