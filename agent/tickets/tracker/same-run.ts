import type { Mark } from './tracker.ts';

/**
 * Two machines that start a run in the same minute can draw the same id, so the start counts too. It is unknown where
 * Jira gives no properties back.
 */
export function isSameRun(one: Mark | undefined, other: Mark): boolean {
  return one?.runId === other.runId && (!one.startedAt || !other.startedAt || one.startedAt === other.startedAt);
}
