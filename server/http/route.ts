import type { z } from 'zod';
import type { Access } from './auth.ts';
import { readJson, validate } from './body.ts';
import type { Exchange } from './exchange.ts';

export interface Description<Body = unknown> {
  method: 'get' | 'post' | 'put' | 'delete';
  /** In Express's syntax. */
  path: string;
  summary: string;
  access: Access;
  /** What each parameter of the query means. */
  query?: Record<string, string>;
  /** Without one, the body is left unread. */
  body?: z.ZodType<Body>;
}

interface Definition<Body> extends Description<Body> {
  maxBodyBytes?: number;
  /** Takes a `text/plain` body that is no JSON object for the program itself. */
  takesPlainProgram?: boolean;
  /** Returns the JSON reply, or nothing after answering through `exchange.response`. */
  handle(exchange: Exchange, body: Body): unknown;
}

export interface Route extends Description<unknown> {
  serve(exchange: Exchange): Promise<unknown>;
}

export function defineRoute<Body = undefined>({
  handle,
  maxBodyBytes,
  takesPlainProgram,
  ...description
}: Definition<Body>): Route {
  const schema = description.body;
  return {
    ...description,
    async serve(exchange) {
      const body = schema && validate(schema, await readJson(exchange, { maxBytes: maxBodyBytes, takesPlainProgram }));
      return handle(exchange, body as Body);
    },
  };
}
