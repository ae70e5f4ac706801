// A check box may be a field, a drawing or a character. Each becomes a word, ☐ or ☒.
import { count } from './collections.ts';
import { type Box, centerX, centerY, contains, enclose, height, touches, width } from './geometry.ts';
import type { Shape, Word } from './model.ts';

export interface CheckBox extends Box {
  isTicked: boolean;
}

/** In points. */
const [smallest, largest] = [5.5, 22];
/** More small shapes than this are a chart, a map or text in outlines. */
const mostShapes = 2500;
const tick = /^[xX×✓✔✕✖✗✘√•●■☒]$/;

const isWithin = (box: Box, inner: Box): boolean => contains(box, centerX(inner), centerY(inner));
const isSquarish = (box: Box): boolean =>
  height(box) >= smallest && height(box) <= largest && Math.abs(width(box) / height(box) - 1) < 0.25;

/** Replaces each check box and the marks inside it by one word. `fields` are the boxes that the form declares. */
export function withCheckBoxes(words: Word[], fields: CheckBox[], shapes: Shape[], rules: Box[]): Word[] {
  const drawn = shapes.length > mostShapes ? [] : findDrawnBoxes(shapes, rules, words);
  // A form that was filled in by drawing over it has its fields left empty.
  const declared = fields.map((field) => ({
    ...field,
    isTicked: field.isTicked || words.some((word) => isWithin(field, word) && tick.test(word.text)),
  }));
  const boxes = [...declared, ...drawn.filter((box) => !fields.some((field) => touches(field, box)))];
  const isMark = (word: Word): boolean => word.text.length === 1 && boxes.some((box) => isWithin(box, word));
  const rest = boxes.length > 0 ? words.filter((word) => !isMark(word)) : words;
  const all = withTypedBoxes(rest);
  return [...all, ...checkBoxWords(boxes, all)];
}

/** Hollow squares are bullets, unless a ticked one stands among them. */
function withTypedBoxes(words: Word[]): Word[] {
  if (!words.some(({ text }) => /[☐☒]/.test(text))) return words;
  const boxes = words.filter(({ text }) => /^[☐□]$/.test(text));
  const isCrossOver = (box: Word, word: Word): boolean => tick.test(word.text) && isWithin(box, word);
  return words
    .filter((word) => !boxes.some((box) => isCrossOver(box, word)))
    .map((word) => {
      const isCrossed = boxes.includes(word) && words.some((other) => isCrossOver(word, other));
      return { ...word, text: isCrossed ? '☒' : word.text.replace('□', '☐') };
    });
}

function findDrawnBoxes(shapes: Shape[], rules: Box[], words: Word[]): CheckBox[] {
  const frames = [...shapes.filter((shape) => shape.form !== 'other' && isSquarish(shape)), ...squaresOf(rules)];
  // A box is often drawn twice: once for its fill and once for its border.
  const outermost = frames
    .sort((a, b) => width(b) - width(a))
    .filter((frame, index) => !frames.slice(0, index).some((other) => isWithin(other, frame)));
  const found = outermost.flatMap((frame) => {
    const letters = words.filter((word) => touches(frame, word, -1.5));
    const isCell = rules.some(
      (rule) => touches(frame, rule, 1) && Math.max(width(rule), height(rule)) > 1.5 * width(frame),
    );
    // Adjacent boxes, or one with a digit in it, are a field with one box to a character, not check boxes.
    const isComb = outermost.some((other) => other !== frame && touches(frame, other, 1));
    if (isCell || isComb || letters.some(({ text }) => !tick.test(text))) return [];
    if (!words.some((word) => Math.abs(centerY(word) - centerY(frame)) < word.size && height(frame) > 0.55 * word.size))
      return [];

    const inside = shapes.filter((shape) => isWithin(frame, shape) && width(shape) < 1.7 * width(frame));
    const isStroke = (shape: Shape): boolean =>
      shape.form === 'other' && Math.min(width(shape), height(shape)) > 0.2 * width(frame);
    const isSpot = (shape: Shape): boolean =>
      shape.isSolid && width(shape) < 0.8 * width(frame) && Math.min(width(shape), height(shape)) > 0.25 * width(frame);
    const isTicked = letters.length > 0 || inside.some((shape) => isStroke(shape) || isSpot(shape));
    const isHollow = !inside.some(({ isSolid, ...shape }) => isSolid && isSquarish(shape));
    const isDrawn = frame.isOutlined || inside.filter(({ form }) => form === frame.form).length > 1;
    // A square of plain colour belongs to a chart's legend.
    return isTicked || (isHollow && isDrawn) ? { ...frame, isTicked } : [];
  });
  // Circles and filled shapes have many other uses, so they count only if some are ticked and some are not.
  const isChoice = (box: (typeof found)[number]): boolean => {
    const alike = found.filter((other) => other.form === box.form && Math.abs(width(other) - width(box)) < 1.5);
    const ticked = count(alike, ({ isTicked }) => isTicked);
    return ticked < alike.length && (ticked > 0 || box.form === 'square');
  };
  return found.filter((box) => (box.form === 'square' && box.isOutlined) || isChoice(box));
}

/** Finds squares that are drawn as four separate lines. */
function squaresOf(rules: Box[]): Shape[] {
  const short = rules.filter((rule) => Math.max(width(rule), height(rule)) <= largest);
  if (short.length > mostShapes / 4) return [];
  return short
    .filter((rule) => width(rule) > height(rule))
    .flatMap((top) => {
      const walls = short.filter(
        (rule) => height(rule) > width(rule) && Math.abs(rule.top - top.top) < 1.5 && touches(top, rule, 1),
      );
      const box = enclose([top, ...walls]);
      const hasFloor = short.some(
        (rule) => width(rule) > 0.7 * width(box) && Math.abs(rule.bottom - box.bottom) < 1.5 && touches(box, rule, 1),
      );
      return walls.length >= 2 && isSquarish(box) && hasFloor
        ? { ...box, form: 'square', isOutlined: true, isSolid: false }
        : [];
    });
}

/** Turns boxes into words, with the font and baseline of the nearest word. */
export function checkBoxWords(boxes: CheckBox[], words: Word[]): Word[] {
  return boxes.flatMap((box) => {
    const distance = (word: Word): number =>
      Math.max(word.left - box.right, box.left - word.right, 0) + 40 * Math.abs(centerY(word) - centerY(box));
    const label = words.reduce<Word | undefined>(
      (best, word) => (best && distance(best) <= distance(word) ? best : word),
      undefined,
    );
    if (!label) return [];
    const drop = centerY(box) - centerY(label);
    const shift = Math.abs(drop) < 0.7 * label.size ? 0 : drop;
    const place = { top: label.top + shift, bottom: label.bottom + shift, baseline: label.baseline + shift };
    const text = box.isTicked ? '☒' : '☐';
    // Widened to one space before its label, so that the gap is not taken for a column break.
    const space = 0.3 * label.size;
    const isBeside = shift === 0 && distance({ ...label, top: box.top, bottom: box.bottom }) < 1.5 * label.size;
    const left = isBeside ? Math.min(box.left, label.right + space) : box.left;
    const right = isBeside ? Math.max(box.right, label.left - space) : box.right;
    return { ...label, ...place, text, left, right, link: undefined, spaceAfter: true };
  });
}
