import { fold } from '../base/text.ts';
import { readMarkdown } from '../tests/markdown.ts';
import { plain, splitLines } from '../tests/markdown-lines.ts';
import { stepText, type TestStep } from '../tests/test.ts';
import { fieldOf, parseTest } from '../tests/test-fields.ts';
import { isNegated, numbersOf, plainExpectation, stemsOf } from '../tests/words/language.ts';
import { literalCheck } from '../tests/words/literal.ts';
import { criteriaOf, itemsUnder, sectionsOf } from './sections.ts';
import { type Ticket, textsOf } from './ticket.ts';
import type { TicketPlan } from './ticket-plan.ts';

const askForCheck = /^(?:(?:also|and|then|finally|lastly|please),? )*((?:verify|check|confirm|ensure|make sure) )/i;
const criterionTag = /\s*[([]\s*AC[\s#-]*(\d+(?:\s*,\s*(?:AC[\s#-]*)?\d+)*)\s*[)\]]/gi;

/** The ticket's last list under "Test steps". Of its settings only the role counts: a ticket cannot choose the app. */
export function givenPlan(ticket: Ticket): TicketPlan | undefined {
  const section = textsOf(ticket)
    .flatMap((text) => sectionsOf(text, /^test steps$/i))
    .findLast((text) => splitLines(text).some(({ kind }) => kind === 'item' || kind === 'row'));
  if (!section) return undefined;
  const where = `"Test steps" of ${ticket.key}`;
  const tests = readMarkdown(`# Scenario: Ticket\n${listIn(section)}`, where).map((draft) => parseTest(draft, where));
  const tagged = tests.flatMap(({ steps }) => steps);
  const steps: TestStep[] = tagged.map(({ action, expected }) => ({
    action: action?.replace(criterionTag, ''),
    expected: expected?.replace(criterionTag, ''),
  }));
  // Steps that end on an action leave their result to a part of its own, which must not go unchecked.
  const results = itemsUnder(ticket, /^expected( \w+)?$/i);
  if (!claimOf(steps.at(-1) ?? {})) steps.push(...results.map((expected) => ({ expected })));
  // As a criterion that is still open, a result that no step checks keeps the ticket from being closed.
  const unchecked = results
    .filter((text) => !steps.some((step, at) => stepText(step).includes(text) || checks(steps.slice(0, at + 1), text)))
    .map((text) => ({ text, steps: [], whyNot: 'No test step has the words of this expected result. Add one.' }));
  const criteria = criteriaOf(ticket).map((text, index) => {
    const named = numbersWhere(tagged, (step) => tagsOf(step).includes(index + 1));
    const found = named.length > 0 ? named : numbersWhere(steps, (_step, at) => checks(steps.slice(0, at + 1), text));
    const whyNot = `No step has its words. Add (AC${index + 1}) to the one that checks it.`;
    return { text, steps: found, ...(found.length === 0 && { whyNot }) };
  });
  return { login: tests[0]?.login, steps, criteria: [...criteria, ...unchecked], warnings: [] };
}

/** Without pictures, and without the paragraphs around the list, such as "It should work now", unless they ask for a check. */
function listIn(section: string): string {
  const isPartOfList = (paragraph: string): boolean =>
    splitLines(paragraph).some(({ kind, depth, field }) => kind === 'item' || kind === 'row' || depth > 0 || field);
  return section
    .replace(/ *\(attached: [^\n]*?\)(?= *(\||$))/gm, '')
    .split(/\n\n+/)
    .map((paragraph) => paragraph.replace(askForCheck, '- $1'))
    .filter(isPartOfList)
    .map(withHeader)
    .join('\n\n');
}

/** A table that begins with its first step has the action, and then perhaps the expected result. */
function withHeader(paragraph: string): string {
  const [first = ''] = paragraph.split('\n');
  const cells = first
    .split(/(?<!\\)\|/)
    .slice(1, -1)
    .map(plain);
  if (!first.startsWith('|') || cells.some((cell) => fieldOf(cell) || /^\p{L}+$/u.test(cell))) return paragraph;
  return `${/^\d*\.?$/.test(cells[0] ?? '') ? '| # ' : ''}| Action | Expected |\n${paragraph}`;
}

function claimOf({ action = '', expected }: TestStep): string | undefined {
  return expected ?? (literalCheck(action) || plainExpectation(action) ? action : undefined);
}

function numbersWhere(steps: TestStep[], fits: (step: TestStep, index: number) => boolean): number[] {
  return steps.flatMap((step, index) => (fits(step, index) ? index + 1 : []));
}

function tagsOf(step: TestStep): number[] {
  return [...stepText(step).matchAll(criterionTag)].flatMap(([, list = '']) => list.match(/\d+/g)?.map(Number) ?? []);
}

function valuesOf(text: string): string[] {
  const quoted = [...text.matchAll(/["“]([^"”]+)["”]/g)].map(([, value = '']) => fold(value));
  return [...quoted, ...numbersOf(text).map(String)];
}

/** Whether the last of these steps plainly checks the criterion. A wrong yes could close a ticket, so it errs on no. */
function checks(stepsSoFar: TestStep[], criterion: string): boolean {
  const claim = claimOf(stepsSoFar.at(-1) ?? {});
  if (!claim || isNegated(claim) !== isNegated(criterion)) return false;
  const earlier = stepsSoFar.map(stepText).join('\n');
  const values = valuesOf(criterion.replace(/^(AC[\s#-]*)?\d+[.:)]\s/i, ''));
  const stems = [...stemsOf(criterion)];
  const shareIn = (text: string): number => stems.filter((stem) => stemsOf(text).has(stem)).length / stems.length;
  const outcome = values.at(-1);
  if (outcome === undefined) return shareIn(claim) >= 0.75;
  return (
    valuesOf(claim).includes(outcome) &&
    values.every((value) => valuesOf(earlier).includes(value)) &&
    shareIn(claim) > 0
  );
}
