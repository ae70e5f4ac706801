// How a route declares its reply. The type argument is the only definition: the type checker holds the handler to it,
// and the build turns it into the schema that `/api/openapi.json` publishes.

export interface Reply<Kind extends 'json' | 'stream' | 'raw' = 'json' | 'stream' | 'raw', Content = unknown> {
  kind: Kind;
  status: number;
  /** None for a reply without a body. */
  mediaTypes: string[];
  description: string;
  /** Never set. It carries the type. */
  content?: Content;
}

/** The handler returns the body. `void` stands for an empty object. */
export function json<Body>(status = 200): Reply<'json', Body> {
  return { kind: 'json', status, mediaTypes: ['application/json'], description: 'Done.' };
}

/** The handler writes the stream. */
export function jsonLines<Line>(mediaType = 'application/x-ndjson'): Reply<'stream', Line> {
  const description = 'The schema is that of each line. Blank lines only keep the connection open.';
  return { kind: 'stream', status: 200, mediaTypes: [mediaType], description };
}

/** The handler writes the stream. */
export function serverSentEvents<Data>(): Reply<'stream', Data> {
  const description = "Server-sent events. The schema is that of each one's data.";
  return { kind: 'stream', status: 200, mediaTypes: ['text/event-stream'], description };
}

/** The handler sends text, a file or nothing. */
export function raw(description: string, mediaTypes: string[] = [], status = 200): Reply<'raw', never> {
  return { kind: 'raw', status, mediaTypes, description };
}

/** What a route says of its replies. */
export interface Replies<Usual extends Reply = Reply> {
  reply: Usual;
  otherReplies?: Reply<'raw'>[];
  /** A body that its errors may have in place of the usual one. */
  refusal?: Reply<'json'>;
}

export type Schema = Record<string, unknown>;

/** What the build writes to `dist/reply-schemas.json`. */
export interface ReplySchemas {
  /** By method and path, as in `get /api/jobs/:id`. */
  routes: Record<string, { reply?: Schema; refusal?: Schema }>;
  /** The named types that they refer to. */
  named: Record<string, Schema>;
}
