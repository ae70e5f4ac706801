import { messageOf } from '../../util/errors.ts';
import { ApiError } from '../errors.ts';
import { authorityOf, type Destination } from './destination.ts';

/** Why a connection failed. */
export interface ConnectionFailure {
  /** The policy refused it. */
  blocked: boolean;
  /** The error that Chrome would have shown without our proxy in between, such as `net::ERR_CONNECTION_REFUSED`. */
  netError: string;
  message: string;
}

export class ConnectionError extends Error {
  override readonly name = 'ConnectionError';

  constructor(
    readonly netError: `net::ERR_${string}`,
    message: string,
  ) {
    super(message);
  }
}

const systemErrors: Record<string, [netError: `net::ERR_${string}`, reason: string]> = {
  ECONNREFUSED: ['net::ERR_CONNECTION_REFUSED', 'the connection was refused'],
  ECONNRESET: ['net::ERR_CONNECTION_RESET', 'the connection was reset'],
  ETIMEDOUT: ['net::ERR_CONNECTION_TIMED_OUT', 'the connection timed out'],
  EHOSTUNREACH: ['net::ERR_ADDRESS_UNREACHABLE', 'there is no route to it'],
  ENETUNREACH: ['net::ERR_ADDRESS_UNREACHABLE', 'there is no route to it'],
  EADDRNOTAVAIL: ['net::ERR_ADDRESS_INVALID', 'this machine cannot use its address'],
  EACCES: ['net::ERR_NETWORK_ACCESS_DENIED', 'the system denied the connection'],
  EPERM: ['net::ERR_NETWORK_ACCESS_DENIED', 'the system denied the connection'],
  EMFILE: ['net::ERR_INSUFFICIENT_RESOURCES', 'the server has too many open files'],
  ENOTFOUND: ['net::ERR_NAME_NOT_RESOLVED', 'its name could not be resolved'],
  EAI_AGAIN: ['net::ERR_NAME_NOT_RESOLVED', 'its name could not be resolved'],
  EAI_FAIL: ['net::ERR_NAME_NOT_RESOLVED', 'its name could not be resolved'],
};

/** Puts a system error such as `ECONNREFUSED` into words. */
export function unreachable(destination: Destination, error: unknown): ConnectionError {
  const code = error instanceof Error && 'code' in error ? String(error.code) : '';
  const [netError, reason] = systemErrors[code] ?? ['net::ERR_CONNECTION_FAILED', messageOf(error)];
  return new ConnectionError(netError, `Could not reach ${authorityOf(destination)}: ${reason}.`);
}

export function isBlocked(error: unknown): error is ApiError {
  return error instanceof ApiError && error.code === 'URL_BLOCKED';
}

export function describeFailure(destination: Destination, error: unknown): ConnectionFailure {
  if (isBlocked(error)) return { blocked: true, netError: 'net::ERR_BLOCKED_BY_CLIENT', message: error.message };
  const { netError, message } = error instanceof ConnectionError ? error : unreachable(destination, error);
  return { blocked: false, netError, message };
}
