// How our own comments are known again. The account cannot tell: it is often a person's too.

import { z } from 'zod';
import type { Mark } from '../tracker/tracker.ts';
import { textOf } from './rich-text/read.ts';
import type { JiraComment } from './shapes.ts';

const propertyKey = 'baas.run';
const property = z.object({ runId: z.string(), startedAt: z.string().optional() });

export function runProperty({ runId, startedAt }: Mark): { key: string; value: object } {
  return { key: propertyKey, value: { version: 1, runId, startedAt } };
}

/** Not every Jira gives properties back, so the text is read too. A quotation of our comment is not ours. */
export function markOf({ properties, body }: JiraComment): Mark | undefined {
  const marked = property.safeParse(properties?.find(({ key }) => key === propertyKey)?.value).data;
  if (marked) return marked;
  const text = textOf(body);
  const runId = /^(\(.\) )?\*\*QA /.test(text) ? /\nPosted by baas qa, run ([\w-]+)$/.exec(text)?.[1] : undefined;
  return runId === undefined ? undefined : { runId };
}
