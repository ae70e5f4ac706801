import { detach } from '../text.ts';
import type * as ast from './ast.ts';
import type { Rule } from './base-parser.ts';
import type { IOrAlt, IToken } from './chevrotain.ts';
import { FunctionParser } from './function-parser.ts';
import { readText } from './literals.ts';
import * as t from './tokens.ts';

/** The rules for expressions without an operator: names, literals and whatever stands in brackets. */
export abstract class PrimaryParser extends FunctionParser {
  protected abstract readonly expression: Rule<ast.Expression>;
  protected abstract readonly construction: Rule<ast.Expression>;

  /** Brackets leave no node, but `(a ?? b) || c` is legal only with them. */
  protected readonly parenthesized = new WeakSet<ast.Expression>();

  readonly #primaries: IOrAlt<ast.Expression>[] = [
    { GATE: () => this.atFunction(), ALT: () => this.SUBRULE(this.functionExpression) },
    { ALT: () => this.SUBRULE(this.identifier) },
    { ALT: () => this.SUBRULE(this.literal) },
    { ALT: () => this.SUBRULE(this.group) },
    { ALT: () => this.SUBRULE(this.#array) },
    { ALT: () => this.SUBRULE(this.#object) },
    { ALT: () => this.SUBRULE(this.#template) },
    { ALT: () => this.SUBRULE(this.#regExp) },
    { ALT: () => this.SUBRULE(this.construction) },
    { ALT: () => ({ type: 'ThisExpression', ...this.span(this.CONSUME(t.This).startOffset) }) },
  ];

  protected readonly primary: Rule<ast.Expression> = this.rule('primary', () => this.OR(this.#primaries));

  protected readonly group: Rule<ast.Expression> = this.rule('group', () => {
    this.CONSUME(t.LeftParen);
    const inner = this.SUBRULE(this.expression);
    this.CONSUME(t.RightParen);
    this.ACTION(() => this.parenthesized.add(inner));
    return inner;
  });

  protected readonly argument: Rule<ast.Argument> = this.rule('argument', () =>
    this.OR<ast.Argument>([{ ALT: () => this.SUBRULE(this.assignment) }, { ALT: () => this.SUBRULE(this.#spread) }]),
  );

  readonly #spread: Rule<ast.SpreadElement> = this.rule('spread', () => {
    const start = this.CONSUME(t.Ellipsis).startOffset;
    return { type: 'SpreadElement', argument: this.SUBRULE(this.assignment), ...this.span(start) };
  });

  readonly #array: Rule<ast.ArrayExpression> = this.rule('array', () => {
    const start = this.offset();
    const elements = this.elements(() => this.SUBRULE(this.argument));
    return { type: 'ArrayExpression', elements, ...this.span(start) };
  });

  readonly #object: Rule<ast.ObjectExpression> = this.rule('object', () => {
    const start = this.CONSUME(t.LeftBrace).startOffset;
    this.refuseGenerator();
    const properties = this.listUntil(t.RightBrace, () => {
      const property = this.OR<ast.Property | ast.SpreadElement>([
        { ALT: () => this.SUBRULE(this.#spread) },
        { GATE: () => this.shorthandKey([',', '}']) !== undefined, ALT: () => this.SUBRULE(this.#shorthand) },
        { ALT: () => this.SUBRULE(this.#property) },
      ]);
      this.refuseIf(() => this.at(t.Comma) && this.at(t.Star, 2), 'Generators', 'Build an array and return it.');
      return property;
    });
    return { type: 'ObjectExpression', properties, ...this.span(start) };
  });

  readonly #shorthand: Rule<ast.Property> = this.rule('shorthand', () => {
    const value = this.SUBRULE(this.identifier);
    const span = this.span(value.start);
    return { type: 'Property', key: { type: 'Literal', value: value.name, ...span }, computed: false, value, ...span };
  });

  readonly #property: Rule<ast.Property> = this.rule('property', () => {
    const start = this.offset();
    const isModifier = (word: string): boolean => this.atWord(word) && !this.at(t.Colon, 2) && !this.at(t.LeftParen, 2);
    this.refuseIf(() => isModifier('get') || isModifier('set'), 'Getters and setters', 'Use a method.');
    const isAsync = this.OPTION({ GATE: () => isModifier('async'), DEF: () => this.CONSUME(t.Identifier) });
    this.refuseGenerator();
    const { key, computed } = this.SUBRULE(this.key);
    const value = this.OR<ast.Expression>({
      ERR_MSG: "':'",
      DEF: [
        {
          GATE: () => !isAsync,
          ALT: () => {
            this.CONSUME(t.Colon);
            return this.SUBRULE(this.assignment);
          },
        },
        {
          ALT: () => {
            const params = this.SUBRULE(this.parameters);
            const body = this.SUBRULE(this.block);
            return { type: 'FunctionExpression', params, body, method: true, ...this.span(start) };
          },
        },
      ],
    });
    return { type: 'Property', key, computed, value, ...this.span(start) };
  });

  readonly #template: Rule<ast.TemplateLiteral> = this.rule('template', () => {
    const start = this.offset();
    const pieces: IToken[] = [];
    const expressions: ast.Expression[] = [];
    this.OR([
      { ALT: () => pieces.push(this.CONSUME(t.WholeTemplate)) },
      {
        ALT: () => {
          pieces.push(this.CONSUME(t.TemplateHead));
          expressions.push(this.SUBRULE(this.expression));
          this.MANY(() => {
            pieces.push(this.CONSUME(t.TemplateMiddle));
            expressions.push(this.SUBRULE1(this.expression));
          });
          return pieces.push(this.CONSUME(t.TemplateTail));
        },
      },
    ]);
    const quasis = this.ACTION(() => pieces.map((piece) => readText(piece, this.source)));
    return { type: 'TemplateLiteral', quasis, expressions, ...this.span(start) };
  });

  readonly #regExp: Rule<ast.RegExpLiteral> = this.rule('regExp', () => {
    const { image, startOffset } = this.CONSUME(t.RegExpLiteral);
    const slash = image.lastIndexOf('/');
    const pattern = detach(image.slice(1, slash));
    return { type: 'RegExpLiteral', pattern, flags: image.slice(slash + 1), ...this.span(startOffset) };
  });
}
