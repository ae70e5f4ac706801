import { counted, duration } from '../../../util/format.ts';
import { clip, wordsOf } from '../../base/text.ts';
import { hasPassed, type StepRecord, type TestRecord } from '../../results/record.ts';
import { checkFindings, labelledSteps, stepVerdicts, stoppingStep } from '../../results/reports/summary.ts';
import { moment } from '../../results/reports/text.ts';
import { type Block, badge, type Inline, type Line, list, panel, paragraph, strong, table } from '../tracker/blocks.ts';
import type { Attached } from '../tracker/tracker.ts';
import { doubtAboutFix, proofOf } from './doubts.ts';

export interface Evidence {
  report?: Attached;
  screenshot?: Attached;
  /** The screenshot of the old build. */
  before?: Attached;
  /** Where it is kept, when nothing can be attached. */
  url?: string;
  warnings: string[];
}

export interface CommentParts {
  runId: string;
  test: TestRecord;
  /** What becomes of the ticket's status. */
  status: string;
  evidence: Evidence;
}

/** From the fullest comment to the briefest. What is left out is in the report. */
export const details = [
  { rows: 60, characters: 600 },
  { rows: 30, characters: 300 },
  { rows: 12, characters: 200 },
  { rows: 4, characters: 120 },
  { rows: 1, characters: 60 },
];

type Detail = (typeof details)[number];

const tones = { success: 'success', failed: 'error', broken: 'warning', test_broken: 'warning' } as const;

/** The last line of a comment. */
export function signature(runId: string): Block {
  return paragraph(`Posted by baas qa, run ${runId}`);
}

export function evidenceLine({ screenshot, before, report, url }: Evidence): Block[] {
  const files = [before, screenshot, report].flatMap((one): Inline[] => (one ? [{ kind: 'file', ...one }] : []));
  const links: Inline[] = url ? [...files, { kind: 'link', name: 'the run in CI', url }] : files;
  return links.length > 0 ? [paragraph(strong('Evidence:'), ...links.flatMap((link) => [' ', link]))] : [];
}

export function composeComment({ runId, test, status, evidence }: CommentParts, detail: Detail): Block[] {
  const unread = (test.ticket?.notUnderstood ?? []).map((part) => `Not understood: ${part}`);
  const notes = [...unread, ...evidence.warnings, ...test.warnings, ...(test.ticket?.warnings ?? [])];
  const facts = `${moment(test.startedAt)}, ${duration(test.durationMs)}, ${counted(test.modelCalls, 'model call')}`;
  const before = test.ticket?.before;
  return [
    verdict(test),
    paragraph(clip(status, detail.characters + 300)),
    ...failure(test, detail),
    ...(before ? [comparison(before, test, evidence, detail)] : []),
    ...stepTable(test, detail),
    ...criteriaTable(test, detail),
    ...(evidence.screenshot && !before ? [paragraph(...picture(evidence.screenshot))] : []),
    ...evidenceLine(evidence),
    list(notes.slice(0, detail.rows).map((note) => [clip(note, detail.characters)])),
    paragraph(`Tested on ${appOf(test)}${test.login ? ` as ${test.login}` : ''}, ${facts}.`),
    signature(runId),
  ];
}

