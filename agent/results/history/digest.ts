import { join } from 'node:path';
import type { NetworkRequest } from '../../../sdk/protocol.ts';
import { unique } from '../../base/text.ts';
import type { Diagnosis, FailureRecord, RunVerdict, StepRecord, TestRecord, TestVerdict } from '../record.ts';
import { hasProblem } from '../record.ts';
import * as summary from '../reports/summary.ts';
import { oneLine } from '../reports/text.ts';
import { isRunFile } from '../store/files.ts';
import { reportPaths, type StoredRun } from '../store/index.ts';
import { adviceOn, rerunCommand } from './advice.ts';
import { testIdOf } from './rows.ts';
import { listTests } from './tests.ts';
import type { TestSummary } from './types.ts';

/** What a run found, for a reader who will fix the app or the tests. Every text is one line of bounded length. */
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

export interface Problem extends Partial<Omit<Diagnosis, 'nextStep'>> {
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
  /** The next step. */
  advice: string;
  rerun: string;
  /** Other tests that stopped at the same step for the same reason. */
  alsoIn: string[];
}

const maxSigns = 5;

export async function digestRun(projectDir: string, run: StoredRun): Promise<Digest> {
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
    problems: [...problems.values()],
    notes: unique([...record.warnings, ...record.tests.flatMap(notesOn), ...notRun].map(clip)),
    report: reportPaths(run.path).html,
  };
}

function problemOf(test: TestRecord, run: StoredRun, past: TestSummary | undefined): Problem {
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
    cause: test.cause,
    failure: test.failure && { ...test.failure, reason: clip(test.failure.reason) },
    stepsBefore: steps.filter(({ step }) => step.verdict === 'success').map(({ step }) => clip(step.text)),
    stoppedAt: stop && clip(summary.stepTitle(stop)),
    reason: clip((test.verdict === 'timeout' ? test.reason : summary.reasonOf(test)) ?? 'No reason was recorded.'),
    checks: summary.failedChecks(test).map((check) => ({
      claim: clip(check.claim),
      code: clip(check.code),
      ...Object.fromEntries(summary.checkFindings(check).map(([name, value]) => [name.toLowerCase(), clip(value)])),
    })),
    page: seen && clip(seen.url),
    signs: unique(signs).slice(-maxSigns),
    screenshot: seen?.screenshot && isRunFile(seen.screenshot) ? oneLine(join(run.path, seen.screenshot)) : undefined,
    history: { lastPassed: past?.lastPassed, failingSince: past?.failingSince, flaky: past?.flaky },
    advice: clip(adviceOn(test)),
    rerun: rerunCommand(test, run.record),
    alsoIn: [],
  };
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

function clip(text: string): string {
  const letters = [...oneLine(text)];
  return letters.length > 300 ? `${letters.slice(0, 299).join('')}…` : letters.join('');
}
