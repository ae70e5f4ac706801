import { ApiError } from '../errors.ts';

const maxValues = 100_000;
const maxDepth = 64;

const [quote, backslash, comma, openBracket, closeBracket, openBrace, closeBrace] = Buffer.from('"\\,[]{}');

/**
 * About how many values a JSON text holds, found without building them: that takes a hundred times their bytes, and
 * cannot be interrupted. Throws `TOO_LARGE`.
 */
export function countValues(json: string): number {
  let values = 1;
  let depth = 0;
  for (let at = 0; at < json.length; at++) {
    const code = json.charCodeAt(at);
    if (code === quote) {
      for (at++; at < json.length && json.charCodeAt(at) !== quote; at++) if (json.charCodeAt(at) === backslash) at++;
    } else if (code === closeBracket || code === closeBrace) depth--;
    else if (code === comma || code === openBracket || code === openBrace) {
      if (code !== comma && ++depth > maxDepth) throw refusal(`is nested more than ${maxDepth} deep`);
      if (++values > maxValues) throw refusal(`has more than ${maxValues} values`);
    }
  }
  return values;
}

function refusal(problem: string): ApiError {
  return new ApiError('TOO_LARGE', `The body ${problem}.`, {
    hint: 'Send bulk data as one string, such as an entry of values that the program reads with JSON.parse.',
  });
}
