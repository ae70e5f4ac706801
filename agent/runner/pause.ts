// A failed step that waits, with its browser open, for a person to try it again.
import type { TestStep } from '../tests/test.ts';

/** Sessions are opened for this much longer. */
export const longestPauseMs = 30 * 60_000;

export interface Pause {
  test: string;
  /** The step's, from 1. */
  number: number;
  /** As the test words it. What follows → is expected. */
  text: string;
  reason: string;
  /** The browser that it ran in. */
  sessionId: string;
}

/** Gives the step to try in its place, or nothing to end the test there. */
export type OnFailure = (pause: Pause) => Promise<string | undefined>;

/** Reads a step as `writtenText` writes it. */
export function stepFrom(text: string): TestStep {
  const [, user = '', expectedOnly] = /^(as [^:]+: )?expected: (.+)$/is.exec(text.trim()) ?? [];
  if (expectedOnly) return { expected: user + expectedOnly };
  const [, action = text, expected] = /^((?:"[^"]*"|[^"])*?)\s*(?:→|->)\s*(.+)$/s.exec(text) ?? [];
  return { action: action.trim() || undefined, expected };
}
