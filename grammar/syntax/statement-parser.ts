import type * as ast from './ast.ts';
import type { Rule } from './base-parser.ts';
import { EOF, type IOrAlt } from './chevrotain.ts';
import { ExpressionParser } from './expression-parser.ts';
import type { Tokens } from './lexer.ts';
import * as t from './tokens.ts';

type Branch = { start: number; test: ast.Expression; consequent: ast.Statement };

/** The rules for statements, which complete the grammar. */
export class StatementParser extends ExpressionParser {
  constructor({ validates = false } = {}) {
    super(validates);
    this.performSelfAnalysis();
  }

  parse(tokens: Tokens): ast.Program {
    return this.read(tokens, this.#program.bind(this));
  }

  readonly #program: Rule<ast.Program> = this.rule('program', () => {
    const body = this.SUBRULE(this.#statements);
    this.CONSUME(EOF);
    return { type: 'Program', body, start: 0, end: this.source.text.length };
  });

  readonly #statements: Rule<ast.Statement[]> = this.rule('statements', () => {
    const body: ast.Statement[] = [];
    this.MANY(() => body.push(this.SUBRULE(this.#statement)));
    return body;
  });

  readonly #kinds: IOrAlt<ast.Statement>[] = [
    { GATE: () => this.#atDeclaration(), ALT: () => this.SUBRULE(this.#variableStatement) },
    { GATE: () => this.atFunction(), ALT: () => this.SUBRULE(this.#functionDeclaration) },
    { GATE: () => this.at(t.Colon, 2), ALT: () => this.SUBRULE(this.#labeled) },
    { IGNORE_AMBIGUITIES: true, ALT: () => this.SUBRULE(this.block) },
    { ALT: () => this.SUBRULE(this.#expressionStatement) },
    { ALT: () => this.SUBRULE(this.#ifStatement) },
    { ALT: () => this.SUBRULE(this.#forStatement) },
    { ALT: () => this.SUBRULE(this.#whileStatement) },
    { ALT: () => this.SUBRULE(this.#doStatement) },
    { ALT: () => this.SUBRULE(this.#switchStatement) },
    { ALT: () => this.SUBRULE(this.#tryStatement) },
    { ALT: () => this.SUBRULE(this.#returnStatement) },
    { ALT: () => this.SUBRULE(this.#throwStatement) },
    { ALT: () => this.SUBRULE(this.#jump) },
    { ALT: () => this.SUBRULE(this.#empty) },
  ];

  readonly #statement: Rule<ast.Statement> = this.rule('statement', () =>
    this.nested(() => this.OR({ ERR_MSG: 'a statement', DEF: this.#kinds })),
  );

  /** The single statement of a branch, loop or label. */
  readonly #body: Rule<ast.Statement> = this.rule('body', () => {
    const body = this.SUBRULE(this.#statement);
    if (body.type === 'VariableDeclaration' && body.kind !== 'var') {
      throw this.source.syntaxError(`A '${body.kind}' declaration needs braces around it here`, body.start);
    }
    return body.type === 'FunctionDeclaration'
      ? { type: 'BlockStatement', body: [body], ...this.span(body.start) }
      : body;
  });

  protected readonly block: Rule<ast.BlockStatement> = this.rule('block', () => {
    const start = this.CONSUME(t.LeftBrace).startOffset;
    const body = this.SUBRULE(this.#statements);
    this.CONSUME(t.RightBrace);
    return { type: 'BlockStatement', body, ...this.span(start) };
  });

  readonly #empty: Rule<ast.Statement> = this.rule('empty', () => {
    const start = this.offset();
    this.OR([{ ALT: () => this.CONSUME(t.Semicolon) }, { ALT: () => this.CONSUME(t.Debugger) }]);
    return { type: 'EmptyStatement', ...this.span(start) };
  });

  readonly #expressionStatement: Rule<ast.Statement> = this.rule('expressionStatement', () => {
    const start = this.offset();
    const expression = this.SUBRULE(this.expression);
    this.#endStatement();
    return { type: 'ExpressionStatement', expression, ...this.span(start) };
  });

  readonly #variableStatement: Rule<ast.Statement> = this.rule('variableStatement', () => {
    const declaration = this.SUBRULE(this.#variables, { ARGS: [false] });
    this.#endStatement();
    return { ...declaration, ...this.span(declaration.start) };
  });

  readonly #variables: Rule<ast.VariableDeclaration, [boolean]> = this.rule('variables', (isEach: boolean) => {
    const { image, startOffset } = this.OR([
      { ALT: () => this.CONSUME(t.Var) },
      { ALT: () => this.CONSUME(t.Const) },
      { ALT: () => this.CONSUME(t.Identifier) },
    ]);
    const kind = image === 'var' || image === 'const' ? image : 'let';
    const declarations = [this.SUBRULE(this.#declarator, { ARGS: [kind, isEach] })];
    this.MANY({
      GATE: () => !isEach,
      DEF: () => {
        this.CONSUME(t.Comma);
        declarations.push(this.SUBRULE1(this.#declarator, { ARGS: [kind, false] }));
      },
    });
    return { type: 'VariableDeclaration', kind, declarations, ...this.span(startOffset) };
  });

  readonly #declarator: Rule<ast.VariableDeclarator, [string, boolean]> = this.rule(
    'declarator',
    (kind: string, isEach: boolean) => {
      const id = this.SUBRULE(this.target, { ARGS: ['declare'] });
      const init = this.OPTION({
        GATE: () => !isEach,
        DEF: () => {
          this.CONSUME(t.Equals);
          return this.SUBRULE(this.assignment);
        },
      });
      this.refuseIf(() => !init && this.at(t.Colon), 'Type annotations', 'Write plain JavaScript.');
      if (!init && !isEach && (kind === 'const' || id.type !== 'Identifier')) {
        throw this.unexpected(this.LA(1), "'=' and a value");
      }
      return { type: 'VariableDeclarator', id, init, ...this.span(id.start) };
    },
  );

  readonly #functionDeclaration: Rule<ast.Statement> = this.rule('functionDeclaration', () => {
    const { id, params, body, start, end } = this.SUBRULE(this.functionExpression);
    return this.ACTION(() => {
      if (id) return { type: 'FunctionDeclaration', id, params, body, start, end };
      const hint = 'Name it, or to call it at once write (function () { ... })().';
      throw this.source.syntaxError('A function that starts a statement needs a name', start, hint);
    });
  });

  readonly #labeled: Rule<ast.Statement> = this.rule('labeled', () => {
    const { name, start } = this.SUBRULE(this.identifier);
    this.CONSUME(t.Colon);
    return { type: 'LabeledStatement', label: name, body: this.SUBRULE(this.#body), ...this.span(start) };
  });

  /** A run of `else if` is read in a loop, so that its length does not count as nesting. */
  readonly #ifStatement: Rule<ast.Statement> = this.rule('ifStatement', () => {
    const first = this.SUBRULE(this.#branch);
    const others: Branch[] = [];
    this.MANY({
      GATE: () => this.at(t.If, 2),
      DEF: () => {
        this.CONSUME(t.Else);
        others.push(this.SUBRULE1(this.#branch));
      },
    });
    const last = this.OPTION(() => {
      this.CONSUME1(t.Else);
      return this.SUBRULE(this.#body);
    });
    const link = (alternate: ast.Statement | undefined, { start, test, consequent }: Branch): ast.Statement => ({
      type: 'IfStatement',
      test,
      consequent,
      alternate,
      ...this.span(start),
    });
    return link(others.reduceRight(link, last), first);
  });

  readonly #branch: Rule<Branch> = this.rule('branch', () => {
    const start = this.CONSUME(t.If).startOffset;
    return { start, test: this.SUBRULE(this.group), consequent: this.SUBRULE(this.#body) };
  });

  readonly #whileStatement: Rule<ast.Statement> = this.rule('whileStatement', () => {
    const start = this.CONSUME(t.While).startOffset;
    return {
      type: 'WhileStatement',
      test: this.SUBRULE(this.group),
      body: this.SUBRULE(this.#body),
      ...this.span(start),
    };
  });

  readonly #doStatement: Rule<ast.Statement> = this.rule('doStatement', () => {
    const start = this.CONSUME(t.Do).startOffset;
    const body = this.SUBRULE(this.#body);
    this.CONSUME(t.While);
    const test = this.SUBRULE(this.group);
    this.OPTION(() => this.CONSUME(t.Semicolon));
    return { type: 'DoWhileStatement', test, body, ...this.span(start) };
  });

  readonly #forStatement: Rule<ast.Statement> = this.rule('forStatement', () => {
    const start = this.CONSUME(t.For).startOffset;
    this.OPTION(() => this.CONSUME(t.Await));
    const head = this.lexed.brackets.get(this.CONSUME(t.LeftParen).startOffset);
    return this.OR([
      { GATE: () => head?.hasSemicolon === true, ALT: () => this.SUBRULE(this.#countingLoop, { ARGS: [start] }) },
      { ALT: () => this.SUBRULE(this.#eachLoop, { ARGS: [start] }) },
    ]);
  });

  readonly #countingLoop: Rule<ast.Statement, [number]> = this.rule('countingLoop', (start: number) => {
    const init = this.OPTION(() =>
      this.OR<ast.VariableDeclaration | ast.Expression>([
        { GATE: () => this.#atDeclaration(), ALT: () => this.SUBRULE(this.#variables, { ARGS: [false] }) },
        { ALT: () => this.SUBRULE(this.expression) },
      ]),
    );
    this.CONSUME(t.Semicolon);
    const test = this.OPTION1(() => this.SUBRULE1(this.expression));
    this.CONSUME1(t.Semicolon);
    const update = this.OPTION2(() => this.SUBRULE2(this.expression));
    this.CONSUME(t.RightParen);
    return { type: 'ForStatement', init, test, update, body: this.SUBRULE(this.#body), ...this.span(start) };
  });

  readonly #eachLoop: Rule<ast.Statement, [number]> = this.rule('eachLoop', (start: number) => {
    const left = this.OR<ast.VariableDeclaration | ast.Target>([
      { GATE: () => this.#atDeclaration(), ALT: () => this.SUBRULE(this.#variables, { ARGS: [true] }) },
      { ALT: () => this.SUBRULE(this.target, { ARGS: ['assign'] }) },
    ]);
    const word = this.OR1({
      ERR_MSG: "'of' or 'in', or a loop head with two semicolons,",
      DEF: [
        { ALT: () => this.CONSUME(t.In) },
        { GATE: () => this.atWord('of'), ALT: () => this.CONSUME(t.Identifier) },
      ],
    });
    const right = this.SUBRULE(this.expression);
    this.CONSUME(t.RightParen);
    const type = word.image === 'of' ? 'ForOfStatement' : 'ForInStatement';
    return { type, left, right, body: this.SUBRULE(this.#body), ...this.span(start) };
  });

  readonly #switchStatement: Rule<ast.Statement> = this.rule('switchStatement', () => {
    const start = this.CONSUME(t.Switch).startOffset;
    const discriminant = this.SUBRULE(this.group);
    const cases: ast.SwitchCase[] = [];
    this.CONSUME(t.LeftBrace);
    this.MANY(() => cases.push(this.SUBRULE(this.#switchCase)));
    this.CONSUME(t.RightBrace);
    return { type: 'SwitchStatement', discriminant, cases, ...this.span(start) };
  });

  readonly #switchCase: Rule<ast.SwitchCase> = this.rule('switchCase', () => {
    const start = this.offset();
    const test = this.OR<ast.Expression | undefined>([
      { ALT: () => this.CONSUME(t.Case) && this.SUBRULE(this.expression) },
      { ALT: () => void this.CONSUME(t.Default) },
    ]);
    this.CONSUME(t.Colon);
    return { type: 'SwitchCase', test, consequent: this.SUBRULE(this.#statements), ...this.span(start) };
  });

  readonly #tryStatement: Rule<ast.Statement> = this.rule('tryStatement', () => {
    const start = this.CONSUME(t.Try).startOffset;
    const block = this.SUBRULE(this.block);
    const handler = this.OPTION(() => this.SUBRULE(this.#catchClause));
    const finalizer = this.OPTION1(() => {
      this.CONSUME(t.Finally);
      return this.SUBRULE1(this.block);
    });
    if (!handler && !finalizer) throw this.unexpected(this.LA(1), "'catch' or 'finally'");
    return { type: 'TryStatement', block, handler, finalizer, ...this.span(start) };
  });

  readonly #catchClause: Rule<ast.CatchClause> = this.rule('catchClause', () => {
    const start = this.CONSUME(t.Catch).startOffset;
    const param = this.OPTION(() => {
      this.CONSUME(t.LeftParen);
      const target = this.SUBRULE(this.target, { ARGS: ['declare'] });
      this.CONSUME(t.RightParen);
      return target;
    });
    return { type: 'CatchClause', param, body: this.SUBRULE(this.block), ...this.span(start) };
  });

  readonly #returnStatement: Rule<ast.Statement> = this.rule('returnStatement', () => {
    const start = this.CONSUME(t.Return).startOffset;
    const argument = this.OPTION({ GATE: () => !this.onNewLine(), DEF: () => this.SUBRULE(this.expression) });
    this.#endStatement();
    return { type: 'ReturnStatement', argument, ...this.span(start) };
  });

  readonly #throwStatement: Rule<ast.Statement> = this.rule('throwStatement', () => {
    const start = this.CONSUME(t.Throw).startOffset;
    this.ACTION(() => {
      if (this.onNewLine()) throw this.source.syntaxError("What is thrown must start on the line of 'throw'", start);
    });
    const argument = this.SUBRULE(this.expression);
    this.#endStatement();
    return { type: 'ThrowStatement', argument, ...this.span(start) };
  });

  readonly #jump: Rule<ast.Statement> = this.rule('jump', () => {
    const word = this.OR([{ ALT: () => this.CONSUME(t.Break) }, { ALT: () => this.CONSUME(t.Continue) }]);
    const label = this.OPTION({ GATE: () => !this.onNewLine(), DEF: () => this.SUBRULE(this.identifier) });
    this.#endStatement();
    const type = word.tokenType === t.Break ? 'BreakStatement' : 'ContinueStatement';
    return { type, label: label?.name, ...this.span(word.startOffset) };
  });

  #atDeclaration(): boolean {
    if (!this.atWord('let')) return this.at(t.Var) || this.at(t.Const);
    // A keyword on the same line is a badly chosen name. On the next, it starts a statement of its own.
    const isBadName = this.at(t.Name, 2) && !this.at(t.BinaryOperator, 2) && !this.onNewLine(2);
    return isBadName || this.at(t.Identifier, 2) || this.at(t.LeftBracket, 2) || this.at(t.LeftBrace, 2);
  }

  /** A semicolon is implied before a new line, a `}` and the end, wherever the statement could not go on. */
  #endStatement(): void {
    if (this.option(92, () => this.consume(92, t.Semicolon))) return;
    if (this.at(t.RightBrace) || this.at(EOF) || this.onNewLine()) return;
    let hint: string | undefined;
    if (this.source.text.startsWith('://', this.offset())) hint = 'An address goes in quotes.';
    else if (this.at(t.Colon)) hint = 'An object that starts a statement needs brackets: ({ a: 1, b: 2 }).';
    throw this.unexpected(this.LA(1), "';' or a new line", hint);
  }
}
