import { stoppingStep } from '../reports/summary.ts';
import { oneLine } from '../reports/text.ts';
import type { FailureClass, TestRecord } from '../run-record.ts';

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

/** For a POSIX shell. A ticket is rerun without writing to Jira. */
export function rerunCommand({ source, target, url, ticket }: TestRecord): string {
  const location = source.location.startsWith('-') ? `./${source.location}` : source.location;
  const address = url.includes('<secret>') ? [] : ['--url', url];
  return [
    'baas',
    'qa',
    location,
    ...(target ? ['--target', target] : []),
    ...address,
    ...(ticket?.url ? ['--dry-run'] : []),
  ]
    .map(shellWord)
    .join(' ');
}

function shellWord(word: string): string {
  return /^[\w./:@-]+$/.test(word) ? word : `'${oneLine(word).replaceAll("'", "'\\''")}'`;
}
