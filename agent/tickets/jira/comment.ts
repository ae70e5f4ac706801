import { clip, wordsOf } from '../../base/text.ts';
import { hasPassed, type TestRecord } from '../../results/record.ts';
import { checkFindings, labelledSteps, stepVerdicts, stoppingStep } from '../../results/reports/summary.ts';
import { counted, duration, moment } from '../../results/reports/text.ts';
import { signature } from './own-marks.ts';
import {
  badge,
  fileLink,
  type Inline,
  list,
  type Markup,
  panel,
  paragraph,
  picture,
  strong,
  table,
} from './rich-text/write.ts';
import { proofOf } from './transition.ts';

export interface CommentParts {
  runId: string;
  test: TestRecord;
  /** What becomes of the ticket's status. */
  status: string;
  report?: { file: string; url: string };
  screenshot?: { file: string; url: string };
  warnings: string[];
}

/** From the fullest comment to the briefest. */
const details = [
  { rows: 60, characters: 600 },
  { rows: 30, characters: 300 },
  { rows: 12, characters: 200 },
  { rows: 4, characters: 120 },
  { rows: 1, characters: 60 },
];

type Detail = (typeof details)[number];

const tones = { success: 'success', failed: 'error', broken: 'warning', test_broken: 'warning' } as const;

/** The fullest comment that `fits`. What is left out is in the report. */
export function composeComment(parts: CommentParts, fits: (blocks: Markup[]) => boolean): Markup[] {
  const drafts = details.map((detail) => compose(parts, detail));
  return drafts.find(fits) ?? drafts.at(-1) ?? [];
}

function compose({ runId, test, status, report, screenshot, warnings }: CommentParts, detail: Detail): Markup[] {
  const files = [screenshot, report].flatMap((one) => (one ? [' ', fileLink(one.file, one.url)] : []));
  const { origin, pathname } = new URL(test.url);
  const unread = (test.ticket?.notUnderstood ?? []).map((part) => `Not understood: ${part}`);
  const notes = [...unread, ...warnings, ...test.warnings, ...(test.ticket?.warnings ?? [])].slice(0, detail.rows);
  const facts = `${moment(test.startedAt)}, ${duration(test.durationMs)}, ${counted(test.modelCalls, 'model call')}`;
  return [
    verdict(test),
    paragraph(clip(status, detail.characters + 300)),
    ...failure(test, detail),
    ...stepTable(test, detail),
    ...criteriaTable(test, detail),
    ...(screenshot ? [picture(screenshot.file)] : []),
    ...(files.length > 0 ? [paragraph(strong('Evidence:'), ...files)] : []),
    list(notes.map((note) => paragraph(clip(note, detail.characters)))),
    paragraph(`Tested on ${clip(origin + pathname, 200)}${test.login ? ` as ${test.login}` : ''}, ${facts}.`),
    paragraph(signature(runId)),
  ];
}

function verdict(test: TestRecord): Markup {
  const total = test.steps.length + test.stepsNotRun.length;
  const where = stoppingStep(test) ? ` It stopped at step ${test.steps.length} of ${total}.` : '';
  if (test.verdict === 'failed') return panel('error', paragraph(strong('QA failed.'), where));
  if (test.verdict === 'timeout') return panel('error', paragraph(strong('QA timed out.'), where));
  if (!hasPassed(test)) return panel('warning', paragraph(strong('QA could not test this.'), where));
  const healed = test.verdict === 'healed' ? ', after finding elements that had moved' : '';
  const outcome = ` ${total} of ${counted(total, 'step')} succeeded${healed}.`;
  return panel('success', paragraph(strong('QA passed.'), outcome));
}

function failure(test: TestRecord, { rows, characters }: Detail): Markup[] {
  const stop = stoppingStep(test);
  const item = (name: string, text: string): Markup => paragraph(strong(`${name}:`), ` ${clip(text, characters)}`);
  if (!stop) {
    const [reason, ...points] = test.reason?.split('\n- ') ?? [];
    const items = points.slice(0, rows).map((point) => paragraph(clip(point, characters)));
    return reason ? [paragraph(clip(reason, characters * 2)), list(items)] : [];
  }
  const { text, checks, reason = '' } = stop.step;
  const failed = checks.filter(({ outcome }) => outcome === 'failed').slice(0, Math.min(rows, 3));
  const findings = failed.flatMap((check) => {
    const found = Object.fromEntries(checkFindings(check));
    const expected = found.Expected ?? check.claim;
    const actual = found.Actual ? excerpt(found.Actual, expected, characters) : (found.Found ?? reason);
    return [item('Expected', expected), item('Actual', actual)];
  });
  const otherwise = [item(stop.step.verdict === 'failed' ? 'Actual' : 'Reason', reason)];
  return [list([item(`Step ${stop.label}`, text), ...(failed.length > 0 ? findings : otherwise)])];
}

/** What was found may be a whole page, whose start says nothing. This begins near a word that was expected. */
function excerpt(actual: string, expected: string, length: number): string {
  const places = wordsOf(expected).flatMap((word) => (word.length > 2 ? actual.toLowerCase().indexOf(word) : []));
  const start = (places.find((place) => place >= 0) ?? 0) - Math.floor(length / 3);
  return actual.length > length && start > 0 ? `…${actual.slice(start)}` : actual;
}

function stepTable(test: TestRecord, { rows: room, characters }: Detail): Markup[] {
  const row = (label: string, text: string, result: Markup): Inline[] => [label, clip(text, characters), result];
  const rows = [
    ...labelledSteps(test).map(({ label, step }) =>
      row(label, step.text, badge(stepVerdicts[step.verdict], tones[step.verdict])),
    ),
    ...test.stepsNotRun.map((text, index) => row(String(test.steps.length + index + 1), text, badge('Not run'))),
  ];
  // The last step that ran is always among those shown.
  return shortTable(['#', 'Step', 'Result'], rows, Math.max(0, test.steps.length - room), room);
}

function criteriaTable(test: TestRecord, { rows: room, characters }: Detail): Markup[] {
  if (test.steps.length === 0) return [];
  const rows = (test.ticket?.criteria ?? []).map((criterion, index): Inline[] => {
    const hasFailed = criterion.steps.some((number) => test.steps[number - 1]?.verdict === 'failed');
    const unmet = hasFailed ? badge('Not met', 'error') : badge('Not checked', 'warning');
    const result = proofOf(criterion, test).length > 0 ? badge('Met', 'success') : unmet;
    const steps = criterion.steps.join(', ') || (criterion.whyNot ?? 'None');
    return [String(index + 1), clip(criterion.text, characters), clip(steps, characters), result];
  });
  return shortTable(['#', 'Acceptance criterion', 'Steps', 'Result'], rows, 0, room);
}

function shortTable(head: string[], all: Inline[][], from: number, room: number): Markup[] {
  if (all.length === 0) return [];
  const rows = all.slice(from, from + room);
  const rest = rows.length < all.length ? [paragraph(`${rows.length} of ${all.length} rows are shown.`)] : [];
  return [table(head, rows), ...rest];
}
