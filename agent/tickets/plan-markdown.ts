import { oneLine } from '../results/reports/text.ts';
import type { Test } from '../tests/test.ts';

/** A test as Markdown that reads back as the same steps. */
export function planMarkdown({ name, objective, target, login, notesNotRun = [], steps, ticket }: Test): string {
  const criteria = ticket?.criteria ?? [];
  const field = (label: string, text?: string): string[] => (text ? [`- **${label}:** ${oneLine(text)}`] : []);
  const remark = (text: string): string => `<!-- ${oneLine(text).replaceAll('-->', '→')} -->`;
  const lines = [
    `# Scenario: ${oneLine(name)}`,
    '',
    ...field('Objective', objective),
    ...field('Target', target),
    ...field('Login', login),
    ...notesNotRun.flatMap((note) => field('Note', note)),
    ...steps.flatMap(({ action, expected }, index) => [
      ...field('Action', action),
      ...field('Expected', expected),
      ...criteria.filter((one) => one.steps.includes(index + 1)).map(({ text }) => `  ${remark(`Checks: ${text}`)}`),
    ]),
    ...criteria
      .filter((one) => one.steps.length === 0)
      .map(({ text, whyNot }) => remark(`Not checked: ${text}${whyNot ? ` (${whyNot})` : ''}`)),
    ...(ticket?.notUnderstood ?? []).map((part) => remark(`Not understood: ${part}`)),
    ...(ticket?.warnings ?? []).map(remark),
  ];
  return `${lines.join('\n')}\n`;
}
