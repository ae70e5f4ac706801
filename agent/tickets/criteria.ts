// What a ticket asks for: its acceptance criteria and its expected results.

import { lettersOf, unique, wordsOf } from '../base/text.ts';
import type { Block } from '../tests/blocks.ts';
import { textRows } from '../tests/table.ts';
import { blocksOf, partNamed, sectionsIn, sectionsOf } from './sections.ts';
import { type Ticket, textsOf } from './ticket.ts';

/** `AC1:` makes a line a criterion wherever it stands. */
export const criterionNumber = /^AC[ #-]?\d+\s*[:.)–-]\s*(?=\S)/;
const placeholders = ['na', 'none', 'tbd'];
const columnsOfProgress = ['status', 'result', 'met', 'done', 'note', 'notes'];

export function criteriaOf(ticket: Ticket): string[] {
  const listed = sectionsOf(ticket, 'criteria').flatMap(itemsOf);
  const blocks = textsOf(ticket)
    .flatMap(blocksOf)
    .filter(({ isQuoted }) => !isQuoted);
  // Beside a list, a numbered line in a comment is more often a remark on one of its items.
  const numbered = listed.length > 0 ? [] : blocks.map(({ text }) => text).filter((text) => criterionNumber.test(text));
  return unique([...listed, ...blocks.flatMap((block) => besideName(block, 'criteria')), ...numbered]);
}

/** Under a heading, or after a label outside the test steps, where it would be the result of one step. */
export function expectedResultsOf(ticket: Ticket): string[] {
  return unique(textsOf(ticket).map(blocksOf).flatMap(resultsIn));
}

function resultsIn(blocks: Block[]): string[] {
  const sections = sectionsIn(blocks, 'expected');
  const taken = new Set([...sections, ...sectionsIn(blocks, 'steps')].flat());
  const labelled = blocks.flatMap((block) => {
    const { label, isQuoted } = block;
    if (taken.has(block) || isQuoted) return [];
    return label?.rest && partNamed(label.name) === 'expected' ? label.rest : besideName(block, 'expected');
  });
  return [...sections.flatMap(itemsOf), ...labelled];
}

/** Templates lay a ticket out as a table, with the name of each part beside its text. */
function besideName(table: Block, part: 'criteria' | 'expected'): string[] {
  return textRows(table).flatMap(([name = '', text = '', ...more], index) => {
    // "AC" heads a column of numbers.
    const isPart = more.length === 0 && name.length > 3 && partNamed(name.replace(':', '')) === part;
    if (!isPart || partNamed(text) || columnsOfProgress.includes(lettersOf(text))) return [];
    return itemsOf(blocksOf(table.rows[index]?.cells[1]?.replaceAll('<br>', '\n') ?? ''));
  });
}

/** One for each item of a list, row of a table, scenario or line of prose. */
function itemsOf(section: Block[]): string[] {
  // Scenarios are often set as code.
  const blocks = section.flatMap((block) => (block.kind === 'code' ? blocksOf(block.text) : block));
  const items: string[] = [];
  let first: Block | undefined;
  for (const [index, block] of blocks.entries()) {
    const { kind, text, bold, depth } = block;
    const last = items.at(-1) ?? '';
    // A bold line names a group where a list follows it. Otherwise it is a criterion.
    if (kind === 'heading' || (kind === 'text' && bold === text && blocks[index + 1]?.kind === 'item')) continue;
    const rows = textRows(block).slice(block.hasHeader ? 1 : 0);
    if (kind === 'table') items.push(...rows.map((cells) => cells.filter(Boolean).join(': ')));
    else if (first && ((first.kind === 'item' && depth > first.depth) || continuesScenario(last, text)))
      items[items.length - 1] = `${last}${last.endsWith(':') ? '' : ';'} ${text}`;
    else {
      items.push(text);
      first = block;
    }
  }
  return items.filter((item) => item && !item.endsWith(':') && !placeholders.includes(lettersOf(item)));
}

/** By the keywords of Gherkin. */
function continuesScenario(soFar: string, line: string): boolean {
  const [[keyword = ''], earlier] = [wordsOf(line), wordsOf(soFar)];
  const isUnfinished = ['scenario', 'given'].includes(earlier[0] ?? '') && !earlier.includes('then');
  return ['and', 'but', 'then'].includes(keyword) || (['given', 'when'].includes(keyword) && isUnfinished);
}
