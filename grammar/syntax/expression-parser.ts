import type * as ast from './ast.ts';
import type { Rule } from './base-parser.ts';
import { type IToken, tokenMatcher } from './chevrotain.ts';
import { PrimaryParser } from './primary-parser.ts';
import * as t from './tokens.ts';

const precedence = new Map(
  [
    '??',
    '||',
    '&&',
    '|',
    '^',
    '&',
    '== != === !==',
    '< > <= >= in instanceof',
    '<< >> >>>',
    '+ -',
    '* / %',
    '**',
  ].flatMap((operators, level) => operators.split(' ').map((operator) => [operator, level] as const)),
);

/** An operator and its left operand, which wait for their right one. */
interface Pending {
  start: number;
  left: ast.Expression;
  operator: IToken;
}

function bindsFirst(earlier: string, later: string): boolean {
  return later !== '**' && (precedence.get(earlier) ?? 0) >= (precedence.get(later) ?? 0);
}

/** The rules for operators, calls and property access. */
export abstract class ExpressionParser extends PrimaryParser {
  protected readonly expression: Rule<ast.Expression> = this.rule('expression', () => {
    const start = this.offset();
    const first = this.SUBRULE(this.assignment);
    const expressions = [first];
    this.MANY(() => {
      this.CONSUME(t.Comma);
      expressions.push(this.SUBRULE1(this.assignment));
    });
    return expressions.length === 1 ? first : { type: 'SequenceExpression', expressions, ...this.span(start) };
  });

  protected readonly assignment: Rule<ast.Expression> = this.rule('assignment', () =>
    this.nested(() =>
      this.OR<ast.Expression>([
        { GATE: () => this.atArrow(), ALT: () => this.SUBRULE(this.arrow) },
        { GATE: () => this.#atDestructuring(), ALT: () => this.SUBRULE(this.#destructuring) },
        { ALT: () => this.SUBRULE(this.#operation) },
      ]),
    ),
  );

  readonly #destructuring: Rule<ast.Expression> = this.rule('destructuring', () => {
    const start = this.offset();
    const left = this.SUBRULE(this.target, { ARGS: ['assign'] });
    this.CONSUME(t.Equals);
    const right = this.SUBRULE(this.assignment);
    return { type: 'AssignmentExpression', operator: '=', left, right, ...this.span(start) };
  });

  readonly #operation: Rule<ast.Expression> = this.rule('operation', () => {
    const start = this.offset();
    const head = this.SUBRULE(this.#binary);
    const conditional = this.OPTION((): ast.Expression => {
      this.CONSUME(t.Question);
      const consequent = this.SUBRULE(this.assignment);
      this.CONSUME(t.Colon);
      const alternate = this.SUBRULE1(this.assignment);
      return { type: 'ConditionalExpression', test: head, consequent, alternate, ...this.span(start) };
    });
    const assigned = this.OPTION1((): ast.Expression => {
      const left = this.toReference(conditional ?? head);
      const operator = this.CONSUME(t.AssignOperator).image;
      const right = this.SUBRULE2(this.assignment);
      return { type: 'AssignmentExpression', operator, left, right, ...this.span(start) };
    });
    return assigned ?? conditional ?? head;
  });

  /** One rule with a stack serves every level of precedence, so a long sum costs no recursion. */
  readonly #binary: Rule<ast.Expression> = this.rule('binary', () => {
    const pending: Pending[] = [];
    let start = this.offset();
    let operand = this.SUBRULE(this.#unary);
    const reduce = (next?: string): void => {
      for (let top = pending.at(-1); top && (!next || bindsFirst(top.operator.image, next)); top = pending.at(-1)) {
        operand = this.#combine(top, operand);
        start = top.start;
        pending.pop();
      }
    };
    this.MANY(() => {
      this.ACTION(() => reduce(this.LA(1).image));
      pending.push({ start, left: operand, operator: this.CONSUME(t.BinaryOperator) });
      start = this.offset();
      operand = this.SUBRULE1(this.#unary);
    });
    this.ACTION(reduce);
    return operand;
  });

