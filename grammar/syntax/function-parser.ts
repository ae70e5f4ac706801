import { detach } from '../text.ts';
import type * as ast from './ast.ts';
import { BaseParser, type Rule } from './base-parser.ts';
import { readNumber, readText } from './literals.ts';
import * as t from './tokens.ts';

/** A pattern either declares names, or assigns to variables and properties that exist. */
type Mode = 'declare' | 'assign';
type Key = { key: ast.Expression; computed: boolean };

const afterPattern = new Set<string | undefined>(['=', ',', ']', '}', 'of', 'in']);

/** The rules for functions and for the patterns that their parameters share with destructuring. */
export abstract class FunctionParser extends BaseParser {
  protected abstract readonly assignment: Rule<ast.Expression>;
  protected abstract readonly chain: Rule<ast.Expression>;
  protected abstract readonly block: Rule<ast.BlockStatement>;

  protected readonly identifier: Rule<ast.Identifier> = this.rule('identifier', () => {
    const token = this.CONSUME(t.Identifier);
    return { type: 'Identifier', name: detach(token.image), ...this.span(token.startOffset) };
  });

  protected readonly propertyName: Rule<ast.Literal> = this.rule('propertyName', () => {
    const token = this.CONSUME(t.Name);
    return { type: 'Literal', value: detach(token.image), ...this.span(token.startOffset) };
  });

  protected readonly literal: Rule<ast.Literal> = this.rule('literal', () => {
    const token = this.OR([
      { ALT: () => this.CONSUME(t.StringLiteral) },
      { ALT: () => this.CONSUME(t.NumberLiteral) },
      { ALT: () => this.CONSUME(t.Constant) },
    ]);
    const value = this.ACTION(() => {
      if (token.tokenType === t.StringLiteral) return readText(token, this.source);
      if (token.tokenType === t.NumberLiteral) return readNumber(token, this.source);
      return token.image === 'null' ? null : token.image === 'true';
    });
    return { type: 'Literal', value, ...this.span(token.startOffset) };
  });

  protected readonly key: Rule<Key> = this.rule('key', () =>
    this.OR<Key>({
      ERR_MSG: 'a property name',
      DEF: [
        { IGNORE_AMBIGUITIES: true, ALT: () => ({ key: this.SUBRULE(this.propertyName), computed: false }) },
        {
          ALT: () => {
            const literal = this.SUBRULE(this.literal);
            return { key: { ...literal, value: String(literal.value) }, computed: false };
          },
        },
        {
          ALT: () => {
            this.CONSUME(t.LeftBracket);
            const key = this.SUBRULE(this.assignment);
            this.CONSUME(t.RightBracket);
            return { key, computed: true };
          },
        },
      ],
    }),
  );

  protected readonly functionExpression: Rule<ast.FunctionExpression> = this.rule('functionExpression', () => {
    const start = this.offset();
    this.OPTION(() => this.CONSUME(t.Identifier));
    this.CONSUME(t.FunctionKeyword);
    this.refuseGenerator();
    const id = this.OPTION1(() => this.SUBRULE(this.identifier));
    const params = this.SUBRULE(this.parameters);
    const body = this.SUBRULE(this.block);
    return { type: 'FunctionExpression', id, params, body, method: false, ...this.span(start) };
  });

  protected readonly arrow: Rule<ast.ArrowFunctionExpression> = this.rule('arrow', () => {
    const start = this.offset();
    this.OPTION({ GATE: () => !this.at(t.Arrow, 2), DEF: () => this.CONSUME(t.Identifier) });
    const params = this.OR<ast.Pattern[]>([
      { ALT: () => [this.SUBRULE(this.identifier)] },
      { ALT: () => this.SUBRULE(this.parameters) },
    ]);
    this.ACTION(() => {
      if (this.onNewLine()) throw this.source.syntaxError("'=>' must be on the line of its parameters", this.offset());
    });
    this.CONSUME(t.Arrow);
    const body = this.OR1<ast.BlockStatement | ast.Expression>([
      { IGNORE_AMBIGUITIES: true, ALT: () => this.SUBRULE(this.block) },
      { ALT: () => this.SUBRULE(this.assignment) },
    ]);
    return { type: 'ArrowFunctionExpression', params, body, ...this.span(start) };
  });

