// A whole run's result as one comment, such as on the pull request that it was made for.

import { counted, duration } from '../../../util/format.ts';
import { SetupError } from '../../base/errors.ts';
import { clip } from '../../base/text.ts';
import { hasPassed, hasProblem, type RunRecord, type TestRecord } from '../../results/record.ts';
import { failsForHealing, fullName } from '../../results/reports/summary.ts';
import { moment } from '../../results/reports/text.ts';
import { safeFileName } from '../../results/store/files.ts';
import { type Block, badge, type Line, list, panel, paragraph, strong } from '../tracker/blocks.ts';
import { recognize, requireOnSite } from '../trackers.ts';
import { details, evidenceLine, shortTable, signature } from './comment.ts';
import { laterReport, post } from './post.ts';
import type { Publication } from './publication.ts';
import type { PublishOptions } from './publish.ts';

/** It moves nothing, since the run did not test what the ticket says. */
export async function publishSummary(
  record: RunRecord,
  to: string,
  { env, signal, dryRun, topic: name }: PublishOptions & { topic?: string },
): Promise<Publication> {
  // A part that passed must not take the place of one that failed.
  const part = [name, record.shard && `shard ${record.shard.index}/${record.shard.total}`].filter(Boolean).join(', ');
  const mark = { runId: record.runId, startedAt: record.startedAt, topic: part ? safeFileName(part) : undefined };
  const { kind, key } = recognize(to, env) ?? {};
  if (!kind || !key) throw new SetupError(`"${to}" is no ticket.`, 'Give one such as acme/shop#12, or its address.');
  const tracker = await kind.connect(env, signal);
  requireOnSite(to, kind, tracker);
  const current = await tracker.read(key);
  const later = current.headCommit && laterReport(current, record, mark.topic);
  if (later) return { key, state: 'posted_before', comment: later.url, status: 'A later run wrote the comment.' };
  const status = `The status stays ${current.status}.`;
  if (dryRun) return { key, state: 'dry_run', status };
  const drafts = details.map((detail) => compose(record, { part, url: current.evidenceUrl }, detail));
  return { key, state: 'posted', status, comment: (await post(current, mark, drafts)).url };
}

function compose(
  run: RunRecord,
  { part, url }: { part: string; url?: string },
  { rows, characters }: (typeof details)[number],
): Block[] {
  const { tests, verdict, startedAt, durationMs, modelCalls } = run;
  const rank = (test: TestRecord): number => (hasProblem(test) ? 0 : 1) + (test.verdict === 'failed' ? 0 : 1);
  const notable = tests.filter((test) => test.verdict !== 'passed' || test.flaky).sort((a, b) => rank(a) - rank(b));
  const row = (test: TestRecord): Line[] => [
    [clip(fullName(test), characters)],
    [
      badge(test.flaky ? 'flaky' : test.verdict, test.verdict === 'failed' ? 'error' : 'warning'),
      test.quarantined ? ' in quarantine' : '',
    ],
    [clip(test.reason ?? '', characters)],
  ];
  const tally = ` ${tests.filter(hasPassed).length} of ${counted(tests.length, 'test')} passed${part && ` in ${part}`}.`;
  const hasFailed = verdict === 'failed' || tests.some((test) => failsForHealing(test, run));
  const unfinished = panel('warning', strong('QA could not finish.'), tally);
  const otherwise = hasPassed(run) ? panel('success', strong('QA passed.'), tally) : unfinished;
  return [
    hasFailed ? panel('error', strong('QA failed.'), tally) : otherwise,
    ...shortTable(['Test', 'Result', 'Why'], notable.map(row), 0, rows),
    ...evidenceLine({ url, warnings: [] }),
    list(run.warnings.slice(0, rows).map((warning) => [clip(warning, characters)])),
    paragraph(`${moment(startedAt)}, ${duration(durationMs)}, ${counted(modelCalls, 'model call')}.`),
    signature(run.runId),
  ];
}
