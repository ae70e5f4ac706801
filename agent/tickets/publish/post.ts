// Which comment a run writes, and how much of it.

import type { RunRecord } from '../../results/record.ts';
import type { Block } from '../tracker/blocks.ts';
import { isTrackerError } from '../tracker/errors.ts';
import type { Report, TrackedTicket } from '../tracker/tracker.ts';

export function laterReport(
  { reports }: TrackedTicket,
  { runId, startedAt, durationMs }: RunRecord,
): Report | undefined {
  return reports.find(
    (report) => report.runId !== runId && Date.parse(report.date) > Date.parse(startedAt) + durationMs,
  );
}

/** The comment that a run rewrites: its own, or the one that a pull request has. */
export function reportToEdit({ reports, headCommit }: TrackedTicket, runId: string): Report | undefined {
  return reports.findLast((report) => report.isEditable && (report.runId === runId || headCommit !== undefined));
}

/** Sends the fullest of the drafts that the tracker takes. Its administrator may have lowered the limit. */
export async function post(
  current: TrackedTicket,
  runId: string,
  [draft = [], ...briefer]: Block[][],
  earlier = reportToEdit(current, runId),
): Promise<Report> {
  try {
    if (briefer.length === 0 || current.fits(draft)) return await current.comment(runId, draft, earlier);
  } catch (error) {
    if (!isTrackerError(error, 'TOO_LARGE') || briefer.length === 0) throw error;
  }
  return post(current, runId, briefer, earlier);
}
