import { expect, test } from 'vitest';
import { ConnectionError, HttpError } from '../../sdk/index.ts';
import { sentence, wordingOf, wordingOfFailure } from './wording.ts';

const refusal = (code: string, message: string, hint?: string) => new HttpError(400, { code, message, hint });

test.each([
  refusal('FORBIDDEN', 'This route needs the scope "documents".', 'Get a token from POST /api/tokens.'),
  refusal('UNAUTHORIZED', 'The token has expired.', 'Get a new one from POST /api/tokens.'),
  refusal('SESSION_LOST', 'Session "a" was lost.', 'Start a new session with POST /api/async/start.'),
  refusal('DOCUMENT_ENCRYPTED', 'It needs a password.', 'Give the password that opens it as "password".'),
  refusal('FETCH_FAILED', 'The page has not answered (context deadline exceeded after 20s).'),
  new ConnectionError('The connection to /api/status broke.', { mayHaveRun: true }),
])('$code is told without the words of the API', (error) => {
  expect(Object.values(wordingOf(error)).join(' ')).not.toMatch(/route|\/api\/|"password"|context deadline/);
});

test("other errors keep the server's words", () => {
  const words = { message: 'It has changed.', hint: 'Copy your text.' };
  expect(wordingOf(refusal('CONFLICT', words.message, words.hint))).toEqual(words);
});

test('a failure says how long it waited, and a question stays one', () => {
  const failure = {
    code: 'STEP_TIMEOUT',
    message: 'not found (context deadline exceeded after 20s)',
    line: 1,
    column: 1,
  };
  expect(wordingOfFailure(failure).message).toBe('not found (waited 20s)');
  expect(['Did you mean click?', 'No such name'].map(sentence)).toEqual(['Did you mean click?', 'No such name.']);
});
