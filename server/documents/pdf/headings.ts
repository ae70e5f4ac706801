// Tags and bookmarks name headings outright. Without them, a heading is short text that stands out from the body.
import { groupBy, last, share } from './collections.ts';
import { plainText } from './lines.ts';
import type { Block, Paragraph } from './model.ts';
import { type Body, faceOf, isBold, isCaption, leader } from './paragraphs.ts';

export interface Bookmark {
  title: string;
  level: number;
  page: number;
}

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
    if (level || standsOut(block, text, blocks[index - 1], blocks[index + 1], body)) found.push(block);
  }
  assignLevels(found, declared);
  followNumbering(found, declared);
}

/** As the entries of a table of contents do. */
function endsInPageNumber({ lines }: Paragraph): boolean {
  const [before, number] = last(lines).words.slice(-2);
  return (
    before !== undefined &&
    number !== undefined &&
    /^\d+$/.test(number.text) &&
    number.left - before.right > 3 * number.size
  );
}

function standsOut(
  block: Paragraph,
  text: string,
  before: Block | undefined,
  after: Block | undefined,
  body: Body,
): boolean {
  const { lines } = block;
  const [first] = lines;
  const numbered = sectionNumber.test(text);
  const scale = first.size / body.size;
  const isBullet = block.kind === 'item' && !/^[\w(]/.test(text);
  if (
    block.kind === 'code' ||
    isBullet ||
    isCaption(block) ||
    (/@|[,;=]$|^\P{L}*\p{L}?\P{L}*$| = /u.test(text) && !/[\u2e80-\ud7af]/.test(text))
  )
    return false;
  if (scale >= 1.3) return !text.endsWith('.') || (lines.length <= 2 && text.length < 40);
  if (
    scale < 0.88 ||
    lines.length > 2 ||
    text.length > 120 ||
    (/^\p{Ll}|\.$/u.test(text) && !numbered) ||
    text.split(',').length > 3
  )
    return false;
  if (scale >= 1.12) return true;

  // At the size of the body, it must also introduce something that looks different.
  const next = after?.kind === 'table' ? undefined : after?.lines[0];
  if (
    !after ||
    (next &&
      isBold(next) &&
      !numbered &&
      next.size >= first.size * 0.97 &&
      after.kind !== 'item' &&
      !sectionNumber.test(plainText(next, false)))
  )
    return false;
  if (lines.every(isBold) && !body.face?.bold) return !/: \S/.test(text) || numbered || text.length > 30;
  const above = before && before.kind !== 'table' && before.column === block.column ? last(before.lines) : undefined;
  const hasSpaceAbove = !above || first.baseline - above.baseline > body.size * body.leading * 1.25;
  const leadsProse = after.kind !== 'table' && (after.lines.length > 1 || after.open || after.kind === 'item');
  if (!hasSpaceAbove || !leadsProse || lines.length > 1 || text.length > 70 || /[.:]$|: /.test(text)) return false;
  const ownFace =
    share(first.words, ({ face }) => face.name !== body.face?.name && !face.monospace) > 0.7 &&
    faceOf(first) !== (next && faceOf(next));
  const inCapitals = /\p{Lu}{4}/u.test(text) && !/\p{Ll}/u.test(text);
  const isSubsection = /^\d+(\.\d+)+\.? \p{Lu}/u.test(text);
  if (block.kind === 'item' && after.kind === 'item') return false;
  return (
    inCapitals || isSubsection || (ownFace && scale >= 0.95 && (numbered || scale > 1.04 || !faceOf(first)?.italic))
  );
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

/** Larger type ranks higher, then a shorter section number. A style takes the level that is declared for any of its uses. */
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
