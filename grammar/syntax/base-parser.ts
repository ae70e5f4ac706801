import { maxNesting } from '../limits.ts';
import type { ProgramError } from '../program-error.ts';
import { abbreviate } from '../text.ts';
import type { Span } from './ast.ts';
import {
  EmbeddedActionsParser,
  EOF,
  type IToken,
  type ParserMethod,
  type TokenType,
  tokenMatcher,
} from './chevrotain.ts';
import type { Tokens } from './lexer.ts';
import { Source } from './source.ts';
import * as t from './tokens.ts';

export type Rule<T, Args extends unknown[] = []> = ParserMethod<Args, T>;

const classes = ['Classes', 'Use functions and plain objects.'] as const;
const modules = [
  'Modules (import and export)',
  'Commands are global functions, so there is nothing to import.',
] as const;
const refusedWords = new Map<string, readonly [feature: string, hint: string]>([
  ['class', classes],
  ['extends', classes],
  ['super', classes],
  ['import', modules],
  ['export', modules],
  ['with', ["'with' statements", 'Name the object each time.']],
  ['enum', ['Enums', 'Use a plain object.']],
]);

const noTokens: Tokens = { source: new Source(''), list: [], brackets: new Map() };

function describe(token: IToken): string {
  if (token.tokenType === EOF) return 'the end of the program';
  if (token.tokenType === t.StringLiteral) return `the string ${abbreviate(token.image)}`;
  if (token.tokenType === t.NumberLiteral) return `the number ${abbreviate(token.image)}`;
  if (token.tokenType === t.Identifier) return `'${abbreviate(token.image)}'`;
  return token.tokenType.LABEL ?? token.image;
}

/**
 * What the rules share: looking ahead, positions, the nesting limit and errors in plain words.
 * Chevrotain runs each rule once on dummy tokens to record the grammar, so code that inspects what was parsed sits
 * inside `ACTION`.
 */
export abstract class BaseParser extends EmbeddedActionsParser {
  protected lexed = noTokens;
  #depth = 0;

  /** Looking for ambiguous rules would delay every start, so only a test asks for it. */
  constructor(validates: boolean) {
    super(t.vocabulary, {
      skipValidations: !validates,
      maxLookahead: 1,
      // A message is what was expected, which `failure` makes into a sentence.
      errorMessageProvider: {
        buildMismatchTokenMessage: ({ expected }) => expected.LABEL ?? 'a statement',
        buildNoViableAltMessage: ({ customUserDescription }) => customUserDescription ?? 'an expression',
        buildEarlyExitMessage: ({ customUserDescription }) => customUserDescription ?? 'an expression',
        buildNotAllInputParsedMessage: () => 'a statement',
      },
    });
  }

  protected get source(): Source {
    return this.lexed.source;
  }

  /** `RULE`, with the types taken from the field that holds it. */
  protected rule<T, Args extends unknown[]>(name: string, body: NoInfer<(...args: Args) => T>): Rule<T, Args> {
    return this.RULE<(...args: Args) => T>(name, body);
  }

  protected read<T>(tokens: Tokens, rule: () => T): T {
    this.lexed = tokens;
    this.input = tokens.list;
    this.#depth = 0;
    try {
      const result = rule();
      const [failure] = this.errors;
      if (failure) throw this.unexpected(failure.token, failure.message);
      return result;
    } catch (error) {
      // The nesting limit comes first, unless our caller had already used much of the stack.
      throw error instanceof RangeError ? this.source.tooDeep(0) : error;
    } finally {
      this.lexed = noTokens;
      this.input = [];
    }
  }

