import { expect, test } from 'vitest';
import { numbersAreSorted, textsAreSorted } from './order.ts';

test.each([
  [['Äpfel', 'birne', 'Zimt'], 'de', true],
  [['birne', 'Zimt', 'Äpfel'], 'de', true],
  [['Zimt', 'birne', 'Äpfel'], 'de', false],
  [['Item 2', 'Item 10'], 'en', true],
  [['Item 10', 'Item 2'], 'en', true],
  [['a', 'A'], 'en', false],
])('whether %j ascends in %s is %s', (texts, locale, answer) => {
  expect(textsAreSorted(texts, 'ascending', locale)).toBe(answer);
});

test('ties are allowed, but not only ties', () => {
  const lists = [[3, 3, 0], [3, 3], [3], [0, 3]];
  expect(lists.map((list) => numbersAreSorted(list, 'descending'))).toEqual([true, false, false, false]);
});
