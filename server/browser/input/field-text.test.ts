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
  ['(555) 123-4567', '5551234567'],
  ['+49 30 1234567', '+49301234567'],
  ['GB29 NWBK 6016', 'GB29NWBK6016'],
  ['01/31/2030', '01.31.2030'],
  ['1,200.50', '1200.5'],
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
  ['kim+bills@shop.test', 'kimbills@shop.test'],
  ['kim.lee@shop.test', 'kimlee@shop.test'],
  ['12,50', '1250'],
  ['1.10.2', '1102'],
  ['192.168.10.20', '1921681020'],
  ['12\n34', '1234'],
  ['14:30', '1430'],
  ['10-20', '1020'],
  ['+49301234567', '49301234567'],
  ['Ann Lee', 'AnnLee'],
  ['Jean-Luc', 'Jean Luc'],
  ['a/b', 'ab'],
  ['0', ''],
  ['ann@example.com', 'annexample.com'],
  ['p4ss!', 'p4ss'],
  ['hi 🙂', 'hi'],
  ['new', 'oldnew'],
  ['', 'old'],
])('%j is not held by %j', (given, shown) => {
  expect(holds(shown, given)).toBe(false);
});
