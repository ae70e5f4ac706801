import { maxTokens } from '../limits.ts';
import type { ProgramError } from '../program-error.ts';
import { createToken, type IToken, Lexer, type TokenType } from './chevrotain.ts';
import { Source } from './source.ts';
import { type Bracket, TokenContext } from './token-context.ts';
import * as t from './tokens.ts';

export interface Tokens {
  source: Source;
  list: IToken[];
  brackets: ReadonlyMap<number, Bracket>;
}

/** Gives the offset at which the token ends, or nothing when there is no such token here. */
type Scanner = (text: string, offset: number, tokens: IToken[]) => number | undefined;

const idle = new TokenContext(new Source(''));
// Chevrotain gives a matcher no state of its own. Lexing is synchronous, so one slot serves every program.
let context = idle;

const space = /\s+/y;
const restOfLine = /.*/y;
const asciiWord = /[A-Za-z_$][\w$]*/y;
const wordPattern = /[\p{ID_Start}_$](?:[\p{ID_Continue}$]|\u200c|\u200d){0,9999}/uy;
// It takes in letters that follow, so that `5s` is reported as one bad number.
const number = /0[0-7]+(?![\w$])|0[xXoObB][\w$]*|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][+-]?\d)?[\w$]*/y;
const flags = /[\w$]*/y;
const plainText = { "'": /[^'\\\n\r]*/y, '"': /[^"\\\n\r]*/y, '`': /[^`\\$]*/y };

function skip(pattern: RegExp, text: string, offset: number): number | undefined {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

const scanWord: Scanner = (text, offset) => {
  const end = skip(asciiWord, text, offset);
  return end !== undefined && !(text.charCodeAt(end) > 127) ? end : skip(wordPattern, text, offset);
};

const scanComment: Scanner = (text, offset) => {
  if (text.startsWith('//', offset) || (offset === 0 && text.startsWith('#!'))) return skip(restOfLine, text, offset);
  if (!text.startsWith('/*', offset)) return undefined;
  const end = text.indexOf('*/', offset + 2);
  if (end < 0) throw context.source.syntaxError('This comment is never closed', offset, 'End it with */.');
  return end + 2;
};

const scanString: Scanner = (text, offset) => {
  const quote = text[offset] === '"' ? '"' : "'";
  for (let at = offset + 1; ; at += text.startsWith('\\\r\n', at) ? 3 : 2) {
    at = skip(plainText[quote], text, at) ?? text.length;
    if (text[at] === quote) return at + 1;
    if (text[at] !== '\\') {
      const hint = `End it with ${quote} on the same line. Inside it, write \\${quote} for a quote and \\n for a new line.`;
      throw context.source.syntaxError('This string is never closed', offset, hint);
    }
  }
};

const scanTemplate: Scanner = (text, offset, tokens) => {
  if (text[offset] === '}' && !context.catchUp(tokens).inTemplate) return undefined;
  for (let at = offset + 1; at < text.length; at += text[at] === '\\' ? 2 : 1) {
    at = skip(plainText['`'], text, at) ?? text.length;
    if (text[at] === '`') return at + 1;
    if (text.startsWith('${', at)) return at + 2;
  }
  throw context.source.syntaxError('This template string is never closed', offset, 'End it with a backtick.');
};

const scanRegExp: Scanner = (text, offset, tokens) => {
  if (!context.catchUp(tokens).allowsRegExp) return undefined;
  let inClass = false;
  let escaped = false;
  for (let at = offset + 1; at < text.length && !context.source.breaksLine(at, at + 1); at++) {
    const character = text[at];
    if (escaped) escaped = false;
    else if (character === '\\') escaped = true;
    else if (character === '[' || character === ']') inClass = character === '[';
    else if (character === '/' && !inClass) return skip(flags, text, at + 1);
  }
  const hint = 'End it with / on the same line. A path or an XPath goes in quotes.';
  throw context.source.syntaxError('This regular expression is never closed', offset, hint);
};

function templateType(image: string): TokenType {
  if (image.startsWith('`')) return image.endsWith('`') ? t.WholeTemplate : t.TemplateHead;
  return image.endsWith('`') ? t.TemplateTail : t.TemplateMiddle;
}

