// Which comment a run writes, and how much of it.

import type { RunRecord } from '../../results/record.ts';
import type { Block } from '../tracker/blocks.ts';
import { isTrackerError } from '../tracker/errors.ts';
import { isSameRun } from '../tracker/same-run.ts';
import type { Mark, Report, TrackedTicket } from '../tracker/tracker.ts';

export function laterReport(
  { reports }: TrackedTicket,
  { runId, startedAt, durationMs }: RunRecord,
  topic?: string,
): Report | undefined {
  const end = Date.parse(startedAt) + durationMs;
  return reports.find(
    (report) => !isSameRun(report, { runId, startedAt }) && report.topic === topic && Date.parse(report.date) > end,
  );
}

/** The comment that a run rewrites: its own, or the one that a pull request has on its topic. */
function reportToEdit({ reports, headCommit }: TrackedTicket, mark: Mark): Report | undefined {
  return reports.findLast(
    (report) => report.isEditable && (headCommit === undefined ? isSameRun(report, mark) : report.topic === mark.topic),
  );
}

/** Sends the fullest of the drafts that the tracker takes. Its administrator may have lowered the limit. */
export async function post(
  current: TrackedTicket,
  mark: Mark,
  [draft = [], ...briefer]: Block[][],
  earlier = reportToEdit(current, mark),
): Promise<Report> {
  try {
    if (briefer.length === 0 || current.fits(draft)) return await current.comment(mark, draft, earlier);
  } catch (error) {
    if (!isTrackerError(error, 'TOO_LARGE') || briefer.length === 0) throw error;
  }
  return post(current, mark, briefer, earlier);
}
