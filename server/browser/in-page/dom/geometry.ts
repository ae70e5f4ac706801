import type { Box, Point } from '../contract.ts';
import { lineageOf } from './tree.ts';
import { styleOf } from './visibility.ts';

export function toBox({ x, y, width, height }: Box): Box {
  return { x, y, width, height };
}

/** The rotation, scale and skew that an element has on screen. */
function linearTransformOf(element: Element): DOMMatrix {
  let total = new DOMMatrix();
  for (const ancestor of lineageOf(element)) {
    const { transform, rotate, scale, zoom } = styleOf(ancestor);
    const own = new DOMMatrix().scale(Number(zoom) || 1);
    if (/^[-\d.]+deg$/.test(rotate)) own.rotateSelf(Number.parseFloat(rotate));
    if (scale !== 'none') {
      const [x = 1, y = x] = scale.split(' ').map(Number);
      own.scaleSelf(x, y);
    }
    total = own.multiply(new DOMMatrix(transform)).multiply(total);
  }
  return total;
}

/** Maps a point of a frame's viewport into the viewport that holds the frame. */
export function pointThroughFrame(frame: HTMLElement, { x, y }: Point): Point {
  const style = styleOf(frame);
  // However a box is turned or scaled, its centre is the centre of its bounding rectangle.
  const fromCentreX = x + frame.clientLeft + Number.parseFloat(style.paddingLeft) - frame.offsetWidth / 2;
  const fromCentreY = y + frame.clientTop + Number.parseFloat(style.paddingTop) - frame.offsetHeight / 2;
  const { a, b, c, d } = linearTransformOf(frame);
  const bounds = frame.getBoundingClientRect();
  return {
    x: bounds.x + bounds.width / 2 + a * fromCentreX + c * fromCentreY,
    y: bounds.y + bounds.height / 2 + b * fromCentreX + d * fromCentreY,
  };
}
