// The parts of a ticket, which people head with anything from a real heading to a word and a colon.

import { fold } from '../base/text.ts';
import { type Block, readBlocks } from '../tests/blocks.ts';
import { lookUpIn } from '../tests/labels.ts';
import { type Ticket, textsOf } from './ticket.ts';

/** It also picks Jira's fields, so a change here changes the fingerprints of tickets. */
export const criteriaTitle =
  /^(acceptance[ _-]criteri(as?|on)|acs?(?=$|\s*\()|(akzeptanz|abnahme)kriterien|critères d['’]acceptation|crit[eé]rios de ace(ptación|itação))(\s*(\(.*\)|[/&].+|(and|for) .+))?$/i;

const titles = {
  steps: 'test steps',
  reproduction: 'steps to reproduce, how to reproduce, repro, repro steps, reproduction, reproduction steps, str',
  discussion: 'description, comments',
  notes: 'notes',
  aside: `note, link, links, reference, references, attachment, attachments, screenshot, screenshots, log, logs, design,
    designs, out of scope`,
};
const partTitled = lookUpIn(titles, fold);
const firstWords = ['expected', 'actual', 'environment'] as const;

export type Part = keyof typeof titles | (typeof firstWords)[number] | 'criteria';

/** A bold line serves as a heading, and a short line that ends in a colon as a lesser one. */
const boldDepth = 7;
const colonDepth = 8;
/** These head a part even on a bare line, or with their text beside them. */
const unmistakable: (Part | undefined)[] = ['criteria', 'steps', 'reproduction', 'discussion', 'notes'];

export function partNamed(title: string): Part | undefined {
  const name = fold(title);
  if (criteriaTitle.test(name)) return 'criteria';
  if (name.endsWith('to reproduce')) return 'reproduction';
  return partTitled(name) ?? firstWords.find((word) => name.split(' ')[0] === word);
}

export interface Heading {
  title: string;
  part?: Part;
  depth: number;
  /** What follows the title on its own line. */
  rest?: string;
}

export function headingOf({ kind, text, depth, bold, label, isQuoted }: Block): Heading | undefined {
  const title = text.replace(/^[^\p{L}]+|\s*[:：]$/gu, '');
  const part = partNamed(title);
  if (isQuoted) return undefined;
  if (kind === 'heading') return { title, part, depth };
  if (kind !== 'text' || depth > 0) return undefined;
  if (bold === text || `${bold}:` === text) return { title, part, depth: boldDepth };
  const labelled = label?.rest ? partNamed(label.name) : undefined;
  if (label && unmistakable.includes(labelled))
    return { title: label.name, part: labelled, depth: boldDepth, rest: label.rest };
  // "Acceptance criteria for this are to come." and "Hard to reproduce" are sentences.
  const isSentence = '.!?'.includes(title.slice(-1)) || (part === 'reproduction' && !partTitled(title));
  if (unmistakable.includes(part) && !isSentence) return { title, part, depth: boldDepth };
  return label?.rest === '' ? { title, part, depth: colonDepth } : undefined;
}

/** Without what its author struck out. */
export function blocksOf(markdown: string): Block[] {
  return readBlocks(markdown.replace(/(?<!~)~~(?!~)[^\n]+?~~/g, ''));
}

/** What stands under each heading of this part, in the description, the fields and the comments. */
export function sectionsOf(ticket: Ticket, part: Part): Block[][] {
  return textsOf(ticket).flatMap((text) => sectionsIn(blocksOf(text), part));
}

export function sectionsIn(blocks: Block[], part: Part): Block[][] {
  const sections: Block[][] = [];
  let open: { depth: number; blocks: Block[] } | undefined;
  for (const block of blocks) {
    const heading = headingOf(block);
    if (heading?.part === part) {
      const beside = heading.rest ? [{ ...block, text: heading.rest, label: undefined, bold: undefined }] : [];
      open = { depth: heading.depth, blocks: beside };
      sections.push(open.blocks);
    } else if (heading && open && endsSection(heading, open)) open = undefined;
    else open?.blocks.push(block);
  }
  return sections;
}

function endsSection(next: Heading, { depth, blocks: [first] }: { depth: number; blocks: Block[] }): boolean {
  if (next.part) return true;
  if (next.depth > depth) return false;
  if (next.depth < boldDepth) return true;
  // A section that begins with a label like this one is in groups, such as one for guests and one for members.
  if (!first || headingOf(first)?.depth === next.depth) return false;
  return !/^(scenario|given|when|then|and|ac ?\d)/i.test(next.title);
}
