// How our own comments are known again. The account cannot tell: it is often a person's too.

import { z } from 'zod';
import { textOf } from './rich-text/read.ts';
import type { JiraComment } from './shapes.ts';

const propertyKey = 'baas.run';
const property = z.object({ runId: z.string() });

export function runProperty(runId: string): { key: string; value: object } {
  return { key: propertyKey, value: { version: 1, runId } };
}

/** Not every Jira gives properties back, so the text is read too. A quotation of our comment is not ours. */
export function runIdOf({ properties, body }: JiraComment): string | undefined {
  const marked = property.safeParse(properties?.find(({ key }) => key === propertyKey)?.value).data;
  if (marked) return marked.runId;
  const text = textOf(body);
  return /^(\(.\) )?\*\*QA /.test(text) ? /\nPosted by baas qa, run ([\w-]+)$/.exec(text)?.[1] : undefined;
}