  readonly #unary: Rule<ast.Expression> = this.rule('unary', () =>
    this.OR([{ ALT: () => this.SUBRULE(this.#postfix) }, { ALT: () => this.SUBRULE(this.#prefix) }]),
  );

  readonly #prefix: Rule<ast.Expression> = this.rule('prefix', () => {
    const token = this.CONSUME(t.PrefixOperator);
    const argument = this.nested(() => this.SUBRULE(this.#unary));
    const span = this.span(token.startOffset);
    const operator = token.image;
    if (token.tokenType === t.Await) return { type: 'AwaitExpression', argument, ...span };
    if (!tokenMatcher(token, t.UpdateOperator)) return { type: 'UnaryExpression', operator, argument, ...span };
    return { type: 'UpdateExpression', operator, prefix: true, argument: this.toReference(argument), ...span };
  });

  readonly #postfix: Rule<ast.Expression> = this.rule('postfix', () => {
    const start = this.offset();
    const operand = this.SUBRULE(this.chain);
    const token = this.OPTION({
      GATE: () => this.at(t.UpdateOperator) && !this.onNewLine(),
      DEF: () => this.CONSUME(t.UpdateOperator),
    });
    if (!token) return operand;
    const argument = this.toReference(operand);
    return { type: 'UpdateExpression', operator: token.image, prefix: false, argument, ...this.span(start) };
  });

  protected readonly chain: Rule<ast.Expression> = this.rule('chain', () => {
    const start = this.offset();
    let node = this.SUBRULE(this.primary);
    let skips = false;
    // A bare name continues the chain only after `?.`.
    this.MANY({
      GATE: () => !this.at(t.Name),
      DEF: () => {
        const optional = this.OPTION(() => this.CONSUME(t.QuestionDot)) !== undefined;
        skips ||= optional;
        node = this.OR<ast.Expression>({
          ERR_MSG: 'a property name',
          DEF: [
            {
              ALT: () => {
                const values = this.SUBRULE(this.#arguments);
                return { type: 'CallExpression', callee: node, arguments: values, optional, ...this.span(start) };
              },
            },
            { ALT: () => this.SUBRULE(this.#member, { ARGS: [node, start, optional] }) },
          ],
        });
      },
    });
    this.#refuseTag();
    return skips ? { type: 'ChainExpression', expression: node, ...this.span(start) } : node;
  });

  readonly #member: Rule<ast.Expression, [ast.Expression, number, boolean]> = this.rule(
    'member',
    (object: ast.Expression, start: number, optional: boolean) => {
      const computed = this.ACTION(() => this.at(t.LeftBracket));
      const property = this.OR<ast.Expression>({
        ERR_MSG: 'a property name',
        DEF: [
          {
            GATE: () => !optional,
            ALT: () => {
              this.CONSUME(t.Dot);
              return this.SUBRULE(this.propertyName);
            },
          },
          { GATE: () => optional, ALT: () => this.SUBRULE1(this.propertyName) },
          {
            ALT: () => {
              this.CONSUME(t.LeftBracket);
              const key = this.SUBRULE(this.expression);
              this.CONSUME(t.RightBracket);
              return key;
            },
          },
        ],
      });
      return { type: 'MemberExpression', object, property, computed, optional, ...this.span(start) };
    },
  );

  readonly #arguments: Rule<ast.Argument[]> = this.rule('arguments', () => {
    this.CONSUME(t.LeftParen);
    return this.listUntil(t.RightParen, () => this.SUBRULE(this.argument));
  });

  protected readonly construction: Rule<ast.Expression> = this.rule('construction', () => {
    const start = this.CONSUME(t.New).startOffset;
    this.refuseIf(() => this.at(t.Dot), 'Uses of new.target', "Test 'this instanceof' the function.");
    const calleeStart = this.offset();
    let callee = this.nested(() => this.SUBRULE(this.primary));
    this.MANY({
      GATE: () => !this.at(t.Name),
      DEF: () => {
        callee = this.SUBRULE(this.#member, { ARGS: [callee, calleeStart, false] });
      },
    });
    if (!this.RECORDING_PHASE && this.at(t.QuestionDot)) throw this.unexpected(this.LA(1), "'('");
    const values = this.OPTION(() => this.SUBRULE(this.#arguments)) ?? [];
    return { type: 'NewExpression', callee, arguments: values, ...this.span(start) };
  });

  #atDestructuring(): boolean {
    return (this.at(t.LeftBracket) || this.at(t.LeftBrace)) && this.afterBrackets() === '=';
  }

  #refuseTag(): void {
    const hint = 'Call the function with brackets, or end the statement before the template with a semicolon.';
    this.refuseIf(() => this.at(t.WholeTemplate) || this.at(t.TemplateHead), 'Tagged templates', hint);
  }

  #combine({ start, left, operator: token }: Pending, right: ast.Expression): ast.Expression {
    const operator = token.image;
    const isBare = (node: ast.Expression): boolean => !this.parenthesized.has(node);
    const isAndOr = (node: ast.Expression): boolean =>
      node.type === 'BinaryExpression' && (node.operator === '&&' || node.operator === '||') && isBare(node);
    if (operator === '??' && (isAndOr(left) || isAndOr(right))) {
      throw this.source.syntaxError("'??' cannot be mixed with '&&' or '||' without brackets", token.startOffset);
    }
    if (operator === '**' && (left.type === 'UnaryExpression' || left.type === 'AwaitExpression') && isBare(left)) {
      throw this.source.syntaxError("A unary operator before '**' needs brackets", left.start);
    }
    return { type: 'BinaryExpression', operator, left, right, ...this.span(start) };
  }
}
