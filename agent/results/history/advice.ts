import type { FailureClass, RunRecord, TestRecord } from '../record.ts';
import { stoppingStep } from '../reports/summary.ts';
import { oneLine } from '../reports/text.ts';

const adviceByClass: Record<FailureClass, string> = {
  app_bug: 'Mend the app. Change the test only if the new behaviour is intended.',
  test_bug: 'Compare the step with the screenshot, and mend the test if it asks for the wrong thing.',
  flake: 'Rerun it. If it passes, look for a race in the app or the test.',
  environment: 'See that the app and what it depends on are up, then rerun.',
};

/** Where to look first, for a test that did not pass. It holds no text from the run. */
export function adviceOn(test: TestRecord): string {
  const step = stoppingStep(test)?.step;
  if (test.verdict === 'timeout')
    return "Find what the app was slow at. If nothing is wrong, raise the test's timeout.";
  if (step?.verdict === 'test_broken')
    return 'The step is unclear or lacks a precondition. Mend the test, not the app.';
  if (test.verdict === 'broken')
    return 'The app was not judged. Remove the obstacle that the reason names, then rerun.';
  if (step?.checks.some(({ outcome, unproven }) => outcome === 'failed' && unproven)) {
    return 'This check has never held. Confirm in the screenshot that it looks at the right element, then mend the app.';
  }
  return adviceByClass[test.failure?.class ?? 'app_bug'];
}

/** For a POSIX shell. A test of a suite needs those before it, and a rerun writes nothing to Jira. */
export function rerunCommand(test: TestRecord, run: RunRecord): string {
  const fileOf = ({ suiteLocation, source }: TestRecord): string => suiteLocation ?? source.location;
  const hasTicket = run.tests.some((other) => other.ticket?.url && fileOf(other) === fileOf(test));
  const flags = [
    ...(test.target ? ['--target', test.target] : []),
    ...(test.url.includes('<secret>') ? [] : ['--url', test.url]),
    ...(hasTicket ? ['--dry-run'] : []),
  ];
  return ['baas', 'qa', fileOf(test).replace(/^-/, './-'), ...flags].map(shellWord).join(' ');
}

function shellWord(word: string): string {
  return /^[\w./:@-]+$/.test(word) ? word : `'${oneLine(word).replaceAll("'", "'\\''")}'`;
}