/** For each scanner, the type that the parser sees. */
const classifiers = new Map<TokenType, (image: string) => TokenType>();

function scanned(name: string, starts: string, scan: Scanner, classify?: (image: string) => TokenType): TokenType {
  const type = createToken({
    name,
    pattern: (text, offset, tokens): [string] | null => {
      // Chevrotain also tries each matcher on the other tokens' texts while it builds the lexer.
      if (context === idle) return null;
      if (tokens.length > maxTokens) throw tooLong(offset);
      if (classify) settle(tokens);
      const end = scan(text, offset, tokens);
      return end === undefined ? null : [text.slice(offset, end)];
    },
    start_chars_hint: starts.split(''),
    line_breaks: false,
    ...(classify ? {} : { group: Lexer.SKIPPED }),
  });
  if (classify) classifiers.set(type, classify);
  return type;
}

let settled = 0;

/** Gives the tokens read so far their final types, such as a keyword's. */
function settle(tokens: readonly IToken[]): void {
  for (let token = tokens[settled]; token; token = tokens[++settled]) {
    const type = classifiers.get(token.tokenType)?.(token.image);
    if (!type) continue;
    token.tokenType = type;
    token.tokenTypeIdx = type.tokenTypeIdx ?? 0;
  }
}

/** Chevrotain files characters above 255 in buckets of 255, so one of each bucket stands for them all. */
function beyondAscii(): string {
  const codes = [0xffff];
  for (let code = 128; code < 0xffff; code += code < 256 ? 1 : 128) codes.push(code);
  return String.fromCharCode(...codes);
}

const letters = 'abcdefghijklmnopqrstuvwxyz';
const wordStarts = `${letters}${letters.toUpperCase()}_$${beyondAscii()}`;

const lexer = new Lexer(
  [
    scanned('Space', ` \t\n\r\v\f${beyondAscii()}`, (text, offset) => skip(space, text, offset)),
    scanned('Comment', '/#', scanComment),
    scanned('Word', wordStarts, scanWord, (word) => t.keywords.get(word) ?? t.Identifier),
    scanned(
      'Number',
      '0123456789.',
      (text, offset) => skip(number, text, offset),
      () => t.NumberLiteral,
    ),
    scanned('String', `'"`, scanString, () => t.StringLiteral),
    scanned('Template', '`}', scanTemplate, templateType),
    scanned('RegExp', '/', scanRegExp, () => t.RegExpLiteral),
    // Matches nothing: it puts the token limit in the way of a flood of punctuation too.
    scanned('Limit', [...t.punctuators.keys()].join(''), () => undefined),
    // The first match wins, so `===` must be tried before `==`.
    ...[...t.punctuators].sort(([a], [b]) => b.length - a.length).map(([, type]) => type),
  ],
  { positionTracking: 'onlyOffset', ensureOptimizations: true, recoveryEnabled: false },
);

function tooLong(offset: number): ProgramError {
  const message = `Size limit exceeded: the program has more than ${maxTokens} tokens`;
  return context.source.error('LIMIT_EXCEEDED', message, offset, 'Send it as several messages of one session.');
}

function strayCharacter(source: Source, offset: number): ProgramError {
  const code = source.text.codePointAt(offset) ?? 0;
  const character = String.fromCodePoint(code);
  if (source.text.startsWith('\\u', offset)) {
    return source.unsupported('Escapes in names', offset, 'Write the character itself.');
  }
  const shown = /\p{C}/u.test(character) ? `U+${code.toString(16).toUpperCase().padStart(4, '0')}` : `'${character}'`;
  const hint = '‘’“”'.includes(character) ? `Use straight quotes: ' or ".` : 'Text and selectors go in quotes.';
  return source.syntaxError(`Unexpected character ${shown}`, offset, hint);
}

export function tokenize(source: Source): Tokens {
  context = new TokenContext(source);
  settled = 0;
  try {
    const { tokens, errors } = lexer.tokenize(source.text);
    if (errors[0]) throw strayCharacter(source, errors[0].offset);
    settle(tokens);
    return { source, list: tokens, brackets: context.catchUp(tokens).brackets };
  } finally {
    context = idle;
  }
}
