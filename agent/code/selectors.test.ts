import { expect, test } from 'vitest';
import { withRefForm } from './selectors.ts';

test.each([
  [' e12 ', 'ref=e12'],
  ['e12 >> role=link', 'ref=e12 >> role=link'],
  [' ', ' '],
  ['Jan Feb ', 'Jan Feb '],
])('in the code of a model, %j becomes %j', (given, expected) => {
  expect(withRefForm(given)).toBe(expected);
});
