// The parts of a forge's answers that we read.

import { z } from 'zod';
import { parseJson } from '../../base/files.ts';

const text = z
  .string()
  .nullish()
  .transform((value) => (value ?? '').replace(/\r\n?/g, '\n'));

export const user = z.object({ login: z.string(), type: z.string().optional() });

export const asset = z.object({ id: z.number(), name: z.string(), size: z.number(), uuid: z.string() });

/** What an issue and a comment have in common. `body_html` is GitHub's, and `assets` Gitea's. */
const post = z.object({
  html_url: z.string(),
  body: text,
  body_html: text,
  user: user.nullish(),
  assets: z.array(asset).nullish(),
});

export const issue = post.extend({
  title: z.string(),
  state: z.string(),
  labels: z.array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)])).nullish(),
  pull_request: z.object({}).nullish(),
});

export const comment = post.extend({
  id: z.number(),
  created_at: z.string(),
  updated_at: z.string(),
  /** GitHub's. Gitea does not tell how the author stands to the repository. */
  author_association: z.string().optional(),
});

export const pull = z.object({ head: z.object({ sha: z.string() }) });

const message = z.object({ message: z.string().optional() }).transform((one) => one.message ?? '');
const error = z.object({ message: z.string(), errors: z.array(z.union([z.string(), message])).catch([]) });

export function explain(body: Buffer): string[] | undefined {
  const data = parseJson(body, error);
  return data && [data.message, ...data.errors];
}

export type Post = z.output<typeof post>;
export type Issue = z.output<typeof issue>;
export type Comment = z.output<typeof comment>;
