import type { FailureClass, RunRecord, TestRecord } from '../record.ts';
import { oneLine } from '../reports/text.ts';

const adviceByClass: Record<FailureClass, string> = {
  app_bug: 'Fix the app. Change the test only if the new behaviour is intended.',
  test_bug: 'Compare the step with the screenshot, and fix the test if it asks for the wrong thing.',
  flake: 'Rerun it. If it passes, look for a race in the app or the test.',
  environment: 'The app was not judged. Remove the obstacle that the reason names, then rerun.',
};

/** The test's own next step, unless it has none or the review has since put the fault elsewhere. */
export function adviceOn({ failure, nextStep, verdict }: TestRecord): string {
  const isOverruled = failure?.by === 'model' || failure?.class === 'flake';
  if (nextStep && !isOverruled) return nextStep;
  return adviceByClass[failure?.class ?? (verdict === 'failed' ? 'app_bug' : 'environment')];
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
  const file = fileOf(test);
  return ['baas', 'qa', file.startsWith('-') ? `./${file}` : file, ...flags].map(shellWord).join(' ');
}

function shellWord(word: string): string {
  return /^[\w./:@-]+$/.test(word) ? word : `'${oneLine(word).replaceAll("'", "'\\''")}'`;
}
