import { last, share, splitWhere } from './collections.ts';
import { areEntries, isStamped } from './entries.ts';
import { type Box, enclose, width } from './geometry.ts';
import { charactersOf, ideographic, plainText } from './lines.ts';
import { findMarker } from './markers.ts';
import type { Line, Page, Paragraph } from './model.ts';
import {
  type Body,
  endsSentence,
  faceOf,
  hasLeader,
  isBold,
  isMonospace,
  isSpread,
  runsInto,
  sameSize,
  startsLow,
} from './typography.ts';

/** Two neighbouring lines, and what is needed to tell whether they are of one paragraph. */
interface Pair {
  above: Line;
  line: Line;
  /** The first line of the paragraph that `above` is in. */
  first: Line;
  /** The first word of `line` would have fitted after `above`, so the line was broken on purpose. */
  hadRoom: boolean;
  /** Each line of the block is a separate entry, as in a log. */
  ofEntries: boolean;
  margin: number;
  body: Body;
  mirrored: boolean;
}

/** Says whether a new paragraph starts between the lines, or leaves the question to the next rule. */
type Rule = (pair: Pair) => boolean | undefined;

const isItem = (line: Line, mirrored: boolean): boolean => findMarker(plainText(line, mirrored)) !== undefined;

/** Groups the lines of one column. */
export function toParagraphs(lines: Line[], column: Box, page: Page, body: Body): Paragraph[] {
  const { mirrored } = page;
  const typewritten = body.face?.monospace;
  return splitWhere(lines, (above, line) => isSetApart(above, line, body)).flatMap((block): Paragraph[] => {
    const em = block[0].size;
    const ofEntries = areEntries(block);
    const ownMargin = ofEntries ? undefined : marginOf(block, em);
    const isListing = block.every(isMonospace) && !(typewritten && (ownMargin !== undefined || block.length === 1));
    if (isListing) return [{ lines: block, page, column, kind: 'code', open: false }];

    const margin = ownMargin ?? column.right;
    const runs = splitWhere(block, (above, line, [first]) => {
      const [word] = line.words;
      const hadRoom = margin - above.right > (ideographic.test(word.text) ? 2 * em : width(word)) + 1.5 * em;
      const pair = { above, line, first, hadRoom, ofEntries, margin, body, mirrored };
      return rules.reduce<boolean | undefined>((answer, rule) => answer ?? rule(pair), undefined) ?? false;
    });
    return runs.map((run) => {
      const kind = isItem(run[0], mirrored) ? 'item' : run.every(isMonospace) && !typewritten ? 'code' : 'text';
      // In a narrow column every line nearly reaches the margin, so that proves nothing there.
      const isFull = margin - last(run).right < Math.max(3 * em, width(column) * 0.15) && width(column) > 10 * em;
      const open = isFull && !ofEntries && !isSpread(last(run));
      return { lines: run, page, column, kind, open };
    });
  });
}

/** A block may be narrower than its column, as an abstract is. Lines that end together show its margin. */
function marginOf(block: Line[], em: number): number | undefined {
  const box = enclose(block);
  const endTogether = share(block, ({ right }) => box.right - right < width(box) * 0.1) >= 0.5;
  // The lines of an address are alike in length too, but none goes on from the one before.
  const isProse = block.slice(1).some(({ words }) => /^[\p{Ll}\p{Lo}]/u.test(words[0].text));
  return isProse && width(box) > 14 * em && endTogether ? box.right : undefined;
}

function isSetApart(above: Line, line: Line, body: Body): boolean {
  const step = (line.baseline - above.baseline) / Math.max(line.size, above.size);
  // A blank line does not end a block of code.
  if (isMonospace(above) && isMonospace(line) && !body.face?.monospace) return step > body.leading * 2.3;
  // Some passages are spaced more widely than the body.
  const goesOn = runsInto(above, line) && /^[\p{Ll}\p{Lo}]/u.test(line.words[0].text) && !isMonospace(line);
  if (goesOn && step < 2.2 && width(above) > 20 * line.size) return false;
  return !sameSize(above, line) || step > Math.max(body.leading * 1.2, line.size > body.size * 1.2 ? 1.6 : 1.4);
}

