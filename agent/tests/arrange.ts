// Makes steps ready to run: each has one user, and a built-in step stands alone.
import { SetupError } from '../base/errors.ts';
import type { Test, TestStep } from './test.ts';
import { splitUser, type User } from './users.ts';
import { builtInOf } from './words/built-in.ts';

/**
 * A step that names nobody is for the test's own browser. A test that begins with `As` and has no login has none,
 * so there it stays with the last user.
 */
export function arranged(test: Test): Test {
  const [first] = test.steps;
  const hasOwnBrowser = Boolean(test.suite ?? test.login) || !splitUser(first?.action ?? first?.expected ?? '').user;
  const groups = arrangedSteps(test.steps, undefined, !hasOwnBrowser);
  return groups.reduceRight((whole, steps, index) => withSteps(whole, index, steps), test);
}

/** What each step becomes. `owner` does those that name nobody, except that a result follows the step before it. */
export function arrangedSteps(steps: TestStep[], owner: User | undefined, staysWithLast = false): TestStep[][] {
  const named = steps.flatMap(({ action, expected }) =>
    [action, expected].flatMap((text = '') => splitUser(text).user ?? []),
  );
  const withDevice = ({ name }: User): User => {
    const [device, other] = new Set(named.flatMap((one) => (one.name === name && one.device) || []));
    if (other)
      throw new SetupError(`${name} is on ${device} and on ${other}.`, 'Give the second device to another user.');
    return { name, device };
  };
  let last = owner;
  return steps.map((step) => {
    const parts = (['action', 'expected'] as const).flatMap((part): TestStep[] => {
      const given = step[part];
      if (given === undefined) return [];
      const { user, text } = splitUser(given);
      last = user ? withDevice(user) : staysWithLast || part === 'expected' ? last : owner;
      return [{ [part]: text, from: step.from, user: last }];
    });
    const [one, other] = parts;
    const isOne = one?.user?.name === other?.user?.name && !parts.some((part) => builtInOf(part));
    return isOne ? [{ ...one, ...other }] : parts;
  });
}

/** Puts steps in place of the one at `index`. */
export function withSteps(test: Test, index: number, steps: TestStep[]): Test {
  const moved = (number: number): number => (number > index ? number + steps.length - 1 : number);
  const criteria =
    test.ticket?.criteria.map((criterion) => ({ ...criterion, steps: criterion.steps.map(moved) })) ?? [];
  return {
    ...test,
    steps: test.steps.toSpliced(index, 1, ...steps),
    ticket: test.ticket && { ...test.ticket, criteria },
  };
}
