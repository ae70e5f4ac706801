import { ApiError } from '../errors.ts';

const maxSecrets = 500;
/** The masker keeps each in a dozen spellings, some of which take five characters for a byte. */
const maxBytes = 256 * 1024;

/** Every text of a reply is searched for every secret that its run or session has been sent, so they must be few. */
export function requireFewSecrets(values: string[]): void {
  const secrets = [...new Set(values)];
  if (secrets.length <= maxSecrets && secrets.reduce((sum, secret) => sum + Buffer.byteLength(secret), 0) <= maxBytes)
    return;
  throw new ApiError(
    'INVALID_REQUEST',
    `A run or a session may have ${maxSecrets} different secrets, of ${maxBytes / 1024} KB in all.`,
    { hint: 'Send what need not be masked as values, or start a new session.' },
  );
}
