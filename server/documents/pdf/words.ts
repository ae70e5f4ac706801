import { groupBy } from '../../../util/collections.ts';
import { rightToLeft } from '../layout/bidi.ts';
import { last, type Run, splitWhere } from '../layout/collections.ts';
import { type Box, height, touches, width } from '../layout/geometry.ts';
import { type Word, wordGap } from '../layout/model.ts';
import type { Glyph } from './ink.ts';

/** In ems. Letters that stand further apart are cells or labels. */
const widestTracking = 0.45;

/** TeX draws an accent as a character of its own, over its letter. */
const combiningForms = new Map(
  Object.entries({
    '`': '\u0300',
    '´': '\u0301',
    ˆ: '\u0302',
    '˜': '\u0303',
    '¯': '\u0304',
    '˘': '\u0306',
    '˙': '\u0307',
    '¨': '\u0308',
    '˚': '\u030a',
    '˝': '\u030b',
    ˇ: '\u030c',
    '¸': '\u0327',
    '˛': '\u0328',
  }),
);

/** More dots than this on a page are a chart. */
const mostBullets = 100;

type Label = Pick<Word, 'link' | 'tag'>;

/** Joins upright glyphs that were drawn one after another. `label` gives what else is known of a glyph. */
export function toWords(drawn: Glyph[], label: (glyph: Glyph) => Label): Word[] {
  const glyphs = withoutTracking(withAccents(drawn));
  const mixesDirections = glyphs.some(({ text }) => rightToLeft.test(text));
  const runs = splitWhere(glyphs, (before, glyph) => {
    const gap = (glyph.x - before.x - before.advance) / glyph.size;
    if (gap > wordGap || gap < -0.4 || Math.abs(glyph.y - before.y) > 0.1 * glyph.size) return true;
    if (before.text === ' ' || glyph.text === ' ' || before.face !== glyph.face) return true;
    if (Math.abs(before.size - glyph.size) > 0.5 || before.markedContentId !== glyph.markedContentId) return true;
    return mixesDirections && directionClass(before.text) !== directionClass(glyph.text);
  });

  const words: Word[] = [];
  const recent = new Map<string, Word>();
  for (const run of runs) {
    const previous = words.at(-1);
    if (run[0].text === ' ') {
      if (previous && Math.abs(run[0].x - previous.right) < previous.size / 2) previous.spaceAfter = true;
      continue;
    }
    const word = toWord(run, words.length, label);
    // Text is drawn twice for a shadow, or to make it bold.
    const twin = recent.get(word.text);
    const near = Math.min(word.size * 0.15, (word.right - word.left) / 2);
    if (twin && Math.abs(twin.left - word.left) < near && Math.abs(twin.baseline - word.baseline) < word.size * 0.15)
      continue;
    recent.set(word.text, word);
    if (word.text) words.push(word);
  }
  return words;
}

/** Browsers set vertical Chinese and Japanese as upright characters, each placed below the last. */
export function withVerticalRuns(glyphs: Glyph[]): Glyph[] {
  const isBelow = (above: Glyph, glyph: Glyph): boolean =>
    glyph.angle === 0 &&
    glyph.text > '\u2e80' &&
    Math.abs(glyph.x - above.x) < 0.1 * glyph.size &&
    Math.abs(glyph.y - above.y - glyph.size) < 0.15 * glyph.size;
  if (!glyphs.some(({ text }) => text > '\u2e80')) return glyphs;
  const runs = splitWhere(glyphs, (above, glyph) => !isBelow(above, glyph));
  const stacked = runs.reduce((sum, run) => sum + (run.length > 3 ? run.length : 0), 0);
  if (stacked * 2 < glyphs.length) return glyphs;
  return glyphs.map((glyph) => (glyph.angle === 0 ? { ...glyph, y: glyph.y - glyph.size, angle: 90 } : glyph));
}

/** TeX draws an underscore as a short rule between two letters. Adds those to the words, and returns the other rules. */
export function addUnderscores(words: Word[], rules: Box[]): Box[] {
  const isShort = (rule: Box): boolean => width(rule) < 12 && height(rule) < 1;
  const short = groupBy(rules.filter(isShort), ({ top }) => Math.round(top / 4));
  if (short.size === 0) return rules;
  const used = new Set<Box>();
  for (const [index, word] of words.entries()) {
    const next = words[index + 1];
    const row = Math.round(word.baseline / 4);
    const rule = [row - 1, row, row + 1]
      .flatMap((near) => short.get(near) ?? [])
      .find(
        ({ left, top }) =>
          Math.abs(left - word.right) < 0.25 * word.size && Math.abs(top - word.baseline) < 0.15 * word.size,
      );
    if (!rule || width(rule) > 0.6 * word.size) continue;
    const goesOn = next && Math.abs(next.baseline - word.baseline) < 1;
    // A rule that reaches under the next word underlines it.
    if (goesOn && next.left < rule.right - 0.1 * word.size) continue;
    word.text += '_';
    word.right = goesOn && next.left - rule.right < 0.25 * word.size ? next.left : rule.right;
    used.add(rule);
  }
  return rules.filter((rule) => !used.has(rule));
}

