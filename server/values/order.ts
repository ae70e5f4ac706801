// Whether values are in order.

export type Order = 'ascending' | 'descending';

function follows<T>(values: T[], order: Order, compare: (a: T, b: T) => number): boolean {
  const direction = order === 'ascending' ? 1 : -1;
  const steps = values.slice(1).map((value, at) => direction * compare(value, values[at] ?? value));
  // Values that are all equal are in every order, and so prove none.
  return steps.every((step) => step >= 0) && steps.some((step) => step > 0);
}

export function numbersAreSorted(numbers: number[], order: Order): boolean {
  return follows(numbers, order, (a, b) => a - b);
}

/** As the locale sorts, with digits taken singly or as numbers, or by code point without case, as databases do. */
export function textsAreSorted(texts: string[], order: Order, locale: string): boolean {
  const collators = [false, true].map(
    (numeric) => new Intl.Collator(locale, { numeric, sensitivity: 'accent' }).compare,
  );
  const byCodePoint = (a: string, b: string): number =>
    Buffer.from(a.toLowerCase()).compare(Buffer.from(b.toLowerCase()));
  return [...collators, byCodePoint].some((compare) => follows(texts, order, compare));
}
