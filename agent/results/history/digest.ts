import { join } from 'node:path';
import type { NetworkRequest } from '../../../sdk/protocol.ts';
import type { FailureRecord, RunVerdict, StepRecord, TestRecord, TestVerdict } from '../record.ts';
import {
  checkFindings,
  headline,
  labelledSteps,
  stepTitle,
  stoppingStep,
  verdictCounts,
  worstFirst,
} from '../reports/summary.ts';
import { oneLine } from '../reports/text.ts';
import { reportPaths, type StoredRun } from '../store/index.ts';
import { adviceOn, rerunCommand } from './advice.ts';
import { testIdOf } from './rows.ts';
import { listTests } from './tests.ts';
import type { TestSummary } from './types.ts';

/** What a run found, for a reader who will mend the app or the tests. Every text is one line of bounded length. */
export interface Digest {
  runId: string;
  verdict: RunVerdict;
  headline: string;
  counts: Partial<Record<TestVerdict, number>>;
  /** Worst first. */
  problems: Problem[];
  /** About tests that passed, but not cleanly, and about the run as a whole. */
  notes: string[];
  /** The path of the HTML report. */
  report: string;
}

export interface Problem {
  test: string;
  location: string;
  verdict: TestVerdict;
  quarantined: boolean;
  failure?: FailureRecord;
  /** The steps that succeeded first, which are the way to reproduce it. */
  stepsBefore: string[];
  stoppedAt?: string;
  reason: string;
  checks: { claim: string; code: string; expected?: string; actual?: string; found?: string }[];
  page?: string;
  /** Requests that failed and console errors, from the whole test, since a cause often comes before its symptom. */
  signs: string[];
  screenshot?: string;
  /** As it stood at this run. */
  history: Pick<Partial<TestSummary>, 'lastPassed' | 'failingSince' | 'flaky'>;
  advice: string;
  rerun: string;
  /** Other tests that stopped at the same step for the same reason. */
  alsoIn: string[];
}

const maxSigns = 5;

export async function digestRun(projectDir: string, run: StoredRun): Promise<Digest> {
  const { record } = run;
  const until = record.tests
    .map(({ startedAt }) => startedAt)
    .sort()
    .at(-1);
  const known = new Map((await listTests(projectDir, { until })).map((test) => [test.testId, test]));

  const problems = new Map<string, Problem>();
  for (const test of worstFirst(record.tests).filter(({ verdict }) => /^(failed|timeout|broken)$/.test(verdict))) {
    const problem = problemOf(test, run, known.get(testIdOf(record, test)));
    const cause = JSON.stringify([test.verdict, test.quarantined, stoppingStep(test)?.step.text, problem.reason]);
    const first = problems.get(cause);
    if (first) first.alsoIn.push(`${problem.test} (${problem.location})`);
    else problems.set(cause, problem);
  }
  return {
    runId: record.runId,
    verdict: record.verdict,
    headline: headline(record),
    counts: Object.fromEntries(verdictCounts(record.tests)),
    problems: [...problems.values()],
    notes: [...new Set([...record.warnings.map(clip), ...record.tests.flatMap(notesOn)])],
    report: reportPaths(run.path).html,
  };
}

function problemOf(test: TestRecord, run: StoredRun, summary: TestSummary | undefined): Problem {
  const stop = stoppingStep(test);
  const steps = labelledSteps(test);
  const seen = steps.flatMap(({ step }) => [step.before, step.after]).findLast((page) => page !== undefined);
  const picture = seen?.screenshot?.match(/^files\/[^/\\]+$/)?.[0];
  return {
    test: clip(test.name),
    location: clip(test.source.location),
    verdict: test.verdict,
    quarantined: test.quarantined === true,
    failure: test.failure && { ...test.failure, reason: clip(test.failure.reason) },
    stepsBefore: steps.filter(({ step }) => step.verdict === 'success').map(({ step }) => clip(step.text)),
    stoppedAt: stop && clip(stepTitle(stop)),
    reason: clip(
      (test.verdict === 'timeout' ? test.reason : (stop?.step.reason ?? test.reason)) ?? 'No reason was recorded.',
    ),
    checks: stop ? failedChecks(stop.step) : [],
    page: seen && clip(seen.url),
    signs: [
      ...new Set(steps.flatMap(({ label, step }) => signsIn(step).map((sign) => clip(`step ${label}: ${sign}`)))),
    ].slice(-maxSigns),
    screenshot: picture && oneLine(join(run.path, picture)),
    history: { lastPassed: summary?.lastPassed, failingSince: summary?.failingSince, flaky: summary?.flaky },
    advice: adviceOn(test),
    rerun: rerunCommand(test, run.record),
    alsoIn: [],
  };
}

function failedChecks({ checks }: StepRecord): Problem['checks'] {
  return checks
    .filter(({ outcome }) => outcome === 'failed')
    .map((check) => ({
      claim: clip(check.claim),
      code: clip(check.code),
      ...Object.fromEntries(checkFindings(check).map(([name, value]) => [name.toLowerCase(), clip(value)])),
    }));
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
  const healings = labelledSteps(test).flatMap(({ label, step }) =>
    step.healings.map(({ kind, oldLocator, newLocator }) =>
      kind === 'popup'
        ? `step ${label} had to close a popup with ${newLocator}`
        : `step ${label} healed from ${oldLocator} to ${newLocator}`,
    ),
  );
  const retry = test.flaky ? [`passed only when started again. First: ${test.earlierAttempts[0]?.reason ?? ''}`] : [];
  return [...retry, ...healings, ...test.warnings].map((note) => clip(`${test.name}: ${note}`));
}

function clip(text: string): string {
  const letters = [...oneLine(text)];
  return letters.length > 300 ? `${letters.slice(0, 299).join('')}…` : letters.join('');
}
