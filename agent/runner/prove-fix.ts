// Fail before, pass after: a ticket's test has shown a fix only if the old build fails it.

import { join } from 'node:path';
import { writeAtomically } from '../../util/write-atomically.ts';
import { describeError, SetupError } from '../base/errors.ts';
import { StepFailure } from '../base/failure.ts';
import { readTextIfAny } from '../base/files.ts';
import { Baselines } from '../effects/baselines.ts';
import { Memory } from '../learning/memory/store.ts';
import { Inbox } from '../mail/inbox.ts';
import { ModelClient } from '../model/client.ts';
import { type Config, chooseTarget, requireWebAddress, type Target } from '../project/config.ts';
import { memoryFolder } from '../project/products.ts';
import { hasPassed, type TestRecord, type Usage } from '../results/record.ts';
import { safeFileName } from '../results/store/files.ts';
import type { Test } from '../tests/test.ts';
import { planMarkdown } from '../tickets/plan-markdown.ts';
import { doubtAboutFix } from '../tickets/publish/doubts.ts';
import type { RunContext } from './context.ts';
import type { RunEvent } from './events.ts';
import type { Entry, Job } from './jobs.ts';
import { openApp, openTest } from './open-test.ts';
import { withPlan } from './plan.ts';
import type { QaOptions } from './prepare.ts';
import { runJob } from './run-job.ts';

type Options = Pick<QaOptions, 'before' | 'keep' | 'memory' | 'retries'>;

interface Trial {
  /** With its plan. */
  entry: Entry;
  old: Target;
  before: TestRecord;
  /** What the planning and the runs on the old build have cost. */
  spent: Usage[];
}

/** `before` is an address or the name of a target. Credentials follow only to an address that the config gives. */
export function oldBuildOf(
  { test, target }: Entry,
  config: Config,
  { before = target.before }: Options,
): Target | undefined {
  if (!test.ticket || before === undefined) return undefined;
  const isName = Object.keys(config.targets).some((name) => name.toLowerCase() === before.toLowerCase());
  if (isName) return chooseTarget(config, { name: before });
  return { ...target, url: requireWebAddress(before), access: before === target.before ? target.access : undefined };
}

/** Refuses, before anything runs, what could prove nothing. */
export function requireOldBuilds(entries: Entry[], config: Config, options: Options): void {
  const compared = entries.filter((entry) => oldBuildOf(entry, config, options));
  const same = compared.find((entry) => oldBuildOf(entry, config, options)?.url === entry.target.url);
  if (same) throw new SetupError(`The old build and the new are both ${same.target.url}.`, 'Give each its address.');
  if (compared.length > 0 || entries.length === 0) return;
  if (options.before !== undefined) throw new SetupError('--before is for tickets, and none of these tests is one.');
  if (options.keep)
    throw new SetupError("--keep keeps a ticket's test that the old build fails.", 'Name that build with --before.');
}

/** Runs a job as `runJob` does, and first its tickets on the old build, where there is one. */
export async function proveFix(job: Job, run: RunContext, options: Options): Promise<Map<Entry, TestRecord>> {
  const trials = new Map<number, Trial>();
  for (const entry of job.entries) {
    const old = oldBuildOf(entry, run.config, options);
    if (old) trials.set(entry.index, await tryFirst(job, entry, old, run, options));
  }
  const entries = job.entries.map((entry) => trials.get(entry.index)?.entry ?? entry);
  const emit = (event: RunEvent): void => {
    if (event.type !== 'testFinished' || !trials.has(event.testIndex ?? -1)) run.emit(event);
  };
  const records = await runJob({ ...job, entries }, { ...run, emit }, options.retries ?? 0);
  for (const [entry, after] of records) {
    const trial = trials.get(entry.index);
    if (!trial) continue;
    const record = await conclude(job, trial, after, run, options);
    records.set(entry, record);
    run.emit({ type: 'testFinished', test: record, testIndex: entry.index });
  }
  return records;
}

async function tryFirst(job: Job, given: Entry, old: Target, run: RunContext, options: Options): Promise<Trial> {
  const { test, target } = given;
  const spent: Usage[] = [];
  async function attempt(plan: Test['plan']): Promise<Trial> {
    const signal = AbortSignal.any([run.signal, AbortSignal.timeout(test.timeout ?? run.config.timeout)]);
    const model = new ModelClient(run.models.choose(test.model), { ...run, signal });
    const planned = await withPlan(
      { ...test, plan },
      { run, target, model, signal, inbox: new Inbox(run.mailboxes, target.mail) },
    ).then(
      (whole): Test => ({ ...whole, plan: undefined }),
      // The test reports it, as it would with no old build.
      (error): Test => ({ ...test, plan: () => Promise.reject(error) }),
    );
    const entry = { ...given, test: planned };
    const before = await runOnOld(job, entry, old, run, options);
    spent.push(model.usage, before);
    return { entry, old, before, spent };
  }
  const first = await attempt(test.plan);
  if (!hasPassed(first.before) || !test.replan) return first;
  const second = await attempt(test.replan);
  return second.entry.test.plan ? first : second;
}

