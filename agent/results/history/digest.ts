import { join } from 'node:path';
import type { NetworkRequest } from '../../../sdk/protocol.ts';
import { unique } from '../../base/text.ts';
import { type CheckRecord, hasProblem, type StepRecord, type TestRecord } from '../record.ts';
import * as summary from '../reports/summary.ts';
import { oneLine, shortened } from '../reports/text.ts';
import { isRunFile } from '../store/files.ts';
import { reportPaths, type StoredRun } from '../store/index.ts';
import { adviceOn, rerunCommand } from './advice.ts';
import { testIdOf } from './rows.ts';
import { listTests } from './tests.ts';
import type { TestSummary } from './types.ts';

/** What a run found, for a reader who will fix the app or the tests. Every text is one line of bounded length. */
export type Digest = Awaited<ReturnType<typeof digestRun>>;
export type Problem = ReturnType<typeof problemOf>;

const maxSigns = 5;

const clip = (text: string): string => shortened(oneLine(text), 300);

export async function digestRun(projectDir: string, run: StoredRun) {
  const { record } = run;
  const starts = record.tests.map(({ startedAt }) => startedAt);
  const until = starts.sort().at(-1);
  const known = new Map((await listTests(projectDir, { until })).map((test) => [test.testId, test]));

  const problems = new Map<string, Problem>();
  for (const test of summary.worstFirst(record.tests).filter(hasProblem)) {
    const problem = problemOf(test, run, known.get(testIdOf(record, test)));
    const key = JSON.stringify([test.verdict, test.quarantined, summary.stoppingStep(test)?.step.text, problem.reason]);
    const first = problems.get(key);
    if (first) first.alsoIn.push(`${problem.test} (${problem.location})`);
    else problems.set(key, problem);
  }
  const notRun = record.tests.flatMap(({ name, notesNotRun = [] }) =>
    notesNotRun.map((note) => `${name}: a note was not run: ${note}`),
  );
  return {
    runId: record.runId,
    verdict: record.verdict,
    headline: summary.headline(record),
    counts: Object.fromEntries(summary.verdictCounts(record.tests)),
    /** Worst first. */
    problems: [...problems.values()],
    /** About tests that passed, but not cleanly, and about the run as a whole. */
    notes: unique([...record.warnings, ...record.tests.flatMap(notesOn), ...notRun].map(clip)),
    report: reportPaths(run.path).html,
  };
}

function problemOf(test: TestRecord, run: StoredRun, past: TestSummary | undefined) {
  const stop = summary.stoppingStep(test);
  const steps = summary.labelledSteps(test);
  const seen = steps.flatMap(({ step }) => [step.before, step.after]).findLast((page) => page !== undefined);
  const signs = steps.flatMap(({ label, step }) => signsIn(step).map((sign) => clip(`step ${label}: ${sign}`)));
  return {
    test: clip(test.name),
    location: clip(test.source.location),
    verdict: test.verdict,
    quarantined: test.quarantined === true,
    code: test.code,
    /** The command that prints the code's entry in the manual. */
    help: summary.helpOn(test),
    cause: test.cause,
    failure: test.failure && { ...test.failure, reason: clip(test.failure.reason) },
    /** The steps that succeeded first, which are the way to reproduce it. */
    stepsBefore: steps.filter(({ step }) => step.verdict === 'success').map(({ step }) => clip(step.text)),
    stoppedAt: stop && clip(summary.stepTitle(stop)),
    reason: clip((test.verdict === 'timeout' ? test.reason : summary.reasonOf(test)) ?? 'No reason was recorded.'),
    checks: summary.failedChecks(test).map(checkOf),
    changes: (stop?.step.unexpected?.changes ?? []).map(({ was, now }) => ({ was: clip(was), now: clip(now) })),
    page: seen && clip(seen.url),
    /** Requests that failed and console errors, from the whole test, since a cause often comes before its symptom. */
    signs: unique(signs).slice(-maxSigns),
    screenshot: seen?.screenshot && isRunFile(seen.screenshot) ? oneLine(join(run.path, seen.screenshot)) : undefined,
    /** As it stood at this run. */
    history: { lastPassed: past?.lastPassed, failingSince: past?.failingSince, flaky: past?.flaky },
    advice: clip(adviceOn(test)),
    rerun: rerunCommand(test, run.record),
    /** Other tests that stopped at the same step for the same reason. */
    alsoIn: [] as string[],
  };
}

function checkOf(check: CheckRecord): {
  claim: string;
  code: string;
  expected?: string;
  actual?: string;
  found?: string;
} {
  const findings = summary.checkFindings(check).map(([name, value]) => [name.toLowerCase(), clip(value)]);
  return { claim: clip(check.claim), code: clip(check.code), ...Object.fromEntries(findings) };
}

function signsIn({ network, console }: StepRecord): string[] {
  const wentWrong = ({ status, failure, url }: NetworkRequest): boolean =>
    (status >= 400 || (failure !== undefined && failure !== 'net::ERR_ABORTED')) && !url.endsWith('/favicon.ico');
  // Chrome also logs each request that failed, without its address.
  const errors = console.filter(({ level, text }) => level === 'error' && !text.startsWith('Failed to load resource'));
  return [
    ...network
      .filter(wentWrong)
      .map(({ method, url, status, failure }) => `${status || failure} from ${method} ${url}`),
    ...errors.map(({ text }) => `console error: ${text}`),
  ];
}

function notesOn(test: TestRecord): string[] {
  const healings = summary.healingFacts(test).map((fact) => fact.join(': '));
  const retry = test.flaky ? [`passed only when started again. First: ${test.earlierAttempts[0]?.reason ?? ''}`] : [];
  return [...retry, ...healings, ...test.warnings].map((note) => `${test.name}: ${note}`);
}