/** A bullet for each dot that stands just before the start of a line. */
export function drawnBullets(dots: Box[], words: Word[]): Word[] {
  if (dots.length > mostBullets) return [];
  return dots.flatMap((dot) => {
    if (words.some((word) => /^[☐☒]$/.test(word.text) && touches(word, dot))) return [];
    const beside = words.filter(
      (word) => word.top < dot.top && word.baseline > dot.bottom - 0.5 && word.right > dot.left - word.size,
    );
    const [first] = beside.sort((a, b) => a.left - b.left);
    const gap = first ? (first.left - dot.right) / first.size : 0;
    return first && gap > 0.2 && gap < 1.5
      ? { ...first, text: '•', left: dot.left, right: dot.right, link: undefined, spaceAfter: true }
      : [];
  });
}

/**
 * Browsers space out the letters of a heading by placing each one. On a page that draws its spaces as glyphs, such
 * gaps part no words, so each letter is widened to reach the next.
 */
function withoutTracking(glyphs: Glyph[]): Glyph[] {
  if (!glyphs.some(({ text }) => text === ' ')) return glyphs;
  const runs = splitWhere(glyphs, (before, glyph) => {
    const gap = (glyph.x - before.x - before.advance) / glyph.size;
    const isAlike = before.face === glyph.face && before.markedContentId === glyph.markedContentId;
    return gap < 0.03 || gap > widestTracking || !isAlike || Math.abs(glyph.y - before.y) > 0.1 * glyph.size;
  });
  return runs.flatMap((run) =>
    run.length >= 4 && /\p{LC}{4}/u.test(run.map(({ text }) => text).join(''))
      ? run.map((glyph, index) => ({ ...glyph, advance: (run[index + 1]?.x ?? glyph.x + glyph.advance) - glyph.x }))
      : run,
  );
}

function directionClass(text: string): string {
  return rightToLeft.test(text) ? 'rtl' : /[\p{L}\p{N}]/u.test(text) ? 'ltr' : 'neutral';
}

function toWord(run: Run<Glyph>, order: number, label: (glyph: Glyph) => Label): Word {
  const [{ x, y, size, face }] = run;
  const texts = run.map(({ text }) => text);
  // Reversing glyphs rather than characters keeps the letters of a ligature in order.
  if (rightToLeft.test(run[0].text)) texts.reverse();
  const text = texts.join('');
  const { link, tag } = label(run[Math.floor(run.length / 2)] ?? run[0]);
  const right = last(run).x + last(run).advance;
  return {
    text,
    left: x,
    right,
    top: y - 0.75 * size,
    bottom: y + 0.2 * size,
    baseline: y,
    size,
    face,
    order,
    spaceAfter: false,
    link,
    tag,
  };
}

/** Puts each accent and vowel mark after the letter that it stands on. */
function withAccents(glyphs: Glyph[]): Glyph[] {
  return glyphs.filter((glyph, index) => {
    if (glyph.text < '`') return true;
    const mark = combiningForms.get(glyph.text) ?? (/^\p{Mn}+$/u.test(glyph.text) ? glyph.text : undefined);
    if (!mark) return true;
    const middle = glyph.x + glyph.advance / 2;
    const isUnder = (other: Glyph | undefined, slack: number): boolean =>
      other !== undefined &&
      /^\p{L}/u.test(other.text) &&
      !combiningForms.has(other.text) &&
      middle >= other.x - slack &&
      middle < other.x + other.advance + slack;
    // A mark without width is drawn from the left edge of its letter in Arabic and Hebrew, and from the right elsewhere.
    const nearby = /[\u0590-\u08ff]/.test(mark) ? [1, 2, -1, -2] : [-1, 1, -2];
    const base = nearby.map((step) => glyphs[index + step]).find((other) => isUnder(other, glyph.advance ? 0 : 0.05));
    if (base) base.text = (base.text.replace('ı', 'i') + mark).normalize('NFC');
    return !base;
  });
}
