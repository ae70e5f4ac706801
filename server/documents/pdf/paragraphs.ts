import { commonest, last, median, type Run, share, splitWhere } from './collections.ts';
import { type Box, enclose, width } from './geometry.ts';
import { charactersOf, ideographic, plainText } from './lines.ts';
import { findMarker } from './markers.ts';
import type { Block, Face, Line, Page, Paragraph } from './model.ts';

/** What the running text of a document looks like. */
export interface Body {
  size: number;
  face: Face | undefined;
  /** The distance between baselines, in ems. */
  leading: number;
}

const sentenceEnd = /[.!?:。！？؟][)"”’]?\d{0,2}$/;
export const leader = /(?: ?[.·]){5,} ?/;

export const isBold = (line: Line): boolean =>
  line.words.every(({ face, text }) => face.bold || !/\p{L}/u.test(text)) && line.words.some(({ face }) => face.bold);
export const faceOf = (line: Line): Face | undefined =>
  commonest(
    line.words,
    ({ face }) => face,
    ({ text }) => text.length,
  );
export const endsSentence = (line: Line): boolean => sentenceEnd.test(charactersOf(line));
const isCode = (line: Line): boolean => line.words.every(({ face }) => face.monospace);
const sameSize = (a: Line, b: Line): boolean => Math.abs(a.size - b.size) < 0.07 * a.size;
const startsLow = (line: Line): boolean => /^\p{Ll}/u.test(line.words[0].text);

const isMidSentence = (above: Line, line: Line): boolean =>
  !endsSentence(above) && /^[\p{Ll}\p{Lo}]/u.test(line.words[0].text);

export function measureBody(columns: Line[][]): Body {
  const lines = columns.flat();
  const prose = lines.filter((line) => !isCode(line));
  const sample = prose.length * 10 > lines.length ? prose : lines;
  const size = commonest(sample, (line) => Math.round(line.size * 4) / 4, width) ?? 10;
  const ofBody = (line: Line | undefined): line is Line => line !== undefined && Math.abs(line.size - size) < 0.3;
  // Only a sentence that runs on shows the spacing within a paragraph.
  const steps = columns
    .flatMap((column) =>
      column.flatMap((line, index) => {
        const above = column[index - 1];
        const runsOn =
          ofBody(above) &&
          ofBody(line) &&
          !endsSentence(above) &&
          width(above) > 15 * size &&
          width(above) > width(line) * 0.9;
        return runsOn ? (line.baseline - above.baseline) / size : [];
      }),
    )
    .filter((step) => step > 0.9 && step < 2.6);
  return {
    size,
    face: commonest(sample.filter(ofBody), faceOf, width),
    leading: steps.length >= 2 ? median(steps) : 1.3,
  };
}

/** Groups the lines of one column. */
export function toParagraphs(lines: Line[], column: Box, page: Page, body: Body): Paragraph[] {
  const blocks = splitWhere(lines, (above, line) => isSetApart(above, line, body));
  return blocks.flatMap((block): Paragraph[] => {
    // A block may be narrower than its column, as an abstract is. Lines that end together show its margin.
    const own = enclose(block);
    const hasOwnMargin =
      width(own) > 14 * block[0].size &&
      block.length > 1 &&
      share(block, ({ right }) => own.right - right < width(own) * 0.1) >= 0.5;
    const margin = hasOwnMargin ? own.right : column.right;
    const isListing = block.every(isCode) && !(body.face?.monospace && hasOwnMargin);
    if (isListing) return [{ lines: block, page, column, kind: 'code', open: false }];
    return splitWhere(block, (above, line, run) =>
      startsParagraph(line, above, run, { margin, body, mirrored: page.mirrored }),
    ).map((run) => {
      const marked = findMarker(plainText(run[0], page.mirrored)) !== undefined;
      const kind = marked ? 'item' : run.every(isCode) && !body.face?.monospace ? 'code' : 'text';
      return {
        lines: run,
        page,
        column,
        kind,
        open: margin - last(run).right < Math.max(3 * run[0].size, width(column) * 0.15),
      };
    });
  });
}

function isSetApart(above: Line, line: Line, body: Body): boolean {
  const step = (line.baseline - above.baseline) / Math.max(line.size, above.size);
  if (isCode(above) && isCode(line)) return step > body.leading * 2.3;
  // Some passages are spaced more widely than the body.
  if (
    sameSize(above, line) &&
    step < 2.2 &&
    isMidSentence(above, line) &&
    width(above) > Math.max(width(line) * 0.9, 20 * line.size) &&
    !isCode(line)
  )
    return false;
  return !sameSize(above, line) || step > Math.max(body.leading * 1.2, line.size > body.size * 1.2 ? 1.6 : 1.4);
}

