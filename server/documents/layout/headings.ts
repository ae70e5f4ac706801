// Tags and bookmarks name headings outright. Without them, a heading is short text that stands out from the body.

import { groupBy } from '../../../util/collections.ts';
import { last, share } from './collections.ts';
import { plainText } from './lines.ts';
import type { Block, Paragraph, Word } from './model.ts';
import { type Body, faceOf, isBold, isSpread, leader, startsCaption } from './typography.ts';

export interface Bookmark {
  title: string;
  level: number;
  page: number;
}

interface Neighbours {
  before?: Block;
  after?: Block;
}

/** Never a heading: an e-mail address, a formula, an unfinished clause, or a lone Latin or Greek letter. */
const neverHeading = /@|[,;=]$| = |^\P{L}*\p{LC}?\P{L}*$/u;
const sectionNumber = /^(?:\d{1,2}|[A-Z](?=\.)|[IVX]+(?=\.))((?:\.\d{1,2})*)\.? (?=\P{Ll})/u;
const textOf = ({ lines, page }: Paragraph): string => lines.map((line) => plainText(line, page.mirrored)).join(' ');
const comparable = (text: string): string =>
  text
    .replace(/^((chapter|appendix|section|part) )?([\dA-Z]{1,2}(\.\d+)*\.?) /i, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

export function markHeadings(blocks: Block[], body: Body, bookmarks: Bookmark[]): void {
  const bookmarksByPage = groupBy(bookmarks, ({ page }) => page);
  const declared = new Map<Paragraph, number>();
  const found: Paragraph[] = [];
  for (const [index, block] of blocks.entries()) {
    if (block.kind === 'table' || block.lines.length > 4) continue;
    const text = textOf(block);
    if (text.length > 200 || !/\p{L}/u.test(text) || leader.test(text) || endsInPageNumber(block)) continue;
    const onPage = bookmarksByPage.get(block.page.number) ?? [];
    const match = onPage.findIndex(({ title }) => comparable(title) === comparable(text));
    const level =
      last(block.lines[0].words).tag?.headingLevel ?? (match < 0 ? undefined : onPage.splice(match, 1)[0]?.level);
    if (level) declared.set(block, level);
    if (level || standsOut(block, text, { before: blocks[index - 1], after: blocks[index + 1] }, body))
      found.push(block);
  }
  assignLevels(found, declared);
  followNumbering(found, declared);
}

/** Entries in a table of contents end in a page number, and must not become headings. */
function endsInPageNumber({ lines }: Paragraph): boolean {
  const [before, number] = last(lines).words.slice(-2);
  return (
    before !== undefined &&
    number !== undefined &&
    /^\d+$/.test(number.text) &&
    number.left - before.right > 3 * number.size
  );
}

function standsOut(block: Paragraph, text: string, around: Neighbours, body: Body): boolean {
  const { lines } = block;
  const scale = lines[0].size / body.size;
  const isBullet = block.kind === 'item' && !/^[\w(]/.test(text);
  if (block.kind === 'code' || isBullet || startsCaption(lines[0]) || neverHeading.test(text)) return false;
  if (scale >= 1.3) return !text.endsWith('.') || (lines.length <= 2 && text.length < 40);

  const isSentence = /^\p{Ll}|\.$/u.test(text) && !sectionNumber.test(text);
  const isListOfNames = text.split(',').length > 3;
  if (lines.some(isSpread) || scale < 0.88 || lines.length > 2 || text.length > 120 || isSentence || isListOfNames)
    return false;
  if (scale >= 1.12) return true;
  return lines.every(isBold) && !body.face?.bold
    ? isBoldHeading(block, text, around)
    : isPlainHeading(block, text, around, body);
}

/** Bold at the size of the body is a heading when it introduces something that looks different. */
function isBoldHeading({ lines }: Paragraph, text: string, { after }: Neighbours): boolean {
  if (!after) return false;
  if (sectionNumber.test(text)) return true;
  const isLabelledValue = /: \S/.test(text) && text.length <= 30;
  if (isLabelledValue || after.kind !== 'text') return !isLabelledValue;
  const [next] = after.lines;
  const nextIsAlike = isBold(next) && next.size >= lines[0].size * 0.97 && faceOf(next) === faceOf(lines[0]);
  const isNear = Math.abs(next.baseline - last(lines).baseline) < 5 * next.size;
  return !nextIsAlike || !isNear || sectionNumber.test(textOf(after));
}

/** A heading that is not bold needs space above, prose below, and capitals, a section number or a different font. */
function isPlainHeading(block: Paragraph, text: string, { before, after }: Neighbours, body: Body): boolean {
  const [line, second] = block.lines;
  if (second || text.length > 70 || /[.:]$|: /.test(text) || !after || after.kind === 'table') return false;
  const above = before?.kind !== 'table' && before?.column === block.column ? last(before.lines) : undefined;
  const spaceAbove = line.baseline - (above?.baseline ?? -Infinity);
  const leadsProse = after.kind === 'item' ? block.kind !== 'item' : after.lines.length > 1 || after.open;
  if (spaceAbove < body.size * body.leading * 1.25 || !leadsProse) return false;

  const inCapitals = /\p{Lu}{4}/u.test(text) && !/\p{Ll}/u.test(text);
  if (inCapitals || (numberDepth(block) ?? 1) > 1) return true;
  const [next] = after.lines;
  const isOwnFace = ({ face }: Word): boolean => face.name !== body.face?.name && !face.monospace && !face.math;
  if (share(line.words, isOwnFace) <= 0.7 || faceOf(line) === faceOf(next) || line.size < body.size * 0.95)
    return false;
  // An italic line may also be a remark on what came before it.
  return !faceOf(line)?.italic || sectionNumber.test(text) || next.baseline - line.baseline < spaceAbove * 0.9;
}

/** 1 for "2 Methods", 2 for "2.1 Samples". */
function numberDepth(heading: Paragraph): number | undefined {
  return sectionNumber.exec(textOf(heading))?.[1]?.split('.').length;
}

/** A numbered subsection is one level below its section, whatever it looks like. */
function followNumbering(headings: Paragraph[], declared: Map<Paragraph, number>): void {
  const levels = new Map<number, number | undefined>();
  for (const heading of headings) {
    const depth = numberDepth(heading);
    if (!depth) continue;
    const parent = levels.get(depth - 1);
    if (parent && !declared.has(heading)) heading.headingLevel = Math.min(parent + 1, 6);
    levels.set(depth, heading.headingLevel);
  }
}

/** Larger type ranks higher, then a shorter section number. A level from a tag or bookmark applies to its whole style. */
function assignLevels(headings: Paragraph[], declared: Map<Paragraph, number>): void {
  const styleOf = (heading: Paragraph): number => {
    return (
      Math.round(heading.lines[0].size) * 100 - (numberDepth(heading) ?? 1) * 2 + (isBold(heading.lines[0]) ? 1 : 0)
    );
  };
  let level = 0;
  for (const [, members] of [...groupBy(headings, styleOf)].sort(([a], [b]) => b - a)) {
    const known = members.map((member) => declared.get(member)).find(Boolean);
    const own = known ?? level + 1;
    // The one-off sizes of a title page would push every real heading down.
    level = known ?? (members.length > 1 || level === 0 || headings.length < 8 ? own : level);
    for (const member of members) member.headingLevel = Math.min(declared.get(member) ?? own, 6);
  }
}
