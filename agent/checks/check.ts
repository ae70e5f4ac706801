// A check as a model gives it: a target, a predicate from a closed set, and expected values that are references.
import { z } from 'zod';

/** Those that a snapshot shows in brackets. */
export const states = ['selected', 'expanded', 'pressed', 'current', 'invalid', 'required', 'readonly'] as const;

interface Traits {
  /** Its compiler reads `not`. */
  isNegatable?: true;
  /** It is about no element. */
  hasNoTarget?: true;
}

const negatable: Traits = { isNegatable: true };
const ofPage: Traits = { hasNoTarget: true };

/** The kinds of check. Each has its code in compile.ts, and is explained to the judge in `checkReference` below. */
const predicates = {
  visible: negatable,
  focused: negatable,
  checked: negatable,
  enabled: negatable,
  selected: negatable,
  expanded: negatable,
  pressed: negatable,
  current: negatable,
  invalid: negatable,
  required: negatable,
  readonly: negatable,
  shows: negatable,
  value: negatable,
  empty: negatable,
  attribute: negatable,
  style: {},
  count: {},
  only: {},
  each: {},
  order: {},
  ascending: {},
  descending: {},
  greater: {},
  less: {},
  url: { ...ofPage, ...negatable },
  title: ofPage,
  appeared: ofPage,
  fileName: { ...ofPage, ...negatable },
  fileText: { ...ofPage, ...negatable },
  code: ofPage,
} satisfies Record<string, Traits>;

export type Predicate = keyof typeof predicates;

export const traitsOf = (is: Predicate): Traits => predicates[is];

const operand = z.object({
  from: z.enum(['test', 'app', 'text', 'count', 'sum']),
  value: z.string(),
  before: z.boolean().optional(),
});

export const typedCheck = z.object({
  target: z.string().optional(),
  is: z.enum(Object.keys(predicates) as Predicate[]),
  not: z.boolean().optional(),
  name: z.string().optional(),
  expected: z.array(operand).optional(),
  as: z.enum(['text', 'number', 'date', 'duration']).optional(),
  op: z.enum(['plus', 'minus', 'times']).optional(),
});

export type TypedCheck = z.infer<typeof typedCheck>;
export type Operand = z.infer<typeof operand>;

/** The target that stands for all that the page shows. */
export const wholePage = 'page';

/** Whether its value is a selector, and not words. */
export function readsPage({ from }: Operand): boolean {
  return from !== 'test' && from !== 'app';
}

/** The selector of the elements that a check is about, if it is about any. */
export function selectorOf({ is, target }: TypedCheck): string | undefined {
  return traitsOf(is).hasNoTarget || target === wholePage ? undefined : target;
}

/** What a judge is told of checks. The rules at its end are those of rules.ts, and of the trials in the browser. */
export const checkReference = `A check says that its target "is":
- visible, focused, checked, enabled, or in a state that the page shows in brackets; empty; value: a field holds exactly the expected
- shows: it contains each expected, as whole words in the page's letter case. With as:number and no expected, any number. With as:text, a number or date just as it is written. The target may be "page"
- of all its matches: count; only (one match for each expected, and no other); each (all show it); order (they show the expected in that order); ascending or descending (with "as")
- greater or less than the expected number
- attribute or style, with its "name" (href contains the expected; color is red). You cannot see these, so say yes and let the check tell
- with no target: url, title, appeared (a message that may go away by itself), fileName or fileText (of a download) contains the expected
- code, only if nothing else can say it: the target is JavaScript that reads with text, getTexts or getNumbers(selector) and ends in assertThat(condition, message)
"not" negates the first two lines, url and attribute. An expected value is "from":
- test: words copied from the test, its notes, Values or what was typed. Numbers, dates and durations then compare by value, however the page writes them
- app: a few fixed words of the app's own, where the test gives none. Never data
- text, count or sum: of what the selector in "value" matches, or with "before" matched before the action
"op" makes one number of several.
Checks are refused unless:
- each claim that is not proved already has one, and each value listed with it is used
- their words and selectors have no digits but the test's, and 0
- they would fail if their target were changed or taken away
- what must be absent is a bare role, is named by the test, or was on an earlier page
- where claims are marked "change", one check was false before the action, or you answer "already"`;
