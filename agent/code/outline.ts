import { type Node, parse } from '../../grammar/index.ts';
import { traverse } from '../../grammar/syntax/walk.ts';

export interface Span {
  start: number;
  end: number;
}

/** A string or number written in the code. */
export interface Constant extends Span {
  value: string | number;
  /** The innermost call of a named function that it is in an argument of. `isWhole` when it is all of that argument. */
  within?: { call: string; argument: number; isWhole: boolean };
}

export interface Statement extends Span {
  type: Node['type'];
}

export interface Call extends Span {
  name: string;
  /** `value` is there for an argument that is a constant. */
  args: (Span & { value?: unknown })[];
}

/** What the agent needs to know about a piece of code, to validate it and to change it. */
export interface Outline {
  statements: Statement[];
  calls: Call[];
  constants: Constant[];
  /** The sources of its regular expressions. */
  patterns: string[];
  /** Every name that it uses or declares. */
  names: Set<string>;
  /** The plain names that it assigns to. */
  assigned: Set<string>;
}

export interface Edit extends Span {
  text: string;
}

interface Place {
  parent?: Node;
  within?: { call: string; argument: number };
}

/** Throws when the code does not parse. */
export function outline(code: string): Outline {
  const program = parse(code);
  const statements = program.body.filter(({ type }) => type !== 'EmptyStatement');
  const found: Outline = { statements, calls: [], constants: [], patterns: [], names: new Set(), assigned: new Set() };
  const own = functionsOf(program);
  traverse<Place>(program, {}, (node, { parent, within: outer }) => {
    const argument = parent?.type === 'CallExpression' ? (parent.arguments as Node[]).indexOf(node) : -1;
    const callee = argument >= 0 && parent ? calleeName(parent) : undefined;
    // What a function of the code's own does with its arguments is not known.
    const call = callee && !own.has(callee) ? callee : undefined;
    const within = call ? { call, argument } : outer;
    const { start, end } = node;
    const name = calleeName(node);
    if (name && node.type === 'CallExpression') found.calls.push({ name, start, end, args: node.arguments });
    if (node.type === 'Identifier') found.names.add(node.name);
    if (node.type === 'ThisExpression') found.names.add('this');
    if (node.type === 'AssignmentExpression' && node.left.type === 'Identifier') found.assigned.add(node.left.name);
    if (node.type === 'RegExpLiteral') found.patterns.push(node.pattern);
    // The name in `a.b` is a literal too, but has no quotes.
    if (
      node.type === 'Literal' &&
      (typeof node.value === 'number' || (typeof node.value === 'string' && `'"`.includes(code.charAt(start))))
    ) {
      found.constants.push({
        start,
        end,
        value: node.value,
        within: within && { ...within, isWhole: Boolean(call) },
      });
    }
    return { parent: node, within };
  });
  return found;
}

function functionsOf(program: Node): Set<string> {
  const names = new Set<string>();
  traverse(program, 0, (node) => {
    const declares =
      node.type === 'FunctionDeclaration' ||
      (node.type === 'VariableDeclarator' && node.init?.type.includes('Function'));
    if (declares && node.id?.type === 'Identifier') names.add(node.id.name);
    return 0;
  });
  return names;
}

function calleeName(node: Node): string | undefined {
  return node.type === 'CallExpression' && node.callee.type === 'Identifier' ? node.callee.name : undefined;
}

/** The edits must not overlap. */
export function edit(code: string, edits: Edit[]): string {
  const lastFirst = edits.toSorted((a, b) => b.start - a.start);
  return lastFirst.reduce((edited, { start, end, text }) => edited.slice(0, start) + text + edited.slice(end), code);
}

export function stringsOf(code: string): (Constant & { value: string })[] {
  return outline(code).constants.flatMap(({ value, ...rest }) =>
    typeof value === 'string' ? [{ ...rest, value }] : [],
  );
}

export function mapStrings(code: string, change: (value: string, constant: Constant) => string): string {
  const edits = stringsOf(code).flatMap((constant) => {
    const changed = change(constant.value, constant);
    return changed === constant.value
      ? []
      : [{ start: constant.start, end: constant.end, text: stringLiteral(changed) }];
  });
  return edit(code, edits);
}

const endInSemicolon = ['ExpressionStatement', 'VariableDeclaration', 'ReturnStatement', 'ThrowStatement'];

export function statementsOf(code: string): string[] {
  return outline(code).statements.map(({ start, end, type }) => {
    const statement = code.slice(start, end);
    const isClosed = statement.endsWith(';') || (statement.endsWith('}') && !endInSemicolon.includes(type));
    return isClosed ? statement : `${statement};`;
  });
}

/** Whether code declares a name that would outlive it. */
export function declares(code: string): boolean {
  return outline(code).statements.some(({ type }) => type.endsWith('Declaration'));
}

/** The first arguments of the calls of a function, where they are constants. */
export function firstArgumentsOf(code: string, name: string): string[] {
  return outline(code).calls.flatMap(({ name: called, args: [first] }) =>
    called === name && first?.value !== undefined ? String(first.value) : [],
  );
}

/** A call whose arguments are constants. */
export function callSource(name: string, ...args: (string | number | boolean)[]): string {
  return `${name}(${args.map((arg) => (typeof arg === 'string' ? stringLiteral(arg) : arg)).join(', ')});`;
}

/** Any JSON value, as an expression. */
export function dataSource(value: unknown): string {
  return value === undefined ? 'undefined' : `JSON.parse(${stringLiteral(JSON.stringify(value))})`;
}

/** In single quotes, since selectors are full of double ones. */
export function stringLiteral(value: string): string {
  const escaped = JSON.stringify(value)
    .slice(1, -1)
    .replace(/\\.|['\u2028\u2029]/g, (found) => {
      if (found === '\\"') return '"';
      return found === "'" ? "\\'" : found.length === 1 ? `\\u${found.charCodeAt(0).toString(16)}` : found;
    });
  return `'${escaped}'`;
}

/** One statement to a line, with template strings written as sums, so that all text is in plain literals. */
export function tidy(code: string): string {
  let template: Extract<Node, { type: 'TemplateLiteral' }> | undefined;
  traverse(parse(code), 0, (node) => {
    if (node.type === 'TemplateLiteral') template ??= node;
    return 0;
  });
  if (!template) return statementsOf(code).join('\n');
  const { start, end, quasis, expressions } = template;
  const parts = quasis.flatMap((text, index) => {
    const inner = expressions[index];
    return [
      ...(text || index === 0 ? [stringLiteral(text)] : []),
      ...(inner ? [`(${code.slice(inner.start, inner.end)})`] : []),
    ];
  });
  return tidy(edit(code, [{ start, end, text: parts.length > 1 ? `(${parts.join(' + ')})` : parts.join('') }]));
}
