import type { TestRecord, TicketRecord } from '../../results/record.ts';

/** The steps that checked a criterion and held. */
export function proofOf({ steps }: TicketRecord['criteria'][number], test: TestRecord): number[] {
  const held = steps.every((number) => test.steps[number - 1]?.verdict === 'success');
  return held ? steps.filter((number) => test.steps[number - 1]?.checkedOutcome) : [];
}

/** Why a test that passed is still not enough to close its ticket. */
export function doubtAbout(test: TestRecord): string | undefined {
  if (test.flaky) return 'the test passed only when it was tried again';
  if (!test.steps.some(({ checkedOutcome }) => checkedOutcome)) return 'no step checked an outcome';
  const open = (test.ticket?.criteria ?? []).flatMap((one, index) => (proofOf(one, test).length > 0 ? [] : index + 1));
  if (open.length === 0) return doubtAboutFix(test);
  return `no step checked acceptance ${open.length === 1 ? 'criterion' : 'criteria'} ${open.join(', ')}`;
}

/** Why the run on the old build, if there was one, does not show that the test can see the bug. */
export function doubtAboutFix({ ticket }: TestRecord): string | undefined {
  const verdict = ticket?.before?.verdict;
  if (verdict === undefined || verdict === 'failed') return undefined;
  return verdict === 'passed' || verdict === 'healed'
    ? 'the test passes on the old build too, so it has not shown the fix'
    : 'the old build could not be tested, so the fix has not been shown';
}
