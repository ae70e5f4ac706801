import { duration } from '../../../util/format.ts';
import type { RunRecord, TestRecord } from '../record.ts';
import * as summary from './summary.ts';
import { moment, oneLine } from './text.ts';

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

function list(facts: summary.Fact[]): string {
  return facts.map(([name, text]) => `- **${name}:** ${plain(text)}`).join('\n');
}

function verdictOf(test: TestRecord): string {
  return [summary.testVerdicts[test.verdict], ...summary.testTags(test)].join(', ');
}

function testSection(test: TestRecord): string[] {
  const steps = summary.labelledSteps(test);
  const facts = list([
    ['Source', test.source.location],
    ...summary.failureFacts(test),
    ...summary.testFacts(test),
    ...summary.healingFacts(test),
    ...summary.facts({ 'Judged by eye': summary.claimsByEye(test), [summary.noteNotRun]: test.notesNotRun }),
    ...test.earlierAttempts.map(({ verdict, reason }, at): summary.Fact => [`Attempt ${at + 1}`, reason ?? verdict]),
    ...summary.facts({ Warning: [...steps.flatMap(({ step }) => step.warnings), ...test.warnings] }),
  ]);
  const rows = [
    ...steps.map(({ label, step }) => [
      label,
      step.procedure ? `${step.procedure}: ${step.text}` : step.text,
      summary.stepVerdicts[step.verdict],
      summary.rungOf(step),
      duration(step.durationMs),
    ]),
    ...test.stepsNotRun.map((text, index) => [String(test.steps.length + index + 1), text, 'Not run', '', '']),
  ];
  const heading = `## ${verdictOf(test)}: ${plain(summary.fullName(test))}`;
  return [heading, facts, ...(rows.length > 0 ? [table(['#', 'Step', 'Result', 'How', 'Time'], rows)] : [])];
}

export function markdownReport(run: RunRecord): string {
  const tests = summary.inReportOrder(run.tests).flat();
  const facts = list([
    ['Run', [`${run.runId}, started ${moment(run.startedAt)}`, ...summary.runSetting(run)].join('. ')],
    ...summary.figures(run),
    ...summary.facts({ Model: run.models.join(', '), Warning: run.warnings }),
  ]);
  const rows = tests.map((one) => [
    summary.fullName(one),
    verdictOf(one),
    duration(one.durationMs),
    `${one.modelCalls}`,
  ]);
  const overview = tests.length > 1 ? [table(['Test', 'Verdict', 'Time', 'Model calls'], rows)] : [];
  const review = list(summary.reviewFacts(run));
  const ending = review ? ['## After the verdict', review] : [];
  return `${[`# ${summary.headline(run)}`, facts, ...overview, ...tests.flatMap(testSection), ...ending].join('\n\n')}\n`;
}
