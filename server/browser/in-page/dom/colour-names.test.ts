import { expect, test } from 'vitest';
import { isOfFamily } from './colour-names.ts';

const allNames = 'red orange yellow green blue purple pink brown gray black white'.split(' ');

test.each([
  ['dc3545', ['red']],
  ['fee2e2', ['red', 'pink']],
  ['fd7e14', ['orange']],
  ['ffc107', ['yellow']],
  ['198754', ['green']],
  ['d1e7dd', ['green']],
  ['0d6efd', ['blue']],
  ['6f42c1', ['purple']],
  ['ec4899', ['pink']],
  ['8b4513', ['brown']],
  ['64748b', ['gray']],
  ['111827', ['black']],
  ['ffffff', ['white']],
])('#%s is %j', (hex, names) => {
  expect(allNames.filter((name) => isOfFamily([...Buffer.from(hex, 'hex'), 1], name))).toEqual(names);
});

test('what is transparent has no colour', () => expect(isOfFamily([0, 0, 0, 0], 'black')).toBe(false));
