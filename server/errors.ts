/** Every code that the HTTP API refuses a request with, and its status. */
export const statusByCode = {
  INVALID_JSON: 400,
  INVALID_REQUEST: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  URL_BLOCKED: 403,
  NOT_FOUND: 404,
  SESSION_NOT_FOUND: 404,
  CONFLICT: 409,
  SESSION_LOST: 410,
  PRECONDITION_FAILED: 412,
  TOO_LARGE: 413,
  UNSUPPORTED_FORMAT: 415,
  RANGE_NOT_SATISFIABLE: 416,
  DOCUMENT_DAMAGED: 422,
  DOCUMENT_EMPTY: 422,
  DOCUMENT_ENCRYPTED: 422,
  DOCUMENT_SCANNED: 422,
  DOCUMENT_TOO_COMPLEX: 422,
  FETCH_FAILED: 422,
  FONT_MISSING: 422,
  BUSY: 429,
  INTERNAL: 500,
  UNAVAILABLE: 503,
} as const;

export type ApiErrorCode = keyof typeof statusByCode;

interface Details {
  /** What the caller can do about it. */
  hint?: string;
  retryAfterSeconds?: number;
  /** Stays in the server's log. */
  cause?: unknown;
}

/** A refusal. Programs match on `code`; people read the rest. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly status: number;
  readonly hint?: string;
  readonly retryAfterSeconds?: number;

  constructor(
    readonly code: ApiErrorCode,
    message: string,
    { hint, retryAfterSeconds, cause }: Details = {},
  ) {
    super(message, { cause });
    this.status = statusByCode[code];
    this.hint = hint;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

/** Where the manual, which comes with the package, explains a code. */
export function helpOn(code: string): string {
  return `docs/troubleshooting.md#${code.toLowerCase()}`;
}

export function shuttingDown(): ApiError {
  return new ApiError('UNAVAILABLE', 'The server is shutting down.', { retryAfterSeconds: 1 });
}
