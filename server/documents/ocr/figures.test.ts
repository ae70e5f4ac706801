import { expect, test } from 'vitest';
import { compareFigures } from './figures.ts';

/** Each argument is a column. A figure in doubt comes back with a question mark. */
function compare(...columns) {
  const strips = columns.flatMap((texts, column) =>
    texts.map((text, row) => ({
      left: column * 200,
      right: column * 200 + 100,
      baseline: row * 40,
      ascent: 20,
      words: text.split(' ').map((word) => ({ text: word, confidence: 95 })),
    })),
  );
  return compareFigures(strips).map(({ words }) =>
    words.map(({ text, confidence }) => (confidence < 60 ? `${text}?` : text)).join(' '),
  );
}

test('an amount takes the decimal mark of its column', () => {
  expect(compare(['1.636,47-', '30.61', '3.903.42 €', '4,22'])).toEqual(['1.636,47-', '30,61', '3.903,42 €', '4,22']);
  expect(compare(['3.903.42', '13.742.32', '292,15'])).toEqual(['3.903,42', '13.742,32', '292,15']);
  expect(compare(['$2.900.48', '$5.01', '$1,490.09'])).toEqual(['$2,900.48', '$5.01', '$1,490.09']);
});

test('one that has lost its mark is doubted, and so is one that differs from the page', () => {
  expect(compare(['5,93', '172€', '34,38', '1,94'])).toEqual(['5,93', '172€?', '34,38', '1,94']);
  expect(compare(['3.903.42', '2.26', '292.15'])).toEqual(['3.903.42?', '2.26', '292.15']);
  expect(compare(['1.636,47', '4,22'], ['30.85']).at(-1)).toBe('30.85?');
});

test('counts, years, dates, times and Indian grouping are left as they are', () => {
  for (const columns of [
    [['2024', '5.93', '12', '1,23,456.00', '34.38']],
    [['1.636,47', '4,22', '9,10'], ['12.30', '14.15', '16.45'], ['14.02.25'], ['120', '4500', '310']],
  ])
    expect(compare(...columns)).toEqual(columns.flat());
});
