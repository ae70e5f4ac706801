// Shows that a test can fail: it is replayed with no model, once for each fault that its own traffic suggests.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeAtomically } from '../../util/write-atomically.ts';
import { Models } from '../model/client.ts';
import { hasPassed } from '../results/record.ts';
import { keepOutOfGit } from '../results/store/run-folder.ts';
import { prepare, type QaOptions } from '../runner/prepare.ts';
import { literalCheck } from '../tests/words/literal.ts';
import { appendSteps } from './append-steps.ts';
import { faultsFor, type PlannedFault } from './faults.ts';
import { auditReport } from './report.ts';
import { runControl, runWithFault, type Subject } from './trials.ts';
import type { Audit, FaultResult, TestAudit } from './types.ts';

export interface AuditOptions extends Omit<QaOptions, 'onEvent'> {
  /** Adds the steps that are proved to close a gap. */
  fix?: boolean;
  /** Told of each test before its first run, and when it is done. */
  onTest?(name: string, result?: TestAudit): void;
}

export async function auditTests(options: AuditOptions): Promise<{ audit: Audit; report: string }> {
  const scratch = await mkdtemp(join(tmpdir(), 'baas-audit-'));
  try {
    const prepared = await prepare({ ...options, memory: 'read-only' }, scratch);
    const run = { ...prepared.run, models: Models.none(prepared.run.config), injectsFaults: true };
    const audit: Audit = { version: 1, id: run.folder.id, startedAt: new Date().toISOString(), tests: [] };
    for (const job of prepared.jobs) {
      for (const entry of job.entries) {
        options.onTest?.(entry.test.name);
        const result = run.secrets.maskAll(await auditTest({ run, job, entry }, options.fix));
        audit.tests.push(result);
        options.onTest?.(entry.test.name, result);
      }
    }
    await run.mailboxes.close();
    const folder = join(options.projectDir, '.baas', 'audits', audit.id);
    await keepOutOfGit(options.projectDir);
    await writeAtomically(join(folder, 'audit.json'), `${JSON.stringify(audit, null, 2)}\n`);
    await writeAtomically(join(folder, 'report.html'), auditReport(audit));
    return { audit, report: join(folder, 'report.html') };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function auditTest(subject: Subject, fix = false): Promise<TestAudit> {
  const { name, source } = subject.entry.test;
  const unaudited = (problem: string): TestAudit => ({
    name,
    location: source.location,
    score: null,
    faults: [],
    problem,
  });
  const { record, traffic } = await runControl(subject);
  if (!hasPassed(record)) return unaudited(`It does not pass without a model on the app as it is. ${record.reason}`);

  const results = new Map<PlannedFault, FaultResult>();
  for (const planned of faultsFor(traffic)) {
    const { kind, step, description } = planned;
    const outcome = await runWithFault(subject, planned);
    const advice = outcome?.caught ? undefined : adviceOn(planned, subject);
    if (outcome) results.set(planned, { kind, step, description, ...outcome, advice });
  }
  // Otherwise a run may have failed on what an earlier one left behind, and not on its fault.
  const again = (await runControl(subject)).record;
  if (!hasPassed(again))
    return unaudited(`It cannot be repeated. Use {{unique}}, or reset its data in a setup. ${again.reason}`);

  const added = fix ? await closeGaps(subject, results) : undefined;
  const faults = [...results.values()];
  const score = faults.length > 0 ? faults.filter(({ caught }) => caught).length / faults.length : null;
  return { name, location: source.location, score, faults, added };
}

/**
 * Steps to append that might catch a lost write: a check of the value that was sent, or else the test's last literal
 * check.
 */
function remediesFor({ kind, values }: PlannedFault, { entry }: Subject): string[][] {
  const checks = entry.test.steps
    .flatMap(({ action, expected }) => [action, expected])
    .filter((text) => text !== undefined);
  const last = checks.findLast((text) => literalCheck(text));
  const readBack = values.map((value) => `Verify ${JSON.stringify(value)} is shown`);
  return kind === 'dead-control' ? [] : [...readBack, ...(last ? [last] : [])].map((check) => ['Reload', check]);
}

function adviceOn(planned: PlannedFault, subject: Subject): string {
  const { kind, step, values } = planned;
  if (kind === 'dead-control') return `Say what step ${step} should lead to.`;
  const [[, check] = []] = remediesFor(planned, subject);
  if (kind.endsWith('-read')) return `After step ${step}: ${check}`;
  const isStale = values.length > 0 && !values.some((value) => value.includes('{{'));
  const makeFresh = isStale ? 'Put {{unique}} in what the test types, so that no earlier run can have saved it. ' : '';
  return `${makeFresh}Reload, then ${check ? `add: ${check}` : 'verify what was saved.'}`;
}

/** Keeps each remedy that passes on the working app and catches its fault. Gives the steps that were added. */
async function closeGaps(subject: Subject, results: Map<PlannedFault, FaultResult>): Promise<string[] | undefined> {
  const { entry, run } = subject;
  const withSteps = (steps: string[]): Subject => {
    const test = { ...entry.test, steps: [...entry.test.steps, ...steps.map((action) => ({ action }))] };
    return { ...subject, entry: { ...entry, test } };
  };
  const closed = new Map<PlannedFault, Pick<FaultResult, 'caught' | 'reason'>>();
  let added: string[] = [];
  for (const [planned] of [...results].filter(([, { caught }]) => !caught)) {
    const candidates = remediesFor(planned, subject).map((steps) => [...new Set([...added, ...steps])]);
    for (const steps of added.length > 0 ? [added, ...candidates] : candidates) {
      const outcome = await runWithFault(withSteps(steps), planned);
      if (!outcome?.caught || (steps !== added && !hasPassed((await runControl(withSteps(steps))).record))) continue;
      closed.set(planned, outcome);
      added = steps;
      break;
    }
  }
  if (added.length === 0 || !(await appendSteps(run.projectDir, entry.test, added))) return undefined;
  for (const [planned, outcome] of closed) Object.assign(results.get(planned) ?? {}, outcome, { advice: undefined });
  return added;
}
