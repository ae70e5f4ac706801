/** The syntax tree. Its names follow ESTree, without the parts of JavaScript that the language leaves out. */

/** `source.slice(start, end)` is the node's text. */
export interface Span {
  start: number;
  end: number;
}

type Shape<Type extends string, Fields = unknown> = Span & { type: Type } & Fields;

export type Identifier = Shape<'Identifier', { name: string }>;
export type Literal = Shape<'Literal', { value: string | number | boolean | null }>;
export type RegExpLiteral = Shape<'RegExpLiteral', { pattern: string; flags: string }>;
/** `quasis` holds the text around the expressions, with escapes resolved. */
export type TemplateLiteral = Shape<'TemplateLiteral', { quasis: string[]; expressions: Expression[] }>;
export type SpreadElement = Shape<'SpreadElement', { argument: Expression }>;
export type ArrayExpression = Shape<'ArrayExpression', { elements: (Expression | SpreadElement | null)[] }>;
/** A key that is not computed is a string `Literal`, however it was written. */
export type Property = Shape<'Property', { key: Expression; computed: boolean; value: Expression }>;
export type ObjectExpression = Shape<'ObjectExpression', { properties: (Property | SpreadElement)[] }>;
/** In `a.b` the property is the string `Literal` 'b'. */
export type MemberExpression = Shape<
  'MemberExpression',
  { object: Expression; property: Expression; computed: boolean; optional: boolean }
>;
export type Argument = Expression | SpreadElement;
export type CallExpression = Shape<'CallExpression', { callee: Expression; arguments: Argument[]; optional: boolean }>;
export type NewExpression = Shape<'NewExpression', { callee: Expression; arguments: Argument[] }>;
export type UnaryExpression = Shape<'UnaryExpression', { operator: string; argument: Expression }>;
export type UpdateExpression = Shape<'UpdateExpression', { operator: string; prefix: boolean; argument: Reference }>;
/** Also `&&`, `||` and `??`. */
export type BinaryExpression = Shape<'BinaryExpression', { operator: string; left: Expression; right: Expression }>;
export type AssignmentExpression = Shape<'AssignmentExpression', { operator: string; left: Target; right: Expression }>;
export type ConditionalExpression = Shape<
  'ConditionalExpression',
  { test: Expression; consequent: Expression; alternate: Expression }
>;
export type SequenceExpression = Shape<'SequenceExpression', { expressions: Expression[] }>;

export type FunctionExpression = Shape<
  'FunctionExpression',
  { id?: Identifier; params: Pattern[]; body: BlockStatement; method: boolean }
>;
export type ArrowFunctionExpression = Shape<
  'ArrowFunctionExpression',
  { params: Pattern[]; body: BlockStatement | Expression }
>;
export type FunctionDeclaration = Shape<
  'FunctionDeclaration',
  { id: Identifier; params: Pattern[]; body: BlockStatement }
>;
export type FunctionNode = FunctionExpression | ArrowFunctionExpression | FunctionDeclaration;

export type Expression =
  | Identifier
  | Literal
  | RegExpLiteral
  | TemplateLiteral
  | Shape<'ThisExpression'>
  | ArrayExpression
  | ObjectExpression
  | FunctionExpression
  | ArrowFunctionExpression
  | MemberExpression
  | CallExpression
  | NewExpression
  /** The extent of what a `?.` skips. */
  | Shape<'ChainExpression', { expression: Expression }>
  | Shape<'AwaitExpression', { argument: Expression }>
  | UnaryExpression
  | UpdateExpression
  | BinaryExpression
  | AssignmentExpression
  | ConditionalExpression
  | SequenceExpression;

export type Reference = Identifier | MemberExpression;
export type ArrayPattern = Shape<'ArrayPattern', { elements: (Pattern | null)[] }>;
export type PatternProperty = Shape<'PatternProperty', { key: Expression; value: Pattern }>;
export type ObjectPattern = Shape<'ObjectPattern', { properties: (PatternProperty | RestElement)[] }>;
export type RestElement = Shape<'RestElement', { argument: Target }>;
export type Target = Reference | ArrayPattern | ObjectPattern;
export type Pattern = Target | RestElement | Shape<'AssignmentPattern', { left: Target; right: Expression }>;

export type VariableDeclarator = Shape<'VariableDeclarator', { id: Target; init?: Expression }>;
export type VariableDeclaration = Shape<
  'VariableDeclaration',
  { kind: 'var' | 'let' | 'const'; declarations: VariableDeclarator[] }
>;
export type BlockStatement = Shape<'BlockStatement', { body: Statement[] }>;
export type IfStatement = Shape<'IfStatement', { test: Expression; consequent: Statement; alternate?: Statement }>;
export type WhileStatement = Shape<'WhileStatement' | 'DoWhileStatement', { test: Expression; body: Statement }>;
export type ForStatement = Shape<
  'ForStatement',
  { init?: VariableDeclaration | Expression; test?: Expression; update?: Expression; body: Statement }
>;
export type ForEachStatement = Shape<
  'ForInStatement' | 'ForOfStatement',
  { left: VariableDeclaration | Target; right: Expression; body: Statement }
>;
export type SwitchCase = Shape<'SwitchCase', { test?: Expression; consequent: Statement[] }>;
export type SwitchStatement = Shape<'SwitchStatement', { discriminant: Expression; cases: SwitchCase[] }>;
export type CatchClause = Shape<'CatchClause', { param?: Target; body: BlockStatement }>;
export type TryStatement = Shape<
  'TryStatement',
  { block: BlockStatement; handler?: CatchClause; finalizer?: BlockStatement }
>;
export type LabeledStatement = Shape<'LabeledStatement', { label: string; body: Statement }>;
export type JumpStatement = Shape<'BreakStatement' | 'ContinueStatement', { label?: string }>;

export type Statement =
  | Shape<'ExpressionStatement', { expression: Expression }>
  | Shape<'EmptyStatement'>
  | Shape<'ReturnStatement', { argument?: Expression }>
  | Shape<'ThrowStatement', { argument: Expression }>
  | VariableDeclaration
  | FunctionDeclaration
  | BlockStatement
  | IfStatement
  | WhileStatement
  | ForStatement
  | ForEachStatement
  | SwitchStatement
  | TryStatement
  | LabeledStatement
  | JumpStatement;

export type Program = Shape<'Program', { body: Statement[] }>;

export type Node =
  | Program
  | Statement
  | Expression
  | Pattern
  | SpreadElement
  | Property
  | PatternProperty
  | VariableDeclarator
  | SwitchCase
  | CatchClause;