/** A dash or a number can also happen to begin a wrapped line, so these need a second sign. */
const listItem: Rule = ({ above, line, first, hadRoom, mirrored }) => {
  if (!isItem(line, mirrored)) return undefined;
  const isSureMarker = !/^[-–—([\w]/.test(line.words[0].text);
  const isIndented = line.left > above.left + line.size / 2;
  return isSureMarker || hadRoom || isIndented || endsSentence(above) || isItem(first, mirrored) || undefined;
};

const choice: Rule = ({ line }) => /^[☐☒]/.test(line.words[0].text) || undefined;

const spreadOut: Rule = ({ above, line }) =>
  (isSpread(line) && (isSpread(above) || !startsLow(line))) ||
  (isSpread(above) && !/^[\p{Ll}_]/u.test(charactersOf(line))) ||
  undefined;

const numberedEntry: Rule = ({ above, line, mirrored }) =>
  hasLeader(above) || (endsSentence(above) && /^\d+(\.\d+)+\.? \p{Lu}/u.test(plainText(line, mirrored))) || undefined;

/** An entry of a log may wrap, and then only its stamp shows where the next begins. */
const entry: Rule = ({ above, line, first, ofEntries, body }) => {
  const isOfBody = line.size <= body.size * 1.15 && (body.face?.monospace || !isMonospace(above) || !isMonospace(line));
  return (isOfBody && (ofEntries || (isStamped(first) && isStamped(line)))) || undefined;
};

/** Some programs tag each line as a paragraph, so a tag does not cut a sentence. */
const tags: Rule = ({ above, line, hadRoom }) => {
  const [before, after] = [last(above.words).tag, line.words[0].tag];
  if (!before || !after) return undefined;
  if (before.block === after.block) return hadRoom ? undefined : false;
  return hadRoom || !startsLow(line) || undefined;
};

/** Titles are wrapped by hand, so a short line in large type does not end one. */
const largeType: Rule = ({ above, line, hadRoom, body }) => {
  if (line.size <= body.size * 1.15) return undefined;
  return faceOf(above) !== faceOf(line) || (hadRoom && /^\d+(\.\d+)*\.?$/.test(line.words[0].text));
};

const code: Rule = ({ above, line, body }) =>
  isMonospace(above) && isMonospace(line) && !body.face?.monospace ? false : undefined;

/** A change between bold and regular marks a heading that has no space around it. */
const changeOfWeight: Rule = ({ above, line, first, hadRoom, mirrored }) => {
  if (isBold(above) === isBold(line) || startsLow(line) || !(above === first || endsSentence(above))) return undefined;
  return !isItem(first, mirrored) || hadRoom || line.left < first.left + line.size / 2;
};

/** Text that flows around a picture has short lines, so an unfinished sentence continues despite the room left. */
const unfinishedSentence: Rule = ({ above, line, margin }) => {
  const goesOn = !endsSentence(above) && (startsLow(line) || /[-,]$/.test(charactersOf(above))) && !isMonospace(line);
  return goesOn && width(above) > Math.min(18 * line.size, (margin - above.left) * 0.6) ? false : undefined;
};

const shortLine: Rule = ({ hadRoom }) => hadRoom || undefined;

/** A first line stands further in than the others or, as in a bibliography, further out. */
const indentation: Rule = ({ above, line, first, margin, mirrored }) => {
  const em = line.size;
  if (isItem(first, mirrored)) return line.left < first.left - em / 2;
  const shift = (line.left - above.left) / em;
  const isShifted = above === first ? shift > 0.6 && margin - above.right > em : Math.abs(shift) > 0.6;
  return isShifted && endsSentence(above);
};

const rules = [
  listItem,
  choice,
  spreadOut,
  numberedEntry,
  entry,
  tags,
  largeType,
  code,
  changeOfWeight,
  unfinishedSentence,
  shortLine,
  indentation,
];
