import { expect, test } from 'vitest';
import { holds } from './field-text.ts';

test.each([
  ['4242424242424242', '4242 4242 4242 4242'],
  ['4242 4242', '42424242'],
  ['5551234567', '+1 (555) 123-4567'],
  ['1230', '12/30'],
  ['1200.5', '$1,200.50'],
  ['1200.5', '1.200,50 EUR'],
  ['ab1 2cd', 'AB1 2CD'],
  ['', '__/__'],
  ['a\nb', 'a\n\nb\n'],
])('%j is held by %j', (given, shown) => {
  expect(holds(shown, given)).toBe(true);
});

test.each([
  ['1.5', '15'],
  ['-5', '5'],
  ['5', '15'],
  ['5', '500'],
  ['150', '100'],
  ['007', '7'],
  ['0', ''],
  ['ann@example.com', 'annexample.com'],
  ['p4ss!', 'p4ss'],
  ['hi 🙂', 'hi'],
  ['new', 'oldnew'],
  ['', 'old'],
])('%j is not held by %j', (given, shown) => {
  expect(holds(shown, given)).toBe(false);
});
