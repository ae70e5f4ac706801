// The WebSocket of a connected script: its messages, their limits, and its end.
import { type WebSocket, WebSocketServer } from 'ws';
import { z } from 'zod';
import { maxReplyBytes, maxReplyValues } from '../browser/cdp/message-reader.ts';
import { Bridge, type Call } from '../browser/connect/bridge.ts';
import type { ApiError } from '../errors.ts';
import { smallBytes } from '../memory-budget.ts';
import type { Connection } from '../sessions/connection.ts';
import type { Dependencies } from './dependencies.ts';
import type { Exchange } from './exchange.ts';
import { countValues } from './json-shape.ts';

const handshakes = new WebSocketServer({
  noServer: true,
  clientTracking: false,
  autoPong: false,
  maxPayload: maxReplyBytes,
});
const call = z.object({
  id: z.int(),
  method: z.string().max(200),
  params: z
    .record(z.string(), z.unknown())
    .nullish()
    .transform((params) => params ?? {}),
  sessionId: z.string().max(200).optional(),
});
/** What a message costs while it waits, beside its text. */
const bytesPerMessage = 1024;
const keepAliveMs = 5_000;
const closingMs = 2_000;
const closeCodes = { normal: 1000, failure: 1011 };
const longestReasonBytes = 123;

/** Answers the handshake once the browser is up, so that every refusal is an HTTP reply. */
export async function serveCdpSocket(
  { request, response }: Exchange,
  connection: Connection,
  { auth, budget }: Dependencies,
): Promise<void> {
  let socket: WebSocket | undefined;
  const reservation = budget.reserve(connection.tenant, 16 * smallBytes);
  let heldBytes = 0;
  const charge = (bytes: number): void => {
    heldBytes += bytes;
    if (bytes <= 0) reservation.force(heldBytes);
    else if (!reservation.resize(heldBytes)) connection.lose('its waiting messages took more memory than it may have');
  };
  /** Calls that Chrome has not answered and messages that the script has not read count against the budget. */
  const hold = (length: number): (() => void) => {
    charge(length + bytesPerMessage);
    return () => charge(-length - bytesPerMessage);
  };

  const bridge = await Bridge.open(await connection.ready, {
    send(message) {
      if (connection.ended.aborted) return;
      const text = JSON.stringify(message);
      socket?.send(text, hold(text.length));
    },
    onClose: () => connection.stop('its script closed the browser'),
  });
  connection.ended.throwIfAborted();
  request.socket.once('close', () => reservation.release());
  handshakes.handleUpgrade(request, request.socket, Buffer.alloc(0), (opened) => {
    socket = opened;
    response.statusCode = 101;
    opened.on('error', () => connection.stop('it sent a message that is too large or is broken'));
    // A message that is on its way in takes memory too.
    let arrivingBytes = 0;
    request.socket.prependListener('data', ({ length }: Buffer) => {
      arrivingBytes += length;
      charge(length);
    });
    opened.on('ping', (data) => opened.pong(data, false, hold(data.length)));
    opened.on('message', (data) => {
      charge(-arrivingBytes);
      arrivingBytes = 0;
      const text = data.toString();
      const parsed = parseCall(text);
      if (!parsed) connection.stop('it sent a message that is no CDP command');
      if (!parsed || connection.ended.aborted) return;
      connection.noteActivity();
      const release = hold(text.length);
      void bridge.receive(parsed).then(release);
    });
    const keepAlive = setInterval(() => {
      opened.ping();
      auth
        .identify(request.headers.authorization)
        .catch(() => connection.stop('its token has expired or been revoked'));
    }, keepAliveMs);
    connection.ended.addEventListener('abort', () => {
      clearInterval(keepAlive);
      close(opened, connection);
      // A script may never answer that, and go on sending.
      setTimeout(() => opened.terminate(), closingMs).unref();
    });
  });
}

function parseCall(text: string): Call | undefined {
  try {
    return countValues(text) > maxReplyValues ? undefined : call.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Playwright shows the reason in its errors. */
function close(socket: WebSocket, { id, ended }: Connection): void {
  const { code, message }: ApiError = ended.reason;
  const reason = Buffer.alloc(longestReasonBytes);
  const length = reason.write(message.replace(`Session "${id}"`, 'The session'));
  socket.close(code === 'SESSION_LOST' ? closeCodes.failure : closeCodes.normal, reason.subarray(0, length));
}
