// Rewords the server's messages, which are written for API clients, for users of the console.
import { BaasError, type Failure } from '../../sdk/index.ts';

export interface Wording {
  message: string;
  hint?: string;
}

const offline = { message: 'The server does not answer.', hint: 'See whether "baas serve" is still running.' };

/** Replacements for the server's message or hint, by error code. */
const ownWords: Record<string, Partial<Wording>> = {
  UNREACHABLE: offline,
  CONNECTION_LOST: offline,
  UNAUTHORIZED: { hint: undefined },
  FORBIDDEN: { message: 'Your token does not allow this.', hint: 'Sign in with the API key, or with another token.' },
  SESSION_NOT_FOUND: { message: 'The session has ended.', hint: 'Open another under Sessions.' },
  SESSION_LOST: { hint: 'Open another under Sessions.' },
  DOCUMENT_ENCRYPTED: { hint: 'Type its password, or convert a copy that has none.' },
  INTERNAL: { hint: "The server's log has the cause." },
  PROGRAM_TIMEOUT: { hint: 'Do less in one program. In a session, the next one goes on where this one ended.' },
};

export function wordingOf(error: Error): Wording {
  const message = withoutMarker(error.message);
  return error instanceof BaasError ? { message, hint: error.hint, ...ownWords[error.code] } : { message };
}

export function wordingOfFailure({ code, command, message, hint }: Failure): Wording {
  return {
    message: withoutMarker(message),
    hint: command === 'getSecret' ? 'Give it under "Secrets and values".' : hint,
    ...ownWords[code],
  };
}

/** Removes "context deadline exceeded", which timeouts carry only because API clients match on it. */
function withoutMarker(message: string): string {
  return message.replace(' (context deadline exceeded)', '').replace('(context deadline exceeded after', '(waited');
}

/** Adds a full stop if the text has no closing punctuation. */
export function sentence(text: string): string {
  return /[.?!]$/.test(text) ? text : `${text}.`;
}