  protected readonly parameters: Rule<ast.Pattern[]> = this.rule('parameters', () => {
    this.CONSUME(t.LeftParen);
    return this.listUntil(t.RightParen, () => this.SUBRULE(this.#pattern, { ARGS: ['declare'] }));
  });

  protected readonly target: Rule<ast.Target, [Mode]> = this.rule('target', (mode: Mode) => {
    // `[a][0] = 1` assigns to a property, so a bracket alone does not make a pattern.
    const isPattern = (): boolean => mode === 'declare' || afterPattern.has(this.afterBrackets());
    return this.OR<ast.Target>({
      ERR_MSG: t.Identifier.LABEL,
      DEF: [
        { GATE: isPattern, ALT: () => this.nested(() => this.SUBRULE(this.#arrayPattern, { ARGS: [mode] })) },
        { GATE: isPattern, ALT: () => this.nested(() => this.SUBRULE(this.#objectPattern, { ARGS: [mode] })) },
        { GATE: () => mode === 'declare', ALT: () => this.SUBRULE(this.identifier) },
        { GATE: () => mode === 'assign', ALT: () => this.toReference(this.SUBRULE(this.chain)) },
      ],
    });
  });

  readonly #pattern: Rule<ast.Pattern, [Mode]> = this.rule('pattern', (mode: Mode) =>
    this.OR<ast.Pattern>({
      ERR_MSG: t.Identifier.LABEL,
      DEF: [
        { ALT: () => this.SUBRULE(this.#rest, { ARGS: [mode] }) },
        { ALT: () => this.SUBRULE(this.#defaulted, { ARGS: [mode] }) },
      ],
    }),
  );

  readonly #defaulted: Rule<ast.Pattern, [Mode]> = this.rule('defaulted', (mode: Mode) => {
    const start = this.offset();
    const left = this.SUBRULE(this.target, { ARGS: [mode] });
    const right = this.OPTION(() => {
      this.CONSUME(t.Equals);
      return this.SUBRULE(this.assignment);
    });
    return right ? { type: 'AssignmentPattern', left, right, ...this.span(start) } : left;
  });

  readonly #rest: Rule<ast.RestElement, [Mode]> = this.rule('rest', (mode: Mode) => {
    const start = this.CONSUME(t.Ellipsis).startOffset;
    const argument = this.SUBRULE(this.target, { ARGS: [mode] });
    this.ACTION(() => {
      if (this.at(t.Comma)) throw this.source.syntaxError("Nothing may follow a '...' element", start);
    });
    return { type: 'RestElement', argument, ...this.span(start) };
  });

  readonly #arrayPattern: Rule<ast.ArrayPattern, [Mode]> = this.rule('arrayPattern', (mode: Mode) => {
    const start = this.offset();
    const elements = this.elements(() => this.SUBRULE(this.#pattern, { ARGS: [mode] }));
    return { type: 'ArrayPattern', elements, ...this.span(start) };
  });

  readonly #objectPattern: Rule<ast.ObjectPattern, [Mode]> = this.rule('objectPattern', (mode: Mode) => {
    const start = this.CONSUME(t.LeftBrace).startOffset;
    const properties = this.listUntil(t.RightBrace, () =>
      this.OR<ast.PatternProperty | ast.RestElement>([
        { ALT: () => this.SUBRULE(this.#rest, { ARGS: [mode] }) },
        { ALT: () => this.SUBRULE(this.#patternProperty, { ARGS: [mode] }) },
      ]),
    );
    return { type: 'ObjectPattern', properties, ...this.span(start) };
  });

  readonly #patternProperty: Rule<ast.PatternProperty, [Mode]> = this.rule('patternProperty', (mode: Mode) => {
    const start = this.offset();
    const shorthand = this.ACTION(() => this.shorthandKey(['=', ',', '}']));
    const key = this.OPTION({
      GATE: () => !shorthand,
      DEF: () => {
        const written = this.SUBRULE(this.key);
        this.CONSUME(t.Colon);
        return written.key;
      },
    });
    const value = this.SUBRULE(this.#defaulted, { ARGS: [mode] });
    return { type: 'PatternProperty', key: key ?? shorthand ?? this.#missingKey(), value, ...this.span(start) };
  });

  #missingKey(): never {
    throw this.unexpected(this.LA(0), 'a property name');
  }

  /** The key that the next token implies, as in `{ a }`, if one of `followers` comes after it. */
  protected shorthandKey(followers: readonly string[]): ast.Literal | undefined {
    if (!this.at(t.Identifier) || !followers.includes(this.LA(2).image)) return undefined;
    const token = this.LA(1);
    return { type: 'Literal', value: detach(token.image), start: token.startOffset, end: t.endOf(token) };
  }

  protected toReference(node: ast.Expression): ast.Reference {
    return this.ACTION(() => {
      if (node.type === 'Identifier' || node.type === 'MemberExpression') return node;
      const message = 'Only a variable or a property can be assigned to';
      throw this.source.syntaxError(message, node.start, 'To compare two values, write ===.');
    });
  }

  protected atFunction(): boolean {
    return this.at(t.FunctionKeyword) || (this.atWord('async') && this.at(t.FunctionKeyword, 2) && !this.onNewLine(2));
  }

  protected atArrow(ahead = 1): boolean {
    if (this.at(t.LeftParen, ahead)) return this.afterBrackets(ahead) === '=>';
    if (!this.at(t.Identifier, ahead)) return false;
    return (
      this.at(t.Arrow, ahead + 1) || (ahead === 1 && this.atWord('async') && !this.onNewLine(2) && this.atArrow(2))
    );
  }

  protected refuseGenerator(): void {
    this.refuseIf(() => this.at(t.Star), 'Generators', 'Build an array and return it.');
  }
}
