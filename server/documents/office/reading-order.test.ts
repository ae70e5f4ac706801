import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inReadingOrder } from './reading-order.ts';

const orderOf = (boxes) =>
  inReadingOrder(Object.entries(boxes).map(([name, [x, y, width, height]]) => ({ name, x, y, width, height })))
    .map(({ name }) => name)
    .join(' ');

test.each([
  ['one column', { c: [0, 40, 90, 22], a: [0, 0, 90, 22], b: [5, 20, 60, 22] }, 'a b c'],
  [
    'columns under headings, between a banner and a footer',
    {
      end: [0, 90, 100, 5],
      H2: [50, 10, 45, 8],
      H1: [0, 10, 45, 8],
      b1: [0, 20, 45, 60],
      b2: [50, 20, 45, 60],
      top: [0, 0, 100, 8],
    },
    'top H1 b1 H2 b2 end',
  ],
  [
    'labels and their values',
    { L2: [0, 10, 20, 8], v2: [50, 10, 50, 8], L1: [0, 0, 20, 8], v1: [50, 0, 50, 8] },
    'L1 v1 L2 v2',
  ],
  [
    'a grid that was made column by column',
    { a: [0, 0, 40, 8], b: [0, 10, 40, 8], c: [50, 0, 40, 8], d: [50, 10, 40, 8] },
    'a b c d',
  ],
])('%s', (_, boxes, order) => {
  expect(orderOf(boxes)).toBe(order);
});

test('no box is lost or doubled', () => {
  const length = fc.integer({ min: -10, max: 100 });
  const boxes = fc.array(fc.record({ x: length, y: length, width: length, height: length }), { maxLength: 12 });
  const isKept = fc.property(boxes, (made) => {
    expect(inReadingOrder(made).toSorted((a, b) => made.indexOf(a) - made.indexOf(b))).toEqual(made);
  });
  fc.assert(isKept, { seed: 3, numRuns: 300 });
});