function startsParagraph(
  line: Line,
  above: Line,
  [first]: Run<Line>,
  { margin, body, mirrored }: { margin: number; body: Body; mirrored: boolean },
): boolean {
  const em = line.size;
  const [word] = line.words;
  const nextWidth = ideographic.test(word.text) ? 2 * em : width(word);
  const hadRoom = margin - above.right > nextWidth + 1.5 * em;
  const markerOf = (of: Line): ReturnType<typeof findMarker> => findMarker(plainText(of, mirrored));
  const marker = markerOf(line);
  const inItem = markerOf(first) !== undefined;
  // A dash or a number can also happen to begin a wrapped line.
  if (
    marker &&
    (hadRoom || inItem || endsSentence(above) || !/^[-–—([\w]/.test(word.text) || line.left > above.left + em / 2)
  )
    return true;
  if (leader.test(charactersOf(above))) return true;
  const [tagAbove, tag] = [last(above.words).tag, word.tag];
  if (tagAbove && tag && tagAbove.block !== tag.block && (hadRoom || !startsLow(line))) return true;
  if (tagAbove && tagAbove.block === tag?.block && !hadRoom) return false;

  if (em > body.size * 1.15) return faceOf(above) !== faceOf(line) || (/^\d+(\.\d+)*\.?$/.test(word.text) && hadRoom);
  if (isCode(above) && isCode(line)) return false;
  if (isBold(above) !== isBold(line) && !startsLow(line) && (above === first || endsSentence(above)))
    return !inItem || hadRoom || line.left < first.left + em / 2;
  const runsOn =
    !endsSentence(above) &&
    (startsLow(line) || /[-,]$/.test(charactersOf(above))) &&
    width(above) > Math.min(18 * em, (margin - above.left) * 0.6);
  if (runsOn && !isCode(line)) return false;
  if (hadRoom) return true;
  if (inItem) return line.left < first.left - em / 2;
  const indented = line.left > above.left + 0.6 * em;
  // A hanging indent, as in a bibliography, starts its entries further out.
  const outdented = above !== first && line.left < above.left - 0.6 * em;
  return (
    (indented && (above !== first || margin - above.right > em) && endsSentence(above)) ||
    (outdented && endsSentence(above))
  );
}

/** Joins what the end of a column or a page has cut in two. Footnotes and figures that lay between then follow it. */
export function joinAcrossBreaks(blocks: Block[]): Block[] {
  const joined: Block[] = [];
  for (const block of blocks) {
    if (block.kind === 'table' ? !continueTable(joined.at(-1), block) : !continueParagraph(joined, block))
      joined.push(block);
  }
  return joined;
}

function continueTable(above: Block | undefined, table: Extract<Block, { kind: 'table' }>): boolean {
  if (above?.kind !== 'table' || above.page === table.page || above.rows[0]?.length !== table.rows[0]?.length)
    return false;
  if (Math.abs(width(above) - width(table)) > width(table) * 0.15) return false;
  const textOf = (row: Line[][] = []): string => row.flat().map(charactersOf).join('');
  const repeated = table.rows.findIndex((row, index) => textOf(row) !== textOf(above.rows[index]));
  for (const row of repeated < 0 ? table.rows : table.rows.slice(repeated)) above.rows.push(row);
  above.page = table.page;
  return true;
}

function continueParagraph(earlier: Block[], next: Paragraph): boolean {
  const [line] = next.lines;
  if (next.kind === 'item' || next.headingLevel) return false;
  const isAside = (block: Block): boolean =>
    block.kind === 'table' || (!block.headingLevel && (block.lines[0].size < line.size * 0.93 || isCaption(block)));
  const above = earlier.slice(-12).findLast((block) => !isAside(block));
  if (!above || above.kind === 'table' || above.headingLevel || (above.endColumn ?? above.column) === next.column)
    return false;
  const end = last(above.lines);
  if (!sameSize(end, line) || isCaption(next) || (above.kind === 'code') !== (next.kind === 'code')) return false;
  const caseless = !/^[\p{Lu}\p{N}]/u.test(line.words[0].text);
  const isAdjacent = above === earlier.at(-1);
  const isUnfinished = above.open && !endsSentence(end) && !leader.test(charactersOf(end));
  const goesOn =
    above.kind === 'code'
      ? isAdjacent && Math.abs(above.column.left - next.column.left) < 8 * line.size
      : isUnfinished && (caseless || (above.lines.length > 1 && isAdjacent));
  if (!goesOn) return false;
  above.lines.push(...next.lines);
  above.open = next.open;
  above.endColumn = next.column;
  return true;
}

export function isCaption({ lines }: Paragraph): boolean {
  return /^\[?(fig(ure|ura)?|tab(le|leau|elle|la)?|abb(ildung)?|listing|exhibit|図|图|表|표|그림|рис|таблица)\.?\d/i.test(
    charactersOf(lines[0]),
  );
}
