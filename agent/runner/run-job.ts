import { classOf } from '../learning/review/classify.ts';
import { hasPassed, type TestRecord } from '../results/record.ts';
import { usageOf } from '../results/verdict.ts';
import { stepText } from '../tests/test.ts';
import { type Attempt, BrowserRun } from './attempt.ts';
import type { RunContext } from './context.ts';
import type { RunEvent } from './events.ts';
import type { Entry, Job } from './jobs.ts';
import { roleOf } from './login.ts';

/**
 * Runs a test or a suite, and starts it again up to `retries` times while it does not pass. A suite starts again from
 * its first test, since a later one needs what those before it did.
 */
export async function runJob(job: Job, run: RunContext, retries: number): Promise<Map<Entry, TestRecord>> {
  const { suite, entries } = job;
  const attempts = new Map<Entry, Attempt[]>();
  const records = new Map<Entry, TestRecord>();
  const emitFor =
    ({ index }: Entry) =>
    (event: RunEvent): void =>
      run.emit({ ...event, testIndex: index });
  const finish = (entry: Entry, record: TestRecord): void => {
    records.set(entry, record);
    emitFor(entry)({ type: 'testFinished', test: record });
  };

  /** Returns the test at which it stopped, if one did not pass. */
  async function runOnce(attempt: number): Promise<[Entry, Attempt] | undefined> {
    const browserRun = new BrowserRun(job);
    for (const entry of entries) {
      const emit = emitFor(entry);
      if (suite && entry === entries[0])
        emit({ type: 'suiteStarted', name: suite.name, tests: entries.length, attempt });
      emit({ type: 'testStarted', name: entry.test.name, attempt, suite: suite?.name });
      const result = await browserRun.attempt(entry, { ...run, emit });
      attempts.set(entry, [...(attempts.get(entry) ?? []), result]);
      if (!hasPassed(result)) return [entry, result];
      finish(entry, recordOf(entry, attempts.get(entry) ?? []));
    }
    return undefined;
  }

  let stop: [Entry, Attempt] | undefined;
  for (let attempt = 1; attempt <= retries + 1 && !run.signal.aborted; attempt++) {
    stop = await runOnce(attempt);
    if (!stop) return records;
  }
  const reason =
    !stop || run.signal.aborted
      ? 'The run was stopped.'
      : `"${stop[0].test.name}", which comes before it in the suite, did not pass.`;
  for (const entry of entries.filter(({ index }) => index >= (stop?.[0].index ?? 0))) {
    const made = attempts.get(entry);
    // A test that this attempt did not reach keeps the result of an earlier attempt.
    finish(entry, made ? recordOf(entry, made) : { ...notRun(entry), reason });
  }
  return records;
}

function recordOf(entry: Entry, attempts: Attempt[]): TestRecord {
  const last = attempts.at(-1);
  // A retry that could not even test does not undo what an earlier attempt found.
  const found = last?.verdict === 'broken' ? attempts.findLast(({ verdict }) => verdict === 'failed') : undefined;
  const shown = found ?? last;
  const isPass = shown !== undefined && hasPassed(shown);
  // A test that passed in every attempt at its suite is not flaky.
  const others = attempts.filter((one) => one !== shown && !(isPass && hasPassed(one)));
  const record: TestRecord = {
    ...notRun(entry),
    ...shown,
    startedAt: attempts[0]?.startedAt ?? new Date().toISOString(),
    durationMs: attempts.reduce((sum, { durationMs }) => sum + durationMs, 0),
    ...usageOf(attempts),
    warnings: [...(shown?.warnings ?? []), ...(isPass ? gapsOf(shown.ticket) : [])],
    flaky: isPass && others.length > 0,
    earlierAttempts: others.map(({ verdict, reason, steps }) => ({ verdict, reason, steps })),
  };
  // Another test's retry does not undo that this one was healed.
  const healed = record.verdict === 'passed' ? attempts.find(({ verdict }) => verdict === 'healed') : undefined;
  if (healed)
    Object.assign(record, { verdict: 'healed', steps: healed.steps, objectiveResult: healed.objectiveResult });
  return { ...record, failure: classOf(record)?.failure };
}

/** A tracker is told in a comment what a pass has left out. A ticket in a file has only its report. */
function gapsOf(ticket: TestRecord['ticket']): string[] {
  if (!ticket || ticket.url) return [];
  const unchecked = ticket.criteria.filter(({ steps }) => steps.length === 0);
  return [
    ...unchecked.map(({ text, whyNot = '' }) => `Not checked: ${text} ${whyNot}`.trim()),
    ...(ticket.notUnderstood ?? []).map((part) => `Not understood: ${part}`),
    ...ticket.warnings,
  ];
}

function notRun({ test, target }: Entry): TestRecord {
  const { quarantine, tags = [] } = test;
  return {
    name: test.name,
    source: test.source,
    url: target.url,
    target: target.name,
    device: test.screen?.name,
    suite: test.suite?.name,
    suiteLocation: test.suite?.location,
    tags: tags.length > 0 ? tags : undefined,
    quarantined: quarantine ? true : undefined,
    quarantineReason: typeof quarantine === 'string' ? quarantine : undefined,
    verdict: 'skipped',
    startedAt: new Date().toISOString(),
    durationMs: 0,
    modelCalls: 0,
    promptTokens: 0,
    completionTokens: 0,
    steps: [],
    stepsNotRun: test.steps.map(stepText),
    notesNotRun: test.notesNotRun,
    objective: test.objective,
    login: roleOf(test, target),
    ticket: test.ticket,
    flaky: false,
    earlierAttempts: [],
    values: {},
    warnings: [],
  };
}
