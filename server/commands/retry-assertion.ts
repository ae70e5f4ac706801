// What all assertions share: looking at the visible matches until they are right.
import { z } from 'zod';
import type { Json } from '../../sdk/protocol.ts';
import { CallError, NotYet } from '../browser/call-error.ts';
import type { Frame } from '../browser/frame.ts';
import type { Matches, Query } from '../browser/in-page/contract.ts';
import { clip } from '../browser/journal.ts';
import { requireLoaded } from '../browser/locator.ts';
import type { CommandCall } from './command-call.ts';

export const maxActualChars = 500;

export type Some<T> = [T, ...T[]];

export interface Look<T> {
  selector: string;
  read(frame: Frame, query: Query): Promise<Matches<T>>;
  /** Reported when there is no match. */
  expected?: Json;
  /** Several matches are allowed. */
  isAboutAll?: boolean;
  /** A match in a modal dialog comes before those behind it. */
  frontFirst?: boolean;
}

export const flag = (description: string): z.ZodDefault<z.ZodBoolean> =>
  z.boolean().default(true).describe(description);

/** Masked before it is cut, so that a cut never leaves half a secret. */
export function reportable({ session }: CommandCall, text: string, limit: number = maxActualChars): string {
  return clip(session.secrets.mask(text), limit);
}

export function mismatch(expectation: string, expected: Json, actual: Json): NotYet {
  const hint = 'Either the page is wrong, or the expectation is.';
  return new NotYet('ASSERTION_FAILED', `expected ${expectation}, but found ${JSON.stringify(actual)}`, {
    expected,
    actual,
    hint,
  });
}

/** The browser's error page shows none of what should be absent, which proves nothing about the site. */
export function requireSitePage({ context }: CommandCall): void {
  requireLoaded(context.tab.mainFrame);
}

function ambiguity(call: CommandCall, selector: string, { value, firstTexts }: Matches<unknown>): CallError {
  const listed = firstTexts.map((text) => JSON.stringify(reportable(call, text, 60)));
  return new CallError(
    'AMBIGUOUS_SELECTOR',
    `${value.length} visible elements match ${selector}: ${listed.join(', ')}`,
  );
}

/** Retries until there are visible matches, and `use` throws no `NotYet` for them. */
export function onVisible<T, R>(call: CommandCall, look: Look<T>, use: (matches: Some<T>) => R): Promise<R> {
  const { selector, read, expected, isAboutAll } = look;
  const locator = call.locate(selector);
  return call.progress.retry(async () => {
    const matches = await locator.readOnce(async (frame, query) => {
      const reading = await read(frame, { ...query, strict: call.strict && !isAboutAll, frontFirst: look.frontFirst });
      return { ...reading, value: reading };
    });
    requireSitePage(call);
    const [first, ...others] = matches.value;
    if (first === undefined) {
      const why = matches.hidden > 0 ? `${selector} matches only hidden elements` : `no element matches ${selector}`;
      throw new NotYet('ELEMENT_NOT_FOUND', `not found: ${why}`, { expected });
    }
    if (call.strict && !isAboutAll && others.length > 0) throw ambiguity(call, selector, matches);
    return use([first, ...others]);
  });
}

/** Retries until `judge` finds nothing wrong with the visible matches, of which there must be some. */
export function assertOn<T>(
  call: CommandCall,
  look: Look<T>,
  judge: (matches: Some<T>) => NotYet | undefined,
): Promise<void> {
  return onVisible(call, look, (matches) => {
    const problem = judge(matches);
    if (problem) throw problem;
  });
}
