export type JiraErrorCode =
  | 'SETTINGS'
  | 'UNAUTHORIZED'
  | 'LOCKED'
  | 'NOT_FOUND'
  | 'REFUSED'
  | 'SCOPE_MISSING'
  | 'TOO_LARGE'
  | 'NOT_JIRA'
  | 'RATE_LIMITED'
  | 'UNAVAILABLE'
  | 'TIMEOUT';

export class JiraError extends Error {
  override readonly name = 'JiraError';

  constructor(
    readonly code: JiraErrorCode,
    message: string,
    readonly hint?: string,
    /** How long Jira asked us to wait. */
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

export function isJiraError(error: unknown, ...codes: JiraErrorCode[]): error is JiraError {
  return error instanceof JiraError && codes.includes(error.code);
}

/** Jira understood and said no, so asking again would change nothing. */
export function isRefusal(error: unknown): error is JiraError {
  return isJiraError(error, 'REFUSED', 'SCOPE_MISSING', 'NOT_FOUND', 'TOO_LARGE');
}

/** A sentence that goes inside another. */
export function asClause(sentence: string): string {
  return sentence.endsWith('.') ? sentence.slice(0, -1) : sentence;
}
