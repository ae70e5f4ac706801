import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describeError } from '../../base/errors.ts';
import { hasPassed, type TestRecord, type TicketRecord } from '../../results/record.ts';
import { labelledSteps } from '../../results/reports/summary.ts';
import { isRunFile } from '../../results/store/files.ts';
import { reportOn, type StoredRun } from '../../results/store/index.ts';
import { fingerprintOf } from '../ticket.ts';
import { asClause, isRefusal } from '../tracker/errors.ts';
import { type OwnFile, ownFileName } from '../tracker/own-files.ts';
import type { Attached, Move, NoMove, Report, TrackedTicket } from '../tracker/tracker.ts';
import { composeComment, details, type Evidence } from './comment.ts';
import { doubtAbout } from './doubts.ts';
import { laterReport, post } from './post.ts';
import type { Published } from './publication.ts';

export type TicketTest = TestRecord & { ticket: TicketRecord };

interface Publishing {
  run: StoredRun;
  dryRun?: boolean;
  /** Reads the ticket over a new connection, which works although the run has been stopped. */
  readAgain(): Promise<TrackedTicket>;
}

/** Evidence, comment and move, in that order. Each is skipped if an earlier try got it done. */
export async function publishTest(
  current: TrackedTicket,
  test: TicketTest,
  publishing: Publishing,
): Promise<Published> {
  const { run, dryRun, readAgain } = publishing;
  const { runId, startedAt } = run.record;
  const later = current.headCommit && laterReport(current, run.record);
  if (later) return { comment: later.url, status: 'The comment is left as it is, because a later run wrote it.' };
  const stays = (why: string): string => `The status stays ${current.status}, because ${why}.`;
  const move = await decide(current, test, run);
  const status = 'why' in move ? stays(move.why) : `The ticket goes to ${move.to}.`;
  if (dryRun) return { status };

  const evidence = await attachEvidence(current, test, run);
  const say = (status: string, ticket = current, earlier?: Report): Promise<Report> => {
    const drafts = details.map((detail) => composeComment({ runId, test, status, evidence }, detail));
    return post(ticket, { runId, startedAt }, drafts, earlier);
  };
  const report = await say(status);
  const comment = report.url;
  if ('why' in move) return { comment, status };

  // The comment must not promise a move that was not made. If it cannot be edited, the caller is still told the truth.
  const correct = (status: string): Promise<unknown> =>
    readAgain()
      .then((ticket) => say(status, ticket, report))
      .catch(() => undefined);
  let why: string;
  try {
    const now = await move.make();
    if (now === move.to) return { comment, movedTo: now, status: `Moved to ${now}.` };
    why = `the tracker took the move to ${move.to} but then showed the status ${now}`;
  } catch (error) {
    const isStopped = error instanceof Error && error.name === 'AbortError';
    const cause = isStopped ? 'the run was stopped.' : describeError(error);
    if (!isRefusal(error)) await correct(`The ticket may not have been moved: ${cause}`);
    why = whyRefused(error);
  }
  await correct(stays(why));
  return { comment, status: stays(why) };
}

async function decide(current: TrackedTicket, test: TicketTest, { record }: StoredRun): Promise<Move | NoMove> {
  const outcome = hasPassed(test) ? 'passed' : test.verdict === 'failed' ? 'failed' : undefined;
  if (current.headCommit) return { why: 'a pull request is never closed or merged' };
  if (!outcome || !current.movesWhen.includes(outcome)) return { why: 'the test did not pass' };
  if (test.ticket.notUnderstood?.length) return { why: 'a part of the ticket was not understood' };
  if (!test.ticket.mayMove) return { why: 'transitions are switched off' };
  if (fingerprintOf(current.ticket) !== test.ticket.fingerprint) return { why: 'it has changed since it was tested' };
  if (laterReport(current, record)) return { why: 'a later run has reported on it' };
  const doubt = outcome === 'passed' && doubtAbout(test);
  if (doubt) return { why: doubt };
  return current.planMove(outcome).catch((error) => ({ why: whyRefused(error) }));
}

/** Any other error is thrown on. */
function whyRefused(error: unknown): string {
  if (!isRefusal(error)) throw error;
  return asClause(describeError(error)).replace(/^The/, 'the');
}

/** A file that the tracker will not take is no reason to go without the comment. */
async function attachEvidence(current: TrackedTicket, test: TicketTest, run: StoredRun): Promise<Evidence> {
  const warnings: string[] = [];
  if (!current.attach) return { url: current.evidenceUrl, warnings };
  async function attach(part: OwnFile, type: string, content: string | Buffer): Promise<Attached | undefined> {
    try {
      return await current.attach?.(new File([content], ownFileName(run.record, part), { type }));
    } catch (error) {
      if (!isRefusal(error)) throw error;
      warnings.push(`${error.message} It is in the run's folder.`);
      return undefined;
    }
  }
  async function attachPicture(part: OwnFile, of: TestRecord | undefined): Promise<Attached | undefined> {
    const path = of && labelledSteps(of).at(-1)?.step.after?.screenshot;
    const picture = path && isRunFile(path) && (await readFile(join(run.path, path)).catch(() => undefined));
    return picture ? attach(part, 'image/jpeg', picture) : undefined;
  }
  return {
    before: await attachPicture('before.jpg', test.ticket.before),
    screenshot: await attachPicture('screenshot.jpg', test),
    report: await attach('report.html', 'text/html', await reportOn(test, run)),
    warnings,
  };
}
