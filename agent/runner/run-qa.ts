import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { counted } from '../../util/format.ts';
import { describeError } from '../base/errors.ts';
import { Inbox } from '../mail/inbox.ts';
import { ModelClient } from '../model/client.ts';
import { hasProblem, type RunRecord, runRecordVersion, type TestRecord } from '../results/record.ts';
import type { ReportPaths } from '../results/store/index.ts';
import { usageOf, verdictOf } from '../results/verdict.ts';
import { planMarkdown } from '../tickets/plan-markdown.ts';
import type { Publication } from '../tickets/publish/publication.ts';
import { publishRun, ticketTests } from '../tickets/publish/publish.ts';
import { leaveWork } from './enqueue-review.ts';
import type { RunEvent } from './events.ts';
import { runJobs } from './jobs.ts';
import { withPlan } from './plan.ts';
import { prepare, type QaOptions } from './prepare.ts';
import { proveFix } from './prove-fix.ts';

export interface QaResult {
  record: RunRecord;
  /** The path of the run's folder. */
  folder: string;
  reports: ReportPaths;
  /** One for each ticket of a tracker that was tested. */
  publications: Publication[];
  /** Whether it has left work for `reviewRuns`. */
  awaitsReview: boolean;
}

export type PlanResult = { name: string } & ({ markdown: string } | { problem: string });

/** Runs tests and writes their reports. It throws, before anything runs, when a file or a setting is wrong. */
export async function runQa(options: QaOptions): Promise<QaResult> {
  const { projectDir, env, dryRun, failOnHealed } = options;
  const startedAt = new Date();
  const { run, jobs, product, shard, warnings } = await prepare(options, projectDir);
  const { config, models, secrets, signal, emit } = run;
  const entries = jobs.flatMap((job) => job.entries);
  const workers = Math.max(1, Math.min(options.workers ?? (options.parallel ? config.workers : 1), jobs.length));
  const keep = run.folder.begin({ startedAt: startedAt.toISOString(), product, shard, planned: entries.length });
  function keepAndEmit(event: RunEvent): void {
    if (event.type === 'testFinished') keep(event.testIndex ?? 0, secrets.maskAll(event.test));
    emit(event);
  }
  emit({ type: 'runStarted', runId: run.folder.id, tests: entries.length, workers });

  const results: TestRecord[] = [];
  await runJobs(jobs, workers, async (job) => {
    const records = await proveFix(job, { ...run, emit: keepAndEmit }, options);
    for (const [{ index }, result] of records) {
      const isHeldBack = failOnHealed && result.verdict === 'healed';
      results[index] = {
        ...result,
        ticket: result.ticket && { ...result.ticket, ...(isHeldBack && { mayMove: false }) },
      };
    }
    const hidden = signal.aborted ? undefined : hiddenByQuarantine([...records.values()]);
    if (hidden) {
      warnings.push(hidden);
      emit({ type: 'warning', message: hidden });
    }
  }).finally(() => run.mailboxes.close());
  const record = secrets.maskAll<RunRecord>({
    version: runRecordVersion,
    runId: run.folder.id,
    verdict: signal.aborted ? 'cancelled' : verdictOf(results),
    startedAt: startedAt.toISOString(),
    durationMs: Date.now() - startedAt.getTime(),
    ...usageOf(results),
    shard,
    models: models.thatAnswered(),
    warnings: [...warnings],
    product,
    workers: workers > 1 ? workers : undefined,
    failOnHealed: failOnHealed || undefined,
    tests: results,
  });
  const awaitsReview = options.learn ?? config.learn;
  if (awaitsReview) await leaveWork({ ...record, product }, entries, run, options);
  const reports = await run.folder.finish(record);
  if (!dryRun && ticketTests(record).length > 0) emit({ type: 'publishing' });
  const publications = await publishRun({ record, path: run.folder.path }, { env, dryRun, signal });
  return { record, folder: run.folder.path, reports, publications, awaitsReview };
}

/** Plans tests without running them, and gives each as Markdown. It leaves no run behind, and writes nothing to a tracker. */
export async function planQa(options: QaOptions): Promise<PlanResult[]> {
  const scratch = await mkdtemp(join(tmpdir(), 'baas-plan-'));
  try {
    const { run, jobs } = await prepare(options, scratch);
    const plans: PlanResult[] = [];
    for (const { test, target } of jobs.flatMap((job) => job.entries)) {
      const signal = AbortSignal.any([run.signal, AbortSignal.timeout(test.timeout ?? run.config.timeout)]);
      const model = new ModelClient(run.models.choose(test.model), { ...run, signal });
      const outcome = await withPlan(test, {
        run,
        target,
        model,
        signal,
        inbox: new Inbox(run.mailboxes, target.mail),
      }).then(
        (planned) => ({ markdown: planMarkdown(planned) }),
        (error) => ({ problem: describeError(error) }),
      );
      plans.push(run.secrets.maskAll({ name: test.name, ...outcome }));
    }
    await run.mailboxes.close();
    return plans;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** Says why a run is broken although its only failure is in quarantine. */
function hiddenByQuarantine(tests: TestRecord[]): string | undefined {
  const stopper = tests.find(hasProblem);
  const { length } = tests.filter(({ verdict, quarantined }) => verdict === 'skipped' && !quarantined);
  if (!stopper?.quarantined || length === 0) return undefined;
  return `The quarantined test "${stopper.name}" kept ${counted(length, 'test')} of the suite "${stopper.suite}" from running. Move it to the end of the suite, or out of it.`;
}