  protected unexpected(token: IToken, expected: string, hint?: string): ProgramError {
    const offset = token.tokenType === EOF ? this.source.text.trimEnd().length : token.startOffset;
    const refused = expected === t.Identifier.LABEL ? undefined : refusedWords.get(token.image);
    if (refused) return this.source.unsupported(refused[0], offset, refused[1]);
    const message = `Expected ${expected} but found ${describe(token)}`;
    return this.source.syntaxError(message, offset, hint ?? this.#hintFor(token, expected));
  }

  #hintFor(token: IToken, expected: string): string | undefined {
    const { list, brackets } = this.lexed;
    if (token.tokenType === EOF) {
      const opener = list.findLast(({ startOffset }) => {
        const bracket = brackets.get(startOffset);
        return bracket && bracket.closer === undefined;
      });
      if (!opener) return undefined;
      const { line, column } = this.source.position(opener.startOffset);
      return `The '${opener.image.slice(-1)}' at line ${line}, column ${column} is never closed.`;
    }
    if (token.tokenType === t.Hash) return 'Text and selectors go in quotes.';
    const before = list[list.indexOf(token) - 1];
    if (before?.tokenType === t.StringLiteral && t.endOf(before) === token.startOffset && /^\w/.test(token.image)) {
      return 'A quote inside a string needs a backslash before it, or the other kind of quotes around the string.';
    }
    if (expected === t.Identifier.LABEL && tokenMatcher(token, t.Name)) return `'${token.image}' is a reserved word.`;
    return undefined;
  }

  protected at(type: TokenType, ahead = 1): boolean {
    return tokenMatcher(this.LA(ahead), type);
  }

  /** For words such as `let` and `of`, which are keywords in some places only. */
  protected atWord(word: string, ahead = 1): boolean {
    return this.LA(ahead).image === word;
  }

  protected onNewLine(ahead = 1): boolean {
    return this.source.breaksLine(t.endOf(this.LA(ahead - 1)), this.LA(ahead).startOffset);
  }

  /** The text of the token after the partner of an opening bracket. */
  protected afterBrackets(ahead = 1): string | undefined {
    const closer = this.lexed.brackets.get(this.LA(ahead).startOffset)?.closer;
    return closer === undefined ? undefined : this.lexed.list[closer + 1]?.image;
  }

  /** Where the next node starts. */
  protected offset(): number {
    return this.RECORDING_PHASE ? 0 : this.LA(1).startOffset;
  }

  /** From `start` to the end of the last token consumed. */
  protected span(start: number): Span {
    return { start, end: this.RECORDING_PHASE ? 0 : t.endOf(this.LA(0)) };
  }

  protected nested<T>(parse: () => T): T {
    // A statement and its expression are two levels here, and none to their author.
    if (++this.#depth > maxNesting + 2) throw this.source.tooDeep(this.offset());
    const result = parse();
    this.#depth--;
    return result;
  }

  protected refuseIf(found: () => boolean, feature: string, hint: string): void {
    if (!this.RECORDING_PHASE && found()) throw this.source.unsupported(feature, this.offset(), hint);
  }

  /** Items up to and including `closer`, with commas between them and perhaps one after the last. */
  protected listUntil<T>(closer: TokenType, item: () => T): T[] {
    const items: T[] = [];
    this.many(90, () => {
      items.push(item());
      this.#separator(closer);
    });
    this.consume(90, closer);
    return items;
  }

  /** The same inside square brackets, where a comma alone leaves a hole. */
  protected elements<T>(item: () => T): (T | null)[] {
    const items: (T | null)[] = [];
    this.consume(91, t.LeftBracket);
    this.many(91, () => {
      this.or(91, [
        {
          ALT: () => {
            this.consume(91, t.Comma);
            items.push(null);
          },
        },
        {
          ALT: () => {
            items.push(item());
            this.#separator(t.RightBracket);
          },
        },
      ]);
    });
    this.consume(91, t.RightBracket);
    return items;
  }

  #separator(closer: TokenType): void {
    if (this.option(90, () => this.consume(90, t.Comma)) || this.at(closer)) return;
    throw this.unexpected(this.LA(1), `',' or ${closer.LABEL}`);
  }
}
