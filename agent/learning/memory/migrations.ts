import { isObject } from '../../../util/json.ts';

// Version 1 did not store whether a step expects an error. It looked for these words in the step each time.
const errorInVersion1 =
  /\b((http|status|error|code) 5\d\d|5\d\d (error|status|page|response|internal)|5xx|server error|(uncaught|javascript|script) (error|exception))/i;
const denialInVersion1 = /\b(not|no|never|none|nothing|without|cannot|neither|instead of|rather than|used to)\b|n't\b/i;

/** The content of a memory file, in today's version. The file itself is rewritten only when its entry changes. */
export function migrated(data: unknown): unknown {
  if (!isObject(data) || data.version !== 1) return data;
  const words = String(data.step ?? '');
  const expectsError = errorInVersion1.test(words) && !denialInVersion1.test(words);
  return { ...data, version: 2, ...(expectsError && { expectsError }) };
}
