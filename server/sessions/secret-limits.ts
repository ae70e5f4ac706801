import { ApiError } from '../errors.ts';

const maxSecrets = 500;
const maxCharacters = 1_000_000;

/** Every text of a reply is searched for every secret that its run or session has been sent, so they must be few. */
export function requireFewSecrets(values: string[]): void {
  const secrets = [...new Set(values)];
  if (secrets.length <= maxSecrets && secrets.reduce((sum, { length }) => sum + length, 0) <= maxCharacters) return;
  throw new ApiError(
    'INVALID_REQUEST',
    `A run or a session may have ${maxSecrets} different secrets, of ${maxCharacters} characters in all.`,
    { hint: 'Send what need not be masked as values, or start a new session.' },
  );
}
