// Our own files are known again by their names. The account cannot tell: it is often a person's too.
import type { RunRecord } from '../../results/record.ts';

export type OwnFile = 'report.html' | 'screenshot.jpg' | 'before.jpg';

/** An id has only the minute, and two machines can draw the same. So the name has the rest of the start too. */
export function ownFileName({ runId, startedAt }: RunRecord, part: OwnFile): string {
  return `baas-${runId}-${Date.parse(startedAt) % 60_000}-${part}`;
}

/** What stands for the run that attached a file, if one did. */
export function runOfFile(name: string): string | undefined {
  return /^baas-([\w-]+)-(?:report|screenshot|before)(?: \([\w-]+\))?\.(?:html|jpg|zip)$/.exec(name)?.[1];
}
