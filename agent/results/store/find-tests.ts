import { fold } from '../../base/text.ts';

/** The tests that have `wanted` as one of their labels, such as their name or file, or else as a part of one. */
export function testsCalled<Test>(tests: Test[], wanted: string, labelsOf: (test: Test) => string[]): Test[] {
  const sought = fold(wanted.normalize()).replace(/^\.[/\\]/, '');
  const whole = tests.filter((test) => labelsOf(test).map(fold).includes(sought));
  return whole.length > 0
    ? whole
    : tests.filter((test) => labelsOf(test).some((label) => fold(label).includes(sought)));
}
