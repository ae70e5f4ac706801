import { type IToken, type TokenType, tokenMatcher } from './chevrotain.ts';
import type { Source } from './source.ts';
import * as t from './tokens.ts';

/** What stands between an opening bracket and its partner. */
export interface Bracket {
  kind: 'block' | 'control' | 'template' | 'other';
  /** Whether the closing bracket completes a value, so that a `/` after it divides. */
  endsValue: boolean;
  /** How many `?` still wait for their `:`. */
  questions: number;
  /** The next function body in here belongs to a function expression. */
  awaitsFunctionBody: boolean;
  hasSemicolon: boolean;
  /** The index of the closing token. */
  closer?: number;
}

const values = new Set([t.Identifier, t.NumberLiteral, t.StringLiteral, t.RegExpLiteral, t.WholeTemplate, t.This]);
const beforeStatement = new Set([t.Else, t.Do, t.Try, t.Catch, t.Finally, t.Semicolon]);
const beforeCondition = new Set([t.If, t.While, t.For]);
const endedByLine = new Set([t.Return, t.Break, t.Continue]);
const beforeBareName = new Set(['break', 'continue', 'var', 'let']);

function bracket(kind: Bracket['kind'], endsValue: boolean): Bracket {
  return { kind, endsValue, questions: 0, awaitsFunctionBody: false, hasSemicolon: false };
}

/**
 * Follows the tokens as they are read. It tells the lexer what `/` and `}` mean at this point, and lets the parser
 * look past a pair of brackets in constant time, which spares it all backtracking.
 */
export class TokenContext {
  /** By the offset of the opening token. */
  readonly brackets = new Map<number, Bracket>();
  readonly #outer: Bracket[] = [];
  #current = bracket('block', false);
  #seen = 0;
  #previous?: IToken;
  /** Of the previous token, with a keyword after a dot taken as the plain name that it is. */
  #previousType?: TokenType;
  #previousBeganStatement = false;
  #afterValue = false;
  #atStatement = true;

  constructor(readonly source: Source) {}

  get allowsRegExp(): boolean {
    return !this.#afterValue;
  }

  get inTemplate(): boolean {
    return this.#current.kind === 'template';
  }

  catchUp(tokens: readonly IToken[]): this {
    for (let token = tokens[this.#seen]; token; token = tokens[++this.#seen]) this.#advance(token);
    return this;
  }

  #advance(token: IToken): void {
    const current = this.#current;
    const previousType = this.#previousType;
    const afterValue = this.#afterValue;
    const isProperty = (previousType === t.Dot || previousType === t.QuestionDot) && tokenMatcher(token, t.Name);
    const type = isProperty ? t.Identifier : token.tokenType;
    const beginsStatement = this.#beginsStatement(token);
    this.#afterValue = values.has(type) || tokenMatcher(token, t.Constant);
    this.#atStatement = beforeStatement.has(type);

    switch (type) {
      case t.LeftParen:
        if (previousType && beforeCondition.has(previousType)) this.#open(token, 'control', false);
        else this.#open(token, 'other', true);
        break;
      case t.LeftBracket:
        this.#open(token, 'other', true);
        break;
      case t.LeftBrace:
        this.#openBrace(token, beginsStatement);
        break;
      case t.TemplateHead:
        this.#open(token, 'template', true);
        break;
      case t.RightParen:
      case t.RightBracket:
      case t.RightBrace:
      case t.TemplateTail:
        current.closer = this.#seen;
        this.#afterValue = current.endsValue;
        this.#atStatement = !current.endsValue;
        this.#current = this.#outer.pop() ?? current;
        break;
      case t.FunctionKeyword:
        current.awaitsFunctionBody = !beginsStatement;
        break;
      case t.Question:
        current.questions++;
        break;
      case t.Colon:
        if (current.questions > 0) current.questions--;
        else this.#atStatement = true;
        break;
      case t.Semicolon:
        current.hasSemicolon = true;
        break;
      case t.Identifier:
        if (token.image === 'of' && afterValue && current.kind === 'control') this.#afterValue = false;
        else if (this.#isBareName(token)) [this.#afterValue, this.#atStatement] = [false, true];
        break;
      default:
        if (tokenMatcher(token, t.UpdateOperator)) this.#afterValue = afterValue && !this.#onNewLine(token);
    }
    this.#previous = token;
    this.#previousBeganStatement = beginsStatement;
    if (type !== t.Await || previousType !== t.For) this.#previousType = type;
  }

  #beginsStatement(token: IToken): boolean {
    if (this.#current.kind !== 'block') return false;
    if (this.#previous?.image === 'async' && !this.#onNewLine(token)) return this.#previousBeganStatement;
    if (this.#previousType && endedByLine.has(this.#previousType)) return this.#onNewLine(token);
    // Two values in a row are legal only with a semicolon implied between them.
    return this.#atStatement || this.#afterValue;
  }

  /** A label or a declared variable, which no operator can follow. */
  #isBareName(token: IToken): boolean {
    return this.#previousBeganStatement && beforeBareName.has(this.#previous?.image ?? '') && !this.#onNewLine(token);
  }

  #openBrace(token: IToken, beginsStatement: boolean): void {
    const isBlock = beginsStatement || this.#previousType === t.RightParen || this.#previousType === t.Arrow;
    const endsValue = !isBlock || this.#current.awaitsFunctionBody;
    this.#current.awaitsFunctionBody = false;
    this.#open(token, isBlock ? 'block' : 'other', endsValue);
    this.#atStatement = isBlock;
  }

  #open(token: IToken, kind: Bracket['kind'], endsValue: boolean): void {
    this.#outer.push(this.#current);
    this.#current = bracket(kind, endsValue);
    this.brackets.set(token.startOffset, this.#current);
  }

  #onNewLine(token: IToken): boolean {
    return this.#previous !== undefined && this.source.breaksLine(t.endOf(this.#previous), token.startOffset);
  }
}
