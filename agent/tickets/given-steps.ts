import { digitsOf } from '../base/text.ts';
import { type Block, isListed } from '../tests/blocks.ts';
import { fieldOf } from '../tests/labels.ts';
import { readPart } from '../tests/markdown.ts';
import { isCounter, textRows } from '../tests/table.ts';
import { stepText, type TestStep } from '../tests/test.ts';
import { parseTest } from '../tests/test-fields.ts';
import { literalAction, literalCheck } from '../tests/words/literal.ts';
import { criteriaOf, expectedResultsOf } from './criteria.ts';
import { sectionsOf } from './sections.ts';
import type { Ticket } from './ticket.ts';
import type { TicketPlan } from './ticket-plan.ts';
import { checksCriterion } from './ties.ts';

const criterionTag = /\s*[([]\s*AC[\s#-]*(\d+(?:\s*,\s*(?:AC[\s#-]*)?\d+)*)\s*[)\]]/gi;
const picture = / *\(attached: (?:[^()]|\([^()]*\))*\)/g;

/**
 * The ticket's last list under "Test steps". When no step of it can be read, there is none, and the planner gets the
 * whole ticket. Of its settings only the role counts: a ticket cannot choose the app.
 */
export function givenPlan(ticket: Ticket): TicketPlan | undefined {
  const sections = sectionsOf(ticket, 'steps');
  const last = sections.findLastIndex((blocks) => blocks.some(isListed));
  const section = sections[last] ?? [];
  // Later test steps that are no list may correct those that are.
  const later = sections
    .slice(last + 1)
    .flat()
    .map(({ text }) => `"${text}" is under "Test steps", but in no list.`);
  const { fields, steps: read, doubts } = readPart(section.map(withHeader), { isStrict: true });
  if (read.length === 0) return undefined;
  const { login, objective, notes, ...unused } = fields;
  const test = parseTest({ login, notes, steps: read }, { file: `"Test steps" of ${ticket.key}`, text: '' });
  const tidy = (text?: string): string | undefined => text?.replace(criterionTag, '').replace(picture, '') || undefined;
  const tagged = test.steps.filter(({ action, expected }) => tidy(action) ?? tidy(expected));
  const steps: TestStep[] = tagged.map(({ action, expected }) => ({ action: tidy(action), expected: tidy(expected) }));
  const checking = (text: string): number[] => steps.flatMap((step, at) => (checksCriterion(step, text) ? at + 1 : []));
  const isUnchecked = (text: string): boolean =>
    !steps.some((step) => stepText(step).includes(text)) && checking(text).length === 0;

  // Steps that end on an action leave their result to a part of its own, which must not go unchecked.
  const results = expectedResultsOf(ticket);
  const { action = '', expected } = steps.at(-1) ?? {};
  if (!expected && !literalCheck(action))
    steps.push(...(literalAction(action) ? results : results.filter(isUnchecked)).map((text) => ({ expected: text })));
  const criteria = criteriaOf(ticket).map((text, index) => {
    const named = tagged.flatMap((step, at) => (tagsOf(step).includes(index + 1) ? at + 1 : []));
    const found = named.length > 0 ? named : checking(text);
    const whyNot = `No step has its words. Add (AC${index + 1}) to the one that checks it.`;
    return { text, steps: found, ...(found.length === 0 && { whyNot }) };
  });
  // As a criterion that is still open, a result that no step checks keeps the ticket from being closed.
  const unchecked = [...results, ...(objective ? [String(objective).trim()] : [])]
    .filter(isUnchecked)
    .map((text) => ({ text, steps: [], whyNot: 'No test step has the words of this expected result. Add one.' }));
  return {
    login: test.login,
    steps,
    notes: test.notesNotRun,
    criteria: [...criteria, ...unchecked],
    warnings: Object.keys(unused).map(
      (name) => `A ticket cannot set "${name}", so that line of its test steps was not used.`,
    ),
    notUnderstood: [...doubts.map(({ problem, advice }) => `${problem} ${advice}`), ...later],
  };
}

/** A table that begins with its first step has the action, and then perhaps the expected result. */
function withHeader(block: Block): Block {
  const [first] = textRows(block);
  if (!first || block.hasHeader || first.some(fieldOf) || !first.some((cell) => cell.includes(' '))) return block;
  const cells = [...(isCounter(first[0] ?? '') ? ['#'] : []), 'Action', 'Expected'];
  return { ...block, rows: [{ line: block.line, cells }, ...block.rows] };
}

function tagsOf(step: TestStep): number[] {
  return [...stepText(step).matchAll(criterionTag)].flatMap(([, list = '']) => digitsOf(list).map(Number));
}
