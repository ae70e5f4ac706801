import { maxNesting, maxPatternLength } from '../limits.ts';
import { abbreviate } from '../text.ts';

export type Part =
  /** Matches one character. `code` is set when it is written as itself. */
  | { kind: 'character'; source: string; code?: number }
  | { kind: 'assertion'; source: string }
  | { kind: 'group'; captures: boolean; name?: string; branches: Part[][] }
  | { kind: 'repeat'; body: Part; min: number; max: number; lazy: boolean };

export interface Match {
  start: number;
  end: number;
  captures: { name?: string; span?: readonly [start: number, end: number] }[];
}

export class PatternError extends Error {
  override readonly name = 'PatternError';

  constructor(
    readonly code: 'SYNTAX_ERROR' | 'UNSUPPORTED_SYNTAX',
    message: string,
    readonly hint?: string,
  ) {
    super(message);
  }
}

const maxExpandedSize = 20_000;
const quantifier = /(?:([*+?])|\{(\d+)(,(\d*))?\})(\?)?/y;
const groupStart = /\((?:\?:|\?<([^>]+)>)?/y;
const lookaround = /\(\?<?[=!]/y;
const backReference = /\\(?:[1-9]|k<)/y;
const assertionPattern = /[$^]|\\[bB]/y;
const setPattern = /\.|\[(?:[^\\\]]|\\[\s\S])*\]/y;
const escapePattern = /\\(?:c[A-Za-z]|x[\da-fA-F]{2}|u[\da-fA-F]{4}|0[0-7]{0,2}|[^c])/y;
const unicodeEscape = /\\(?:[pPu]\{[^}]*\}|u[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2})/y;

export function tooLarge(): PatternError {
  const hint = 'Use * or + in place of large counts, or several simpler patterns.';
  return new PatternError('UNSUPPORTED_SYNTAX', 'Regular expressions this large are not supported', hint);
}

function unsupported(feature: string, hint: string): PatternError {
  return new PatternError('UNSUPPORTED_SYNTAX', `${feature} are not supported in regular expressions`, hint);
}

/** Reads a JavaScript regular expression, and refuses what cannot be matched in linear time. */
export function readPattern(source: string, flags: string): Part {
  if (source.length > maxPatternLength) {
    throw unsupported(`Patterns of over ${maxPatternLength} characters`, 'Use several shorter ones.');
  }
  try {
    // Node only judges the syntax here. It never runs a program's pattern.
    new RegExp(source, flags);
  } catch (error) {
    const message = error instanceof Error ? error.message : '';
    const reason = message.includes(': ') ? message.slice(message.lastIndexOf(': ') + 2) : 'Invalid flags';
    throw new PatternError(
      'SYNTAX_ERROR',
      `Invalid regular expression: /${abbreviate(source)}/${abbreviate(flags)}: ${reason}`,
    );
  }
  if (/[dv]/.test(flags)) throw unsupported("The flags 'd' and 'v'", 'The flags are g, i, m, s, u and y.');
  const root: Part = { kind: 'group', captures: false, branches: new Reader(source, flags.includes('u')).branches(0) };
  if (expandedSize(root) > maxExpandedSize)
    throw unsupported('Counts this large', 'Use * or +, and check the length after.');
  return root;
}

function expandedSize(part: Part): number {
  if (part.kind === 'group') return part.branches.flat().reduce((sum, inner) => sum + expandedSize(inner), 1);
  if (part.kind !== 'repeat') return 1;
  return expandedSize(part.body) * Math.max(part.max === Infinity ? part.min : part.max, 1);
}

/**
 * Node has judged the syntax, so this only finds where each part ends. A parser such as regexpp would judge it again,
 * by other Unicode tables than the running Node's, and with no limit on nesting.
 */
class Reader {
  #offset = 0;
  readonly #source: string;
  readonly #unicode: boolean;

  constructor(source: string, unicode: boolean) {
    this.#source = source;
    this.#unicode = unicode;
  }

  /** Up to and including the `)` that closes them. */
  branches(depth: number): Part[][] {
    if (depth > maxNesting) throw unsupported('Groups nested this deeply', 'Use several simpler patterns.');
    let branch: Part[] = [];
    const branches = [branch];
    while (this.#offset < this.#source.length && !this.#take(/\)/y)) {
      if (this.#take(/\|/y)) {
        branch = [];
        branches.push(branch);
      } else branch.push(this.#quantify(this.#atom(depth)));
    }
    return branches;
  }

  #atom(depth: number): Part {
    if (this.#take(lookaround)) {
      throw unsupported(
        'Lookahead and lookbehind',
        'Match the context too, and put the part that you want in a group.',
      );
    }
    if (this.#take(backReference)) throw unsupported('Back-references', 'Capture both parts and compare them after.');
    const group = this.#take(groupStart);
    if (group) {
      if (group[0] === '(' && this.#source[this.#offset] === '?')
        throw unsupported('Inline flags', 'Put the flag after the pattern.');
      return { kind: 'group', captures: group[0] !== '(?:', name: group[1], branches: this.branches(depth + 1) };
    }
    const assertion = this.#take(assertionPattern);
    if (assertion) return { kind: 'assertion', source: assertion[0] };
    const set =
      this.#take(setPattern) ?? (this.#unicode ? this.#take(unicodeEscape) : null) ?? this.#take(escapePattern);
    if (set) return { kind: 'character', source: set[0] };

    const code =
      (this.#unicode ? this.#source.codePointAt(this.#offset) : undefined) ?? this.#source.charCodeAt(this.#offset);
    this.#offset += code > 0xffff ? 2 : 1;
    const hex = code.toString(16).padStart(4, '0');
    return { kind: 'character', source: this.#unicode ? `\\u{${hex}}` : `\\u${hex}`, code };
  }

  #quantify(body: Part): Part {
    const found = this.#take(quantifier);
    if (!found) return body;
    const [, symbol, from, comma, to, lazy] = found;
    const min = symbol ? Number(symbol === '+') : Number(from);
    const max = symbol ? (symbol === '?' ? 1 : Infinity) : comma ? Number(to || Infinity) : min;
    return { kind: 'repeat', body, min, max, lazy: lazy !== undefined };
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#offset;
    const found = pattern.exec(this.#source);
    if (found) this.#offset = pattern.lastIndex;
    return found;
  }
}
