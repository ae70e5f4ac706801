import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { describeError } from '../../base/errors.ts';
import { hasPassed, type TestRecord, type TicketRecord } from '../../results/record.ts';
import { labelledSteps } from '../../results/reports/summary.ts';
import { reportOn, type StoredRun } from '../../results/store/index.ts';
import { fingerprintOf } from '../ticket.ts';
import type { Jira } from './client.ts';
import { type CommentParts, composeComment } from './comment.ts';
import { asClause, isJiraError, isRefusal } from './errors.ts';
import { type OwnFile, ownFileName, runIdOf, runProperty } from './own-marks.ts';
import { type JiraTicket, readTicket } from './read-ticket.ts';
import type { Markup } from './rich-text/write.ts';
import type { JiraComment } from './shapes.ts';
import { chooseDone, chooseFailed, type Decision, doubtAbout } from './transition.ts';

/** Jira's limit is 32,767 unless an administrator has lowered it. These count the markup or JSON as well. */
const commentSizes = [30_000, 4_000, 0];

export type TicketTest = TestRecord & { ticket: TicketRecord };

export const published = z.object({
  /** The address of the comment. */
  comment: z.string().optional(),
  movedTo: z.string().optional(),
  /** What became of the ticket's status, and why. */
  status: z.string(),
});

export type Published = z.output<typeof published>;

/** Evidence, comment and transition, in that order. Each is skipped if an earlier try got it done. */
export async function publishTest(jira: Jira, test: TicketTest, run: StoredRun, dryRun = false): Promise<Published> {
  const current = await readTicket(jira, test.ticket.key);
  const { key, fields } = current.issue;
  const stays = (why: string): string => `The status stays ${fields.status?.name ?? 'as it is'}, because ${why}.`;
  const decision = await decide(jira, test, run, current);
  const status = 'why' in decision ? stays(decision.why) : `The ticket goes to ${decision.transition.to.name}.`;
  if (dryRun) return { status };

  const parts = { runId: run.record.runId, test, status, ...(await attachEvidence(jira, test, run, current)) };
  const isThisRun = (comment: JiraComment): boolean => runIdOf(comment) === parts.runId;
  const properties = [runProperty(parts.runId)];
  // A service desk would otherwise show the comment to its customer.
  if (fields.project?.projectTypeKey === 'service_desk')
    properties.push({ key: 'sd.public.comment', value: { internal: true } });
  const earlier = current.comments.find(isThisRun);
  const { id } =
    earlier ?? (await withinLimit(jira, parts, (blocks) => jira.addComment(key, { blocks, properties }, isThisRun)));

  const comment = `${jira.linkTo(key)}?focusedCommentId=${id}`;
  // The comment must not promise a move that was not made. If it cannot be edited, the caller is still told the truth.
  const correct = (status: string): Promise<void> =>
    withinLimit(jira, { ...parts, status }, (blocks) => jira.editComment(key, id, blocks, properties)).catch(
      () => undefined,
    );
  if (earlier) await correct(status);
  if ('why' in decision) return { comment, status };
  const { transition } = decision;
  let why: string;
  try {
    const now = await jira.move(key, transition, decision.fields);
    if (now === transition.to.name) return { comment, movedTo: now, status: `Moved to ${now}.` };
    why = `Jira took the transition "${transition.name}" but then showed the status ${now}`;
  } catch (error) {
    if (!isRefusal(error)) await correct(`The ticket may not have been moved: ${describeError(error)}`);
    why = whyRefused(error);
  }
  await correct(stays(why));
  return { comment, status: stays(why) };
}

async function decide(jira: Jira, test: TicketTest, { record }: StoredRun, current: JiraTicket): Promise<Decision> {
  const { settings } = jira.deployment;
  const { key, fields } = current.issue;
  const isPass = hasPassed(test);
  const failedStatus = test.verdict === 'failed' ? settings.failedStatus : undefined;
  if (!isPass && !failedStatus) return { why: 'the test did not pass' };
  if (test.ticket.notUnderstood?.length) return { why: 'a part of the ticket was not understood' };
  if (!test.ticket.mayMove) return { why: 'transitions are switched off' };
  if (fingerprintOf(current.ticket) !== test.ticket.fingerprint) return { why: 'it has changed since it was tested' };
  const isLaterRun = (comment: JiraComment): boolean =>
    (runIdOf(comment) ?? record.runId) !== record.runId &&
    Date.parse(comment.created) > Date.parse(record.startedAt) + record.durationMs;
  if (current.comments.some(isLaterRun)) return { why: 'a later run has reported on it' };
  const doubt = isPass && doubtAbout(test);
  if (doubt) return { why: doubt };
  try {
    const offered = await jira.transitions(key);
    return failedStatus
      ? chooseFailed(offered, fields.status, failedStatus)
      : chooseDone(offered, fields.status, settings);
  } catch (error) {
    return { why: whyRefused(error) };
  }
}

/** Any other error is thrown on. */
function whyRefused(error: unknown): string {
  if (!isRefusal(error)) throw error;
  return asClause(describeError(error)).replace(/^The/, 'the');
}

async function withinLimit<Result>(
  jira: Jira,
  parts: CommentParts,
  send: (blocks: Markup[]) => Promise<Result>,
  [size = 0, ...smaller] = commentSizes,
): Promise<Result> {
  try {
    return await send(composeComment(parts, (blocks) => JSON.stringify(jira.render(blocks)).length <= size));
  } catch (error) {
    if (!isJiraError(error, 'TOO_LARGE') || smaller.length === 0) throw error;
    return withinLimit(jira, parts, send, smaller);
  }
}

/** A file that Jira will not take is no reason to go without the comment. */
async function attachEvidence(
  jira: Jira,
  test: TicketTest,
  run: StoredRun,
  { issue }: JiraTicket,
): Promise<Pick<CommentParts, 'report' | 'screenshot' | 'warnings'>> {
  const warnings: string[] = [];
  async function attach(part: OwnFile, type: string, content: string | Buffer): Promise<CommentParts['report']> {
    const name = ownFileName(run.record.runId, part);
    try {
      const earlier = issue.fields.attachment?.find(({ filename }) => filename === name);
      const attached = earlier ?? (await jira.attach(issue.key, new File([content], name, { type })));
      return { file: name, url: jira.linkToFile(attached) };
    } catch (error) {
      if (!isRefusal(error)) throw error;
      warnings.push(`${error.message} It is in the run's folder.`);
      return undefined;
    }
  }
  const path = labelledSteps(test).at(-1)?.step.after?.screenshot;
  const picture = path?.match(/^files\/[^/\\]+$/) && (await readFile(join(run.path, path)).catch(() => undefined));
  const screenshot = picture ? await attach('screenshot.jpg', 'image/jpeg', picture) : undefined;
  return { screenshot, report: await attach('report.html', 'text/html', await reportOn(test, run)), warnings };
}
