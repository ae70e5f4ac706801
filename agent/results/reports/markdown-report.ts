import type { RunRecord, StepRecord, TestRecord } from '../record.ts';
import {
  checkFindings,
  figures,
  fullName,
  headline,
  inReportOrder,
  labelledSteps,
  reviewNotes,
  rungs,
  runSetting,
  stepTitle,
  stepVerdicts,
  stoppingStep,
  testNotes,
  testTags,
  testVerdicts,
} from './summary.ts';
import { duration, moment, oneLine } from './text.ts';

/** Text for any place but the start of a line. It makes no markup, web link, formula or mention. */
function plain(text: string): string {
  return oneLine(text)
    .replace(/[\\`*_[\]<>|~&$#]|:(?=\/\/)|(?<=www)\./gi, '\\$&')
    .replace(/(?<!\w)@(?=\w)/g, '@\u2060');
}

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '---'), ...rows.map((row) => row.map(plain))]
    .map((row) => `| ${row.join(' | ')} |`)
    .join('\n');
}

const note = (name: string, text: string): string => `- **${name}:** ${plain(text)}`;

function verdictOf(test: TestRecord): string {
  return [testVerdicts[test.verdict], ...testTags(test)].join(', ');
}

function stepNotes(step: StepRecord): string[] {
  const failed = step.checks.filter(({ outcome }) => outcome === 'failed');
  return [
    ...failed.flatMap((check) => [
      note('Check', check.claim),
      ...checkFindings(check).map((pair) => `  ${note(...pair)}`),
    ]),
    ...step.healings.map(({ kind, oldLocator, newLocator, reason }) =>
      note(kind === 'popup' ? 'Popup closed' : 'Healed', `${oldLocator} → ${newLocator} (${reason})`),
    ),
    ...step.checks.filter(({ byEye }) => byEye).map(({ claim }) => note('Judged by eye', claim)),
    ...step.warnings.map((warning) => note('Warning', warning)),
  ];
}

function testSection(test: TestRecord): string[] {
  const stop = stoppingStep(test);
  const steps = labelledSteps(test);
  const reason = stop?.step.reason ?? test.reason;
  const notes = [
    note('Source', test.source.location),
    ...(stop ? [note('Stopped at', stepTitle(stop))] : []),
    ...(reason ? [note('Reason', reason)] : []),
    ...testNotes(test).map((pair) => note(...pair)),
    ...steps.flatMap(({ step }) => stepNotes(step)),
    ...test.earlierAttempts.map(({ verdict, reason }, index) => note(`Attempt ${index + 1}`, reason ?? verdict)),
    ...test.warnings.map((warning) => note('Warning', warning)),
  ];
  const rows = [
    ...steps.map(({ label, step }) => [
      label,
      step.procedure ? `${step.procedure}: ${step.text}` : step.text,
      stepVerdicts[step.verdict],
      rungs[step.rung],
      duration(step.durationMs),
    ]),
    ...test.stepsNotRun.map((text, index) => [String(test.steps.length + index + 1), text, 'Not run', '', '']),
  ];
  return [
    `## ${verdictOf(test)}: ${plain(fullName(test))}`,
    notes.join('\n'),
    ...(rows.length > 0 ? [table(['#', 'Step', 'Result', 'How', 'Time'], rows)] : []),
  ];
}

export function markdownReport(run: RunRecord): string {
  const tests = inReportOrder(run.tests).flat();
  const facts = [
    note('Run', [`${run.runId}, started ${moment(run.startedAt)}`, ...runSetting(run)].join('. ')),
    ...figures(run).map((figure) => note(...figure)),
    ...(run.models.length > 0 ? [note('Model', run.models.join(', '))] : []),
    ...run.warnings.map((warning) => note('Warning', warning)),
  ];
  const rows = tests.map((test) => [
    fullName(test),
    verdictOf(test),
    duration(test.durationMs),
    String(test.modelCalls),
  ]);
  const overview = tests.length > 1 ? [table(['Test', 'Verdict', 'Time', 'Model calls'], rows)] : [];
  const notes = reviewNotes(run).map((pair) => note(...pair));
  const review = notes.length > 0 ? ['## After the verdict', notes.join('\n')] : [];
  return `${[`# ${headline(run)}`, facts.join('\n'), ...overview, ...tests.flatMap(testSection), ...review].join('\n\n')}\n`;
}
