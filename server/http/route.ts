import { z } from 'zod';
import type { Replies, Reply } from '../../util/reply.ts';
import type { Access } from './auth.ts';
import { readJson } from './body.ts';
import type { Exchange } from './exchange.ts';
import { reviewFields } from './unknown-fields.ts';
import { readFields } from './validate.ts';

export interface Description<Body = unknown, Usual extends Reply = Reply> extends Replies<Usual> {
  method: 'get' | 'post' | 'put' | 'delete';
  /** In Express's syntax. */
  path: string;
  summary: string;
  access: Access;
  /** What each parameter of the query means. */
  query?: Record<string, string>;
  /** Without one, the body is left unread. */
  body?: z.ZodType<Body>;
  /** The fields beside `file`, for a route that reads a multipart form. */
  form?: z.ZodType;
}

type Returned<Usual> = Usual extends Reply<'json', infer Content> ? Content | undefined : unknown;

interface Definition<Body, Usual extends Reply> extends Description<Body, Usual> {
  maxBodyBytes?: number;
  /** Takes a `text/plain` body that is no JSON object for the program itself. */
  takesPlainProgram?: boolean;
  /** Returns a JSON reply, or nothing if it has been sent, as by another node. Writes any other to `exchange.response`. */
  handle(exchange: Exchange, body: Body): Returned<Usual> | Promise<Returned<Usual>>;
}

export interface Route extends Description<unknown> {
  serve(exchange: Exchange): Promise<unknown>;
}

export function defineRoute<Usual extends Reply, Body = undefined>({
  handle,
  maxBodyBytes,
  takesPlainProgram,
  ...description
}: Definition<Body, Usual>): Route {
  const schema = description.body;
  const query = z.object(Object.fromEntries(Object.keys(description.query ?? {}).map((name) => [name, z.unknown()])));
  return {
    ...description,
    async serve(exchange) {
      // Open routes are called by probes and through signed links, which have parameters of their own.
      if (description.access !== 'open') reviewQuery(exchange, query);
      const json = schema && (await readJson(exchange, { maxBytes: maxBodyBytes, takesPlainProgram }));
      return handle(exchange, (schema && readFields(exchange, schema, json)) as Body);
    },
  };
}

function reviewQuery(exchange: Exchange, query: z.ZodType): void {
  for (const warning of reviewFields(query, exchange.request.query)) exchange.warn(`In the query, ${warning}`);
}
