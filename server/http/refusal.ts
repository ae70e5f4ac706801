import type { ErrorReply } from '../../sdk/protocol.ts';
import { ApiError, helpOn } from '../errors.ts';
import type { Log } from '../log.ts';
import type { Exchange } from './exchange.ts';

/** Answers with whatever a route threw. */
export function refuse(exchange: Exchange, thrown: unknown, log: Log): void {
  const { response } = exchange;
  if (exchange.signal.aborted) return;
  const error = asApiError(thrown);
  if (error.status >= 500)
    log[error.code === 'INTERNAL' ? 'error' : 'warn'](
      { requestUID: exchange.id, code: error.code, err: error.cause },
      error.message,
    );
  if (response.headersSent) {
    response.destroy();
    return;
  }
  if (error.retryAfterSeconds !== undefined) response.setHeader('Retry-After', error.retryAfterSeconds);
  if (error.status === 401) response.setHeader('WWW-Authenticate', 'Bearer');
  exchange.reply(error.status, errorReply(error, exchange));
}

export function errorReply({ message, code, hint }: ApiError, exchange: Exchange): ErrorReply {
  return { message, code, hint, help: helpOn(code), meta: exchange.meta() };
}

function asApiError(thrown: unknown): ApiError {
  if (thrown instanceof ApiError) return thrown;
  if (thrown instanceof URIError)
    return new ApiError('INVALID_REQUEST', 'The path has a % that starts no valid escape.');
  return new ApiError('INTERNAL', 'The server failed unexpectedly.', {
    hint: "The server's log has the cause, under this reply's meta.requestUID.",
    cause: thrown,
  });
}
