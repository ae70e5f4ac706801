import type { Match } from '../regex/pattern.ts';
import { toNumber, toText } from '../runtime/convert.ts';
import { IteratorValue, RegExpValue } from '../runtime/objects.ts';
import { setProperty } from '../runtime/properties.ts';
import { pauseSignal, type Run, type Task } from '../runtime/run.ts';
import { FunctionValue, type Value } from '../runtime/values.ts';
import { detach } from '../text.ts';
import { toCallback } from './define.ts';
import { findText } from './find-text.ts';
import { capturesOf, createPattern, groupsOf, lastIndexOf, matchValue, nextMatch, search } from './regexp.ts';
import type { StringMethod } from './string.ts';
import { TextBuilder } from './text-builder.ts';

/** What is looked for: a regular expression, or text as it stands. */
type Needle = RegExpValue | string;

function* toNeedle(run: Run, value: Value): Task<Needle> {
  return value instanceof RegExpValue ? value : yield* toText(run, value);
}

function* toPattern(run: Run, value: Value, flags?: string): Task<RegExpValue> {
  return value instanceof RegExpValue ? value : yield* createPattern(run, [value, flags]);
}

function* find(run: Run, needle: Needle, text: string, from: number, sticky?: boolean): Task<Match | undefined> {
  if (needle instanceof RegExpValue) return yield* search(run, needle, text, from, sticky);
  if (run.spend(2)) yield pauseSignal;
  const start = from > text.length ? -1 : yield* findText(run, text, needle, from);
  return start < 0 ? undefined : { start, end: start + needle.length, captures: [] };
}

/** Where the next search starts. After an empty match that is one character on. */
function after({ start, end }: Match, needle: Needle, text: string): number {
  if (end > start) return end;
  const isPair = needle instanceof RegExpValue && needle.flags.includes('u') && (text.codePointAt(end) ?? 0) > 0xffff;
  return end + (isPair ? 2 : 1);
}

function requireGlobal(run: Run, needle: Needle, name: string): void {
  if (typeof needle === 'string' || needle.flags.includes('g')) return;
  throw run.error('TypeError', `${name} must be called with a global RegExp`, 'Add the flag g.');
}

/** Appends a replacement, with what its `$` patterns stand for. */
function* expand(run: Run, template: string, text: string, match: Match, result: TextBuilder): Task<void> {
  const { start, end, captures } = match;
  const hasNames = captures.some(({ name }) => name);
  const captured = (capture?: Match['captures'][0]): string => (capture?.span ? text.slice(...capture.span) : '');
  const meaning = (token: string): string => {
    if (token === '$') return '$';
    if (token === '&') return text.slice(start, end);
    if (token === '`') return text.slice(0, start);
    if (token === "'") return text.slice(end);
    if (token.startsWith('<')) return captured(captures.find(({ name }) => name === token.slice(1, -1)));
    const capture = captures[Number(token) - 1];
    if (capture) return captured(capture);
    return token.length === 2 ? meaning(token.charAt(0)) + token.charAt(1) : `$${token}`;
  };
  let copied = 0;
  for (const found of template.matchAll(hasNames ? /\$([$&`']|\d\d?|<[^>]{0,200}>)/g : /\$([$&`']|\d\d?)/g)) {
    result.add(template.slice(copied, found.index));
    result.add(meaning(found[1] ?? ''));
    copied = found.index + found[0].length;
    if (run.spend(2)) yield pauseSignal;
  }
  result.add(template.slice(copied));
}

function* replace(run: Run, text: string, needle: Needle, replacement: Value, all: boolean): Task<Value> {
  const replacer =
    replacement instanceof FunctionValue ? toCallback(run, replacement) : yield* toText(run, replacement);
  const isPattern = needle instanceof RegExpValue;
  if (isPattern && all) setProperty(run, needle, 'lastIndex', 0);
  const result = new TextBuilder(run);
  const held = run.held.length;
  let copied = 0;
  let match = isPattern && !all ? yield* nextMatch(run, needle, text) : yield* find(run, needle, text, 0);
  while (match) {
    result.add(text.slice(copied, match.start));
    if (typeof replacer !== 'string') {
      const groups = groupsOf(run, text, match);
      const args = [detach(text.slice(match.start, match.end)), ...capturesOf(text, match), match.start, text];
      result.add(yield* toText(run, yield* replacer(...args, ...(groups ? [groups] : []))));
      run.release(held);
    } else if (replacer.includes('$')) yield* expand(run, replacer, text, match, result);
    else result.add(replacer);
    copied = match.end;
    match = all ? yield* find(run, needle, text, after(match, needle, text)) : undefined;
  }
  result.add(text.slice(copied));
  return result.finish();
}

function* split(run: Run, text: string, [separator, limit]: Value[]): Task<Value> {
  const most = limit === undefined ? Infinity : (yield* toNumber(run, limit)) >>> 0;
  const needle = yield* toNeedle(run, separator);
  const parts = run.array();
  const add = (part: Value): void => {
    if (parts.items.length < most) run.append(parts, part);
  };
  if (separator !== undefined && text === '' && (yield* find(run, needle, text, 0))) return parts;

  let copied = 0;
  for (let from = 0; separator !== undefined && from < text.length && parts.items.length < most; ) {
    const match = yield* find(run, needle, text, from, false);
    if (!match || match.start === text.length) break;
    // An empty match at the start of a part separates nothing.
    if (match.end > copied) {
      add(detach(text.slice(copied, match.start)));
      capturesOf(text, match).forEach(add);
      copied = match.end;
    }
    from = after(match, needle, text);
  }
  add(detach(text.slice(copied)));
  return parts;
}

/** The methods of strings that take a regular expression. */
export const patternMethods: Readonly<Record<string, StringMethod>> = {
  split,
  *replace(run, text, [wanted, replacement]) {
    const needle = yield* toNeedle(run, wanted);
    return yield* replace(run, text, needle, replacement, needle instanceof RegExpValue && needle.flags.includes('g'));
  },
  *replaceAll(run, text, [wanted, replacement]) {
    const needle = yield* toNeedle(run, wanted);
    requireGlobal(run, needle, 'replaceAll');
    return yield* replace(run, text, needle, replacement, true);
  },
  *search(run, text, [wanted]) {
    return (yield* search(run, yield* toPattern(run, wanted), text, 0))?.start ?? -1;
  },
  *match(run, text, [wanted]) {
    const pattern = yield* toPattern(run, wanted);
    if (!pattern.flags.includes('g')) {
      const match = yield* nextMatch(run, pattern, text);
      return match ? matchValue(run, text, match) : null;
    }
    setProperty(run, pattern, 'lastIndex', 0);
    const found = run.array();
    for (
      let match = yield* search(run, pattern, text, 0);
      match;
      match = yield* search(run, pattern, text, after(match, pattern, text))
    ) {
      run.append(found, detach(text.slice(match.start, match.end)));
    }
    return found.items.length > 0 ? found : null;
  },
  *matchAll(run, text, [wanted]) {
    const pattern = yield* toPattern(run, wanted, 'g');
    requireGlobal(run, pattern, 'matchAll');
    const found = run.array();
    const held = run.held.length;
    let match = yield* search(run, pattern, text, yield* lastIndexOf(run, pattern));
    for (; match; match = yield* search(run, pattern, text, after(match, pattern, text))) {
      run.append(found, matchValue(run, text, match));
      run.release(held);
    }
    return run.adopt(new IteratorValue('RegExp String', found.items.values(), found));
  },
};
