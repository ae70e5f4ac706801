import { expect, test } from 'vitest';
import { parseDuration } from './duration.ts';

test.each([
  ['1h30m', 5_400_000],
  ['1.5s', 1500],
  [250, 250],
  ['soon', undefined],
])('%s is read as %s', (given, ms) => {
  expect(parseDuration(given)).toBe(ms);
});

test('millions of amounts are refused, not added up', () => {
  expect(parseDuration('1s'.repeat(1e7))).toBeUndefined();
});