function appOf({ url }: TestRecord): string {
  return clip(url.split(/[?#]/)[0]?.replace(/\/\/[^/]*@/, '//') ?? '', 200);
}

function picture(file: Attached | undefined): Line {
  return file ? [{ kind: 'picture', ...file }] : [];
}

function verdict(test: TestRecord): Block {
  const total = test.steps.length + test.stepsNotRun.length;
  const where = stoppingStep(test) ? ` It stopped at step ${test.steps.length} of ${total}.` : '';
  if (test.verdict === 'failed') return panel('error', strong('QA failed.'), where);
  if (test.verdict === 'timeout') return panel('error', strong('QA timed out.'), where);
  if (!hasPassed(test)) return panel('warning', strong('QA could not test this.'), where);
  const healed = test.verdict === 'healed' ? ', after finding elements that had moved' : '';
  const outcome = ` ${total} of ${counted(total, 'step')} succeeded${healed}.`;
  if (doubtAboutFix(test)) return panel('warning', strong('QA passed, but has not shown the fix.'), outcome);
  return panel('success', strong('QA passed.'), outcome, test.ticket?.before ? ' The old build fails this test.' : '');
}

function failure(test: TestRecord, { rows, characters }: Detail): Block[] {
  const stop = stoppingStep(test);
  if (!stop) {
    const [reason, ...points] = test.reason?.split('\n- ') ?? [];
    const items = points.slice(0, rows).map((point) => [clip(point, characters)]);
    return reason ? [paragraph(clip(reason, characters * 2)), list(items)] : [];
  }
  const items = [[`Step ${stop.label}`, stop.step.text], ...findingsOf(stop.step, { rows, characters })];
  return [list(items.map(([name, text = '']) => [strong(`${name}:`), ` ${clip(text, characters)}`]))];
}

function findingsOf({ verdict, checks, reason = '' }: StepRecord, { rows, characters }: Detail): string[][] {
  const failed = checks.filter(({ outcome }) => outcome === 'failed').slice(0, Math.min(rows, 3));
  if (failed.length === 0) return [[verdict === 'failed' ? 'Actual' : 'Reason', reason]];
  return failed.flatMap((check) => {
    const found = Object.fromEntries(checkFindings(check));
    const expected = found.Expected ?? check.claim;
    const actual = found.Actual ? excerpt(found.Actual, expected, characters) : (found.Found ?? reason);
    return [
      ['Expected', expected],
      ['Actual', actual],
    ];
  });
}

/** What was found may be a whole page, whose start says nothing. This begins near a word that was expected. */
function excerpt(actual: string, expected: string, length: number): string {
  const places = wordsOf(expected).flatMap((word) => (word.length > 2 ? actual.toLowerCase().indexOf(word) : []));
  const start = (places.find((place) => place >= 0) ?? 0) - Math.floor(length / 3);
  return actual.length > length && start > 0 ? `…${actual.slice(start)}` : actual;
}

/** The two builds side by side. */
function comparison(before: TestRecord, after: TestRecord, evidence: Evidence, detail: Detail): Block {
  const characters = Math.min(detail.characters, 200);
  const outcome = (test: TestRecord): Line => {
    if (hasPassed(test)) return [badge('Passed', 'success')];
    const stop = stoppingStep(test);
    const sign = test.verdict === 'failed' ? badge('Failed', 'error') : badge('Not tested', 'warning');
    if (!stop) return [sign, ` ${clip(test.reason ?? '', characters)}`];
    const findings = findingsOf(stop.step, { rows: 1, characters });
    const said = findings.flatMap(([name, text = '']) => [' ', strong(`${name}:`), ` ${clip(text, characters)}`]);
    return [sign, ` at step ${stop.label}.`, ...said];
  };
  const pictures =
    evidence.before || evidence.screenshot ? [[picture(evidence.before), picture(evidence.screenshot)]] : [];
  return table(
    ['Before', 'After'],
    [[[appOf(before)], [appOf(after)]], [outcome(before), outcome(after)], ...pictures],
  );
}

function stepTable(test: TestRecord, { rows: room, characters }: Detail): Block[] {
  const before = test.ticket?.before;
  const result = (step: StepRecord | undefined): Line => [
    step ? badge(stepVerdicts[step.verdict], tones[step.verdict]) : badge('Not run'),
  ];
  const earlier = before ? labelledSteps(before) : [];
  const row = (label: string, text: string, step?: StepRecord): Line[] => [
    [label],
    [clip(text, characters)],
    ...(before ? [result(earlier.find((one) => one.label === label)?.step)] : []),
    result(step),
  ];
  const rows = [
    ...labelledSteps(test).map(({ label, step }) => row(label, step.text, step)),
    ...test.stepsNotRun.map((text, index) => row(String(test.steps.length + index + 1), text)),
  ];
  const head = ['#', 'Step', ...(before ? ['Before', 'After'] : ['Result'])];
  // The last step that ran is always among those shown.
  return shortTable(head, rows, Math.max(0, test.steps.length - room), room);
}

function criteriaTable(test: TestRecord, { rows: room, characters }: Detail): Block[] {
  if (test.steps.length === 0) return [];
  const rows = (test.ticket?.criteria ?? []).map((criterion, index): Line[] => {
    const hasFailed = criterion.steps.some((number) => test.steps[number - 1]?.verdict === 'failed');
    const unmet = hasFailed ? badge('Not met', 'error') : badge('Not checked', 'warning');
    const result = proofOf(criterion, test).length > 0 ? badge('Met', 'success') : unmet;
    const steps = criterion.steps.join(', ') || (criterion.whyNot ?? 'None');
    return [[String(index + 1)], [clip(criterion.text, characters)], [clip(steps, characters)], [result]];
  });
  return shortTable(['#', 'Acceptance criterion', 'Steps', 'Result'], rows, 0, room);
}

export function shortTable(head: string[], all: Line[][], from: number, room: number): Block[] {
  if (all.length === 0) return [];
  const rows = all.slice(from, from + room);
  const rest = rows.length < all.length ? [paragraph(`${rows.length} of ${all.length} rows are shown.`)] : [];
  return [table(head, rows), ...rest];
}