/** Nothing that is learned on the old build is kept, and its effects are not compared with baselines. */
async function runOnOld(
  job: Job,
  entry: Entry,
  old: Target,
  run: RunContext,
  { memory }: Options,
): Promise<TestRecord> {
  const { index, test, target } = entry;
  const warn = (): void => {};
  const mode = memory === 'off' ? 'off' : 'read-only';
  const quiet: RunContext = {
    ...run,
    emit: warn,
    memory: await Memory.open(memoryFolder(run.projectDir, target.product), { mode, warn }),
    baselines: new Baselines(run.projectDir, target.product, { mode: 'off', warn }),
  };
  // In a suite it may count on the tests before it. Another ticket would stop the suite on the old build.
  const earlier = job.entries.filter((other) => other.index < index && !other.test.ticket);
  const entries = [...earlier, entry].map((one) => ({ ...one, target: old }));
  const records = await runJob({ ...job, entries }, quiet, 0);
  const [, record] = [...records].find(([one]) => one.index === index) ?? [];
  if (!record) throw new Error(`The old build gave no result for ${test.name}.`);
  const refusal = record.verdict === 'failed' && !record.login && (await refusalBy(old, entry, quiet));
  const { verdict, reason } = refusal ? ({ verdict: 'broken', reason: refusal } as const) : record;
  if (!test.plan) run.emit({ type: 'oldBuildTested', name: test.name, verdict, reason });
  return { ...record, verdict, reason, ...(refusal && { steps: [] }), ticket: undefined, export: undefined };
}

/** A wrong address or a password in front of the old build fails any test, and shows no bug. */
async function refusalBy(old: Target, { test, target }: Entry, run: RunContext): Promise<string | undefined> {
  async function statusAt(build: Target): Promise<number> {
    const model = new ModelClient(run.models.choose(test.model), run);
    const attempt = { run, target: build, model, signal: run.signal, inbox: new Inbox(run.mailboxes, build.mail) };
    const context = await openTest({ ...test, steps: [] }, attempt);
    try {
      await openApp(context);
    } catch (error) {
      // Chrome has a page of its own for an error with no body, and the status is known all the same.
      if (!(error instanceof StepFailure)) throw error;
    } finally {
      await context.driver.close();
    }
    return (
      context.driver.activity.current.network.find(({ type, status }) => type === 'document' && status >= 400)
        ?.status ?? 200
    );
  }
  const status = await statusAt(old);
  if (status < 400 || status >= 500 || status === (await statusAt(target))) return undefined;
  return `Its first page answered ${status}. Check its address, and name a target for it if it needs "access".`;
}

async function conclude(
  job: Job,
  trial: Trial,
  after: TestRecord,
  run: RunContext,
  options: Options,
): Promise<TestRecord> {
  const { entry, old, spent } = trial;
  let { before } = trial;
  // Checks that were written just now are the ones that are kept, so it is they that must see the bug.
  const hasLearned =
    (options.memory ?? 'read-write') === 'read-write' && after.steps.some((step) => step.modelCalls > 0);
  if (hasPassed(after) && before.verdict === 'failed' && hasLearned) {
    before = await runOnOld(job, entry, old, run, options);
    spent.push(before);
  }
  const total = (field: keyof Usage): number => spent.reduce((sum, one) => sum + one[field], after[field]);
  const record: TestRecord = {
    ...after,
    modelCalls: total('modelCalls'),
    promptTokens: total('promptTokens'),
    completionTokens: total('completionTokens'),
    // A ticket that was never planned did not run on the old build.
    ticket: after.ticket && { ...after.ticket, before: entry.test.plan ? undefined : before },
  };
  if (!hasPassed(record)) return record;
  const doubt = doubtAboutFix(record);
  const remark = doubt ? `It proves no fix: ${doubt}.` : options.keep && (await keepTest(entry.test, record, run));
  return { ...record, warnings: [...record.warnings, ...(remark ? [remark] : [])] };
}

/** Says what it did. A file that someone may have edited is never replaced. */
async function keepTest(test: Test, { flaky }: TestRecord, { projectDir, secrets }: RunContext): Promise<string> {
  if (flaky) return 'It was not kept, since it passed only when it was tried again.';
  const file = `qa/tests/${safeFileName(test.ticket?.key ?? test.name)}.md`;
  const text = secrets.mask(planMarkdown(test));
  try {
    const present = await readTextIfAny(join(projectDir, file));
    if (present !== undefined && present !== text) return `It was not kept, since there is another ${file}.`;
    await writeAtomically(join(projectDir, file), text);
    return `Kept as ${file}.`;
  } catch (error) {
    return `It could not be kept as ${file}: ${describeError(error)}`;
  }
}
