import { apply, type Box, enclose, height, type Matrix, toBox, width } from '../layout/geometry.ts';
import type { Shape } from '../layout/model.ts';

const steps = { move: 0, line: 1, curve: 2, close: 3 };
const thickestRule = 3;
/** In points. */
const largestShape = 36;

export interface Drawing {
  /** The horizontal and vertical sides of a stroked shape, or a filled shape that is thin. */
  rules: Box[];
  /** Other rectangles. */
  shades: Box[];
  dots: Box[];
  shapes: Shape[];
  curves: number;
}

/** Browsers draw the bullets of a list as shapes. */
const isDot = (box: Box): boolean => width(box) > 1.5 && width(box) < 9 && Math.abs(width(box) - height(box)) < 0.5;

export function readPath(
  path: ArrayLike<number>,
  matrix: Matrix,
  paint: Pick<Shape, 'isOutlined' | 'isSolid'>,
): Drawing {
  const drawing: Drawing = { rules: [], shades: [], dots: [], shapes: [], curves: 0 };
  let points: Box[] = [];
  let [slants, straights, bends] = [0, 0, 0];
  const keepIfRule = (box: Box, thickest: number): void => {
    if (Math.min(width(box), height(box)) <= thickest && Math.max(width(box), height(box)) > thickestRule)
      drawing.rules.push(box);
  };
  const lineTo = (point: Box | undefined): void => {
    const from = points.at(-1);
    if (!point) return;
    if (from) {
      const side = enclose([from, point]);
      if (paint.isOutlined) keepIfRule(side, 1);
      if (Math.min(width(side), height(side)) > 0.5) slants++;
      else if (Math.max(width(side), height(side)) > 1) straights++;
    }
    points.push(point);
  };
  const endShape = (): void => {
    const box = enclose(points);
    if (!paint.isOutlined && points.length > 2) keepIfRule(box, thickestRule);
    if (points.length >= 4 && points.length <= 6 && drawing.curves === 0 && height(box) > thickestRule)
      drawing.shades.push(box);
    if (points.length >= 4 && points.length <= 20 && isDot(box)) drawing.dots.push(box);
    if (points.length > 1 && Math.max(width(box), height(box)) < largestShape) {
      const isSquare = slants === 0 && straights >= 3 && straights <= 5;
      const isRound = slants + straights === 0 && bends >= 4;
      drawing.shapes.push({ ...box, ...paint, form: isSquare ? 'square' : isRound ? 'round' : 'other' });
    }
    points = [];
    [slants, straights, bends] = [0, 0, 0];
  };
  const pointAt = (index: number): Box => {
    const [x, y] = apply(matrix, path[index] ?? 0, path[index + 1] ?? 0);
    return toBox([x, y, x, y]);
  };

  for (let index = 0; index < path.length; ) {
    const step = path[index++];
    if (step === steps.close) {
      lineTo(points[0]);
    } else if (step === steps.curve) {
      points.push(pointAt(index + 4));
      drawing.curves++;
      bends++;
      index += 6;
    } else {
      if (step === steps.move) endShape();
      lineTo(pointAt(index));
      index += 2;
    }
  }
  endShape();
  return drawing;
}
