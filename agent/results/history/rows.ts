import { createHash } from 'node:crypto';
import type { RunRecord, TestRecord } from '../record.ts';
import { labelledSteps, reasonOf, stepTitle, stoppingStep, worstFirst } from '../reports/summary.ts';
import { oneLine } from '../reports/text.ts';

type Row = Record<string, string | number | null>;
/** What the index keeps of a run, by table. */
export type Rows = Record<'runs' | 'results', Row[]>;

/** A test stays the same test while its product, file and name do. */
export function testIdOf(run: RunRecord, test: TestRecord): string {
  return fingerprint([run.product, test.source.location, test.name]);
}

export function rowsOf(runId: string, stamp: string, record: RunRecord): Rows {
  const steps = record.tests.flatMap(labelledSteps);
  const run = {
    runId,
    stamp,
    verdict: record.verdict,
    startedAt: record.startedAt,
    durationMs: record.durationMs,
    modelCalls: record.modelCalls,
    tokens: record.promptTokens + record.completionTokens,
    product: text(record.product),
    title: oneLine(worstFirst(record.tests)[0]?.name ?? ''),
    steps: steps.length,
    stepsWithoutModel: steps.filter(({ step }) => step.modelCalls === 0).length,
  };
  return {
    runs: [run],
    results: record.tests.map((test, position) => ({ runId, position, ...resultOf(record, test) })),
  };
}

function resultOf(run: RunRecord, test: TestRecord): Row {
  const stop = stoppingStep(test);
  return {
    testId: testIdOf(run, test),
    name: oneLine(test.name),
    location: oneLine(test.source.location),
    conditions: conditionsOf(test),
    verdict: test.verdict,
    startedAt: test.startedAt,
    durationMs: test.durationMs,
    modelCalls: test.modelCalls,
    retried: test.flaky ? 1 : 0,
    quarantined: test.quarantined ? 1 : 0,
    reason: text(reasonOf(test)),
    stoppedAt: text(stop && stepTitle(stop)),
    failureClass: text(test.failure?.class),
  };
}

/** Two results can be compared only if the same steps ran against the same target, or else host. */
function conditionsOf({ target, url, steps, stepsNotRun, objective }: TestRecord): string {
  const texts = [...steps.map((step) => step.text), ...stepsNotRun];
  return fingerprint([target ?? URL.parse(url)?.hostname, objective, ...texts]);
}

function fingerprint(parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 12);
}

function text(value: string | undefined): string | null {
  return value === undefined ? null : oneLine(value);
}
