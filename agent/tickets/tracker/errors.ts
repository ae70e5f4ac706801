export type TrackerErrorCode =
  | 'SETTINGS'
  | 'UNAUTHORIZED'
  | 'LOCKED'
  | 'NOT_FOUND'
  | 'REFUSED'
  | 'SCOPE_MISSING'
  | 'TOO_LARGE'
  | 'NOT_API'
  | 'RATE_LIMITED'
  | 'UNAVAILABLE'
  | 'TIMEOUT';

export class TrackerError extends Error {
  override readonly name = 'TrackerError';

  constructor(
    readonly code: TrackerErrorCode,
    message: string,
    readonly hint?: string,
    /** How long the tracker asked us to wait. */
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

export function isTrackerError(error: unknown, ...codes: TrackerErrorCode[]): error is TrackerError {
  return error instanceof TrackerError && codes.includes(error.code);
}

/** The tracker understood and said no, so asking again would change nothing. */
export function isRefusal(error: unknown): error is TrackerError {
  return isTrackerError(error, 'REFUSED', 'SCOPE_MISSING', 'NOT_FOUND', 'TOO_LARGE');
}

/** A sentence that goes inside another. */
export function asClause(sentence: string): string {
  return sentence.endsWith('.') ? sentence.slice(0, -1) : sentence;
}
