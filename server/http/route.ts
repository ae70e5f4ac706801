import type { z } from 'zod';
import type { Scope } from './auth.ts';
import { readJson, validate } from './body.ts';
import type { Exchange } from './exchange.ts';

interface Description<Body> {
  method: 'get' | 'post';
  /** In Express's syntax. */
  path: string;
  summary: string;
  /** `open` needs no key, and `any` takes a token whatever its scopes. */
  access: 'open' | 'any' | Scope;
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
