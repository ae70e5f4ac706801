import type { ErrorReply, MessageReply, ProcessReply } from '../../sdk/protocol.ts';
import type { ApiError } from '../errors.ts';
import { emptyOutput, type Output } from '../sessions/result.ts';
import type { Session } from '../sessions/session.ts';
import type { Exchange } from './exchange.ts';
import { errorReply } from './refusal.ts';

// Despite its type the stream is not server-sent events: established clients read a bare JSON object from each line.
const streamHeaders = {
  'Content-Type': 'text/event-stream',
  'Cache-Control': 'no-cache',
  'X-Accel-Buffering': 'no',
};
const keepAliveMs = 5_000;

/** The `result` of a start that is not held. Established clients expect the empty fields. */
interface Announcement {
  sessionID: string;
  outHtml: string;
  url: string;
  cookies: null;
  error: null;
  generationInfo: null;
  readabilityArticle: null;
}

/** A held session gives a `MessageReply` at once, and a `ProcessReply` or an `ErrorReply` when it ends. */
export type StartLine =
  (Omit<ProcessReply, 'result'> & { result: Announcement }) | MessageReply | ProcessReply | ErrorReply;

export function messageReply(
  exchange: Exchange,
  { sessionID, requestID = exchange.id }: { sessionID: string; requestID?: string },
  output: Output,
): MessageReply {
  return {
    ...exchange.fit(output),
    sessionID,
    requestID,
    timestamp: localTimestamp(new Date()),
    meta: exchange.meta(),
  };
}

/** The whole reply to a start that is not held. */
export function announceSession(exchange: Exchange, sessionID: string, usedProxy?: string): void {
  const result: Announcement = {
    sessionID,
    outHtml: '',
    url: '',
    cookies: null,
    error: null,
    generationInfo: null,
    readabilityArticle: null,
  };
  exchange.response.writeHead(200, streamHeaders).end(line(exchange, { result, usedProxy, meta: exchange.meta() }));
}

/** Streams the session's id at once, and its result when it ends. */
export async function holdSession(exchange: Exchange, session: Session, usedProxy?: string): Promise<void> {
  const { response } = exchange;
  response
    .writeHead(200, streamHeaders)
    .write(line(exchange, messageReply(exchange, { sessionID: session.id }, emptyOutput())));
  const keepAlive = setInterval(() => response.write(' \n'), keepAliveMs);
  const result = await session.finalResult(exchange.signal);
  clearInterval(keepAlive);
  const ending: ApiError = session.ended.reason;
  response.end(
    line(
      exchange,
      ending.code === 'SESSION_LOST'
        ? errorReply(ending, exchange)
        : { result: exchange.fit(result), usedProxy, meta: exchange.meta() },
    ),
  );
}

function line(exchange: Exchange, value: StartLine): string {
  return `${JSON.stringify(exchange.withWarnings(value))}\n`;
}

/** `YYYY-MM-DD HH:MM:SS`. */
function localTimestamp(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace('T', ' ');
}
