// A failed step that waits, with its browser open, for a person to try it again.
import type { TestStep } from '../tests/test.ts';
import type { Pause } from './events.ts';

export const longestPauseMs = 30 * 60_000;
/** Sessions are opened for this much longer. */
export const allPausesMs = 8 * longestPauseMs;

/** Gives the step to try in its place, or nothing to end the test there. */
export type OnFailure = (pause: Pause) => Promise<string | undefined>;

/** Reads a step as `writtenText` writes it. */
export function stepFrom(text: string): TestStep {
  const [, user = '', expectedOnly] = /^(as [^:]+: )?expected: (.+)$/is.exec(text.trim()) ?? [];
  if (expectedOnly) return { expected: user + expectedOnly };
  const [, action = text, expected] = /^((?:"(?:[^"\\]|\\.)*"|[^"])*?)\s*(?:→|->)\s*(.+)$/s.exec(text) ?? [];
  return { action: action.trim() || undefined, expected };
}
