import { type Place, SourceScanner } from './source-scanner.ts';

/**
 * Builds a program in which each `${value}` is data, whatever it holds.
 *
 *     program`fill('#name', ${name}); click(${`#row-${id}`})`
 *
 * A value goes where an expression could. Inside quotes, a comment or a name it is refused with a `TypeError`.
 * Backslashes reach the program as they are written.
 */
export function program(template: TemplateStringsArray, ...values: unknown[]): string {
  if (!template?.raw) throw new TypeError('program is a template tag: write program`...`, without ().');
  const parts = template.raw.map((part) => part.replace(/\\(`|\$(?=\{))|\\[\s\S]/g, (pair, bare) => bare ?? pair));
  const scanner = new SourceScanner();
  let source = '';
  for (const [index, value] of values.entries()) {
    const [before = '', after = ''] = parts.slice(index);
    source += before;
    const problem = misplacement(scanner.read(before), scanner.last, source, after, index + 1 < values.length);
    if (problem) throw new TypeError(`Value ${index + 1} of the program ${problem}`);
    const standsAlone = /^[(,[=]$/.test(scanner.last) && /^\s*([),\];}]|$)/.test(after);
    source += standsAlone ? quote(value) : quoteAmongOperators(value);
    scanner.readValue();
  }
  return source + parts.at(-1);
}

/** Writes a value as an argument of a call. It takes JSON values, dates, URLs and `undefined`, and refuses all else. */
export function quote(value: unknown): string {
  const json = toJson(value);
  // In a literal, this key would set the object's prototype.
  return json.includes('"__proto__":') ? parsedFrom(json) : json;
}

/** Here a leading `{`, `[`, `(` or `-` could open a block or join the line before, and `5.x` is no number. */
function quoteAmongOperators(value: unknown): string {
  const json = toJson(value);
  if (/^[{[-]/.test(json)) return parsedFrom(json);
  return typeof value === 'number' ? `${json} ` : json;
}

function parsedFrom(json: string): string {
  return `JSON.parse(${JSON.stringify(json)})`;
}

function toJson(value: unknown): string {
  const json = JSON.stringify(value, function (this: Record<string, unknown>, key, part) {
    // `part` has been through toJSON already, which hides what it was.
    const unfit = unfitKind(this[key]) ?? unfitKind(part);
    if (unfit) throw new TypeError(`A program cannot carry ${unfit}. Pass strings, numbers, arrays or plain objects.`);
    return part;
  });
  return (json ?? 'undefined').replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
}

/** Names the values that JSON would silently turn into something else. */
function unfitKind(value: unknown): string | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : String(value);
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? 'an invalid date' : undefined;
  const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
  return /^(Object|Array|String|Boolean|Null|Undefined|URL)$/.test(kind) ? undefined : `a value of type ${kind}`;
}

function misplacement(place: Place, last: string, before: string, after: string, more: boolean): string | undefined {
  if (place.endsWith('string'))
    return 'is inside quotes. Leave them out, since values are quoted for you, or join with +.';
  if (place === 'unknown') return 'follows a / that may or may not open a regular expression. Add parentheses.';
  if (place !== 'code') return `is inside a ${place}, where it would not be data.`;
  if (last === '.') return 'follows a dot. To read a property by name, put the value in [brackets].';
  if (/[\p{ID_Continue}$\\]$/u.test(before.slice(-2)) || /^[\p{ID_Continue}$]/u.test(after) || (more && !after)) {
    return 'touches a name, a number or another value. Values are data, and cannot be part of the code.';
  }
  return undefined;
}
