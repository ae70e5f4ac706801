import { apply, type Box, enclose, height, type Matrix, toBox, width } from './geometry.ts';

const steps = { move: 0, line: 1, curve: 2, close: 3 };
const thickestRule = 3;

/** Browsers draw the bullets of a list as shapes. */
const isDot = (box: Box): boolean => width(box) > 1.5 && width(box) < 9 && Math.abs(width(box) - height(box)) < 0.5;

/** The horizontal and vertical lines in a path: the sides of a stroked shape, or a filled shape that is thin. Other rectangles are shades. */
export function rulesOfPath(
  path: ArrayLike<number>,
  matrix: Matrix,
  stroked: boolean,
): { rules: Box[]; shades: Box[]; dots: Box[]; curves: number } {
  const shades: Box[] = [];
  const dots: Box[] = [];
  const rules: Box[] = [];
  let curves = 0;
  let points: Box[] = [];
  const keepIfRule = (box: Box, thickest: number): void => {
    if (Math.min(width(box), height(box)) <= thickest && Math.max(width(box), height(box)) > thickestRule)
      rules.push(box);
  };
  const lineTo = (point: Box | undefined): void => {
    const from = points.at(-1);
    if (!point) return;
    if (stroked && from) keepIfRule(enclose([from, point]), 1);
    points.push(point);
  };
  const endShape = (): void => {
    if (!stroked && points.length > 2) keepIfRule(enclose(points), thickestRule);
    if (points.length >= 4 && points.length <= 6 && curves === 0 && height(enclose(points)) > thickestRule)
      shades.push(enclose(points));
    if (points.length >= 4 && points.length <= 20 && isDot(enclose(points))) dots.push(enclose(points));
    points = [];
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
      curves++;
      index += 6;
    } else {
      if (step === steps.move) endShape();
      lineTo(pointAt(index));
      index += 2;
    }
  }
  endShape();
  return { rules, shades, dots, curves };
}
