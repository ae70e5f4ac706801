import { expect, test } from 'vitest';
import { describeFont } from './fonts.ts';
import { glyphText } from './glyphs.ts';

test.each([
  ['a bar at the height of a sign', 'Math', '\x03', 'M0.7 0.22L0.7 0.27L0.08 0.27L0.08 0.22Z', '−'],
  ['one under a code for white space', 'Math', '\t', 'M0.7 0.22L0.7 0.27L0.08 0.27L0.08 0.22Z', '−'],
  ['two bars', 'Math', '\x03', 'M0.7 0.3L0.7 0.32L0 0.32ZM0.7 0.22L0.7 0.24L0 0.24Z', '\ufffd'],
  ['a bar below the line', 'Math', '\x03', 'M0.7 -0.1L0.7 -0.05L0 -0.05L0 -0.1Z', '\ufffd'],
  ['no ink', 'Math', '\x03', 'Z', ' '],
  ['a full stop that is named with a space', 'Helvetica', ' .', undefined, '.'],
  ['a ticked box', 'Wingdings-Regular', '\uf0fe', undefined, '☒'],
  ['a tick', 'Wingdings', '\uf0fc', undefined, '✓'],
  ['an ornament', 'Wingdings', '\uf076', undefined, '•'],
  ['a Greek letter', 'SymbolMT', '\uf061', undefined, 'α'],
])('%s in %s', (_, name, unicode, outline, expected) => {
  expect(
    glyphText(
      { unicode, fontChar: 'a' },
      describeFont({ name }, () => outline),
    ),
  ).toBe(expected);
});
