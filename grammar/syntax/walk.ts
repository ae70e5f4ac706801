import type { FunctionNode, Node } from './ast.ts';

function parts(node: Node): readonly (Node | null | undefined)[] {
  switch (node.type) {
    case 'Identifier':
    case 'Literal':
    case 'RegExpLiteral':
    case 'ThisExpression':
    case 'EmptyStatement':
    case 'BreakStatement':
    case 'ContinueStatement':
      return [];
    case 'Program':
    case 'BlockStatement':
      return node.body;
    case 'ExpressionStatement':
    case 'ChainExpression':
      return [node.expression];
    case 'TemplateLiteral':
    case 'SequenceExpression':
      return node.expressions;
    case 'ArrayExpression':
    case 'ArrayPattern':
      return node.elements;
    case 'ObjectExpression':
    case 'ObjectPattern':
      return node.properties;
    case 'Property':
    case 'PatternProperty':
      return [node.key, node.value];
    case 'MemberExpression':
      return [node.object, node.property];
    case 'CallExpression':
    case 'NewExpression':
      return [node.callee, ...node.arguments];
    case 'SpreadElement':
    case 'RestElement':
    case 'AwaitExpression':
    case 'UnaryExpression':
    case 'UpdateExpression':
    case 'ReturnStatement':
    case 'ThrowStatement':
      return [node.argument];
    case 'BinaryExpression':
    case 'AssignmentExpression':
    case 'AssignmentPattern':
      return [node.left, node.right];
    case 'ConditionalExpression':
    case 'IfStatement':
      return [node.test, node.consequent, node.alternate];
    case 'FunctionExpression':
    case 'FunctionDeclaration':
      return [node.id, ...node.params, node.body];
    case 'ArrowFunctionExpression':
      return [...node.params, node.body];
    case 'VariableDeclaration':
      return node.declarations;
    case 'VariableDeclarator':
      return [node.id, node.init];
    case 'WhileStatement':
      return [node.test, node.body];
    case 'DoWhileStatement':
      return [node.body, node.test];
    case 'ForStatement':
      return [node.init, node.test, node.update, node.body];
    case 'ForInStatement':
    case 'ForOfStatement':
      return [node.left, node.right, node.body];
    case 'SwitchStatement':
      return [node.discriminant, ...node.cases];
    case 'SwitchCase':
      return [node.test, ...node.consequent];
    case 'TryStatement':
      return [node.block, node.handler, node.finalizer];
    case 'CatchClause':
      return [node.param, node.body];
    case 'LabeledStatement':
      return [node.body];
  }
}

/**
 * Visits a node and all within it, in the order of the source. What `visit` returns for a node is the state that its
 * children get, and `undefined` skips them. It does not recurse, since a long sum is a very deep tree.
 */
export function traverse<State>(
  root: Node,
  state: State,
  visit: (node: Node, state: State) => State | undefined,
): void {
  const pending: [Node, State][] = [[root, state]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const inner = visit(next[0], next[1]);
    if (inner === undefined) continue;
    const children = parts(next[0]);
    for (let index = children.length - 1; index >= 0; index--) {
      const child = children[index];
      if (child) pending.push([child, inner]);
    }
  }
}

/** A node and all within it, in the order of the source. */
export function descendants(root: Node): Node[] {
  const nodes: Node[] = [];
  traverse(root, 0, (node) => nodes.push(node));
  return nodes;
}

export function isFunction(node: Node): node is FunctionNode {
  const { type } = node;
  return type === 'FunctionDeclaration' || type === 'FunctionExpression' || type === 'ArrowFunctionExpression';
}
