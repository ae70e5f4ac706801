import { maxTreeDepth } from '../limits.ts';
import type { ProgramError } from '../program-error.ts';
import { PatternError, readPattern } from '../regex/pattern.ts';
import type * as ast from '../syntax/ast.ts';
import type { Source } from '../syntax/source.ts';
import { isFunction, traverse } from '../syntax/walk.ts';
import { abbreviate } from '../text.ts';
import { namesIn, type Scopes, StaticScope } from './scopes.ts';

/** One mention of a variable. */
export interface Use {
  identifier: ast.Identifier;
  scope: StaticScope;
  call?: ast.CallExpression | ast.NewExpression;
}

interface Place {
  parent?: ast.Node;
  depth: number;
  scope: StaticScope;
  /** The parameters of the nearest function that has its own `arguments`. */
  argumentsOwner?: StaticScope;
  /** Each label in reach, and whether it names a loop. */
  labels: ReadonlyMap<string, boolean>;
  inLoop: boolean;
  inSwitch: boolean;
}

const loops = new Set(['WhileStatement', 'DoWhileStatement', 'ForStatement', 'ForInStatement', 'ForOfStatement']);
const promiseMethods = new Set<unknown>(['then', 'catch', 'finally']);
const noJumps = { labels: new Map<string, boolean>(), inLoop: false, inSwitch: false };

/** The interpreter follows a sum or a run of `else if` in a loop, so neither adds depth. */
function continuesRun(node: ast.Node, parent?: ast.Node): boolean {
  if (parent?.type === 'BinaryExpression') return node.type === parent.type && parent.left === node;
  return parent?.type === 'IfStatement' && node.type === parent.type && parent.alternate === node;
}

function labelsLoop({ body }: ast.LabeledStatement): boolean {
  return body.type === 'LabeledStatement' ? labelsLoop(body) : loops.has(body.type);
}

/** One pass over a program that finds its scopes, its uses of names, and the faults that the grammar lets through. */
export class Analysis {
  readonly scopes: Scopes = { byNode: new Map(), escaping: new Set(), continuations: new Set() };
  readonly uses: Use[] = [];
  /** Names that the program assigns or tests with `typeof`: either way, it knows that they may not be declared. */
  readonly expected = new Set<string>();
  /** Errors are costly to build, so each is built only when it is reported. */
  readonly faults: { offset: number; error: () => ProgramError }[] = [];
  readonly #blockFunctions: [ast.FunctionDeclaration, StaticScope][] = [];
  readonly #promiseCalls: [ast.MemberExpression, name: unknown][] = [];
  readonly #definedKeys = new Set<unknown>();
  readonly #source: Source;

  constructor(program: ast.Program, source: Source) {
    this.#source = source;
    const scope = this.#open(program, 'body');
    // The program and its statements do not count.
    traverse<Place>(program, { depth: -2, scope, ...noJumps }, (node, place) => this.#visit(node, place));

    for (const [node, block] of this.#blockFunctions) {
      if (!block.letsOut(node.id.name)) continue;
      block.body.declareVar(node.id.name);
      this.scopes.escaping.add(node);
    }
    for (const [node, name] of this.#promiseCalls)
      if (!this.#definedKeys.has(name)) this.scopes.continuations.add(node);
  }

  #visit(node: ast.Node, outer: Place): Place | undefined {
    if (node.type === 'Literal') return undefined;
    if (node.type === 'Identifier') return void this.#use(node, outer);
    const place = { ...outer, parent: node, depth: outer.depth + (continuesRun(node, outer.parent) ? 0 : 1) };
    if (place.depth > maxTreeDepth) throw this.#source.tooDeep(node.start);
    if (isFunction(node)) return this.#enterFunction(node, place);
    if (loops.has(node.type)) place.inLoop = true;

    switch (node.type) {
      case 'BlockStatement': {
        const isBody = outer.parent !== undefined && isFunction(outer.parent);
        place.scope = this.#open(node, isBody ? 'body' : 'block', outer.scope);
        break;
      }
      case 'ForInStatement':
      case 'ForOfStatement':
        if (node.left.type !== 'VariableDeclaration') this.#assign(node.left);
        place.scope = this.#open(node, 'block', outer.scope);
        break;
      case 'ForStatement':
        place.scope = this.#open(node, 'block', outer.scope);
        break;
      case 'SwitchStatement': {
        const second = node.cases.filter(({ test }) => !test)[1];
        if (second) this.#reject("A switch may have only one 'default'", second.start);
        place.scope = this.#open(node, 'block', outer.scope);
        place.inSwitch = true;
        break;
      }
      case 'CatchClause':
        place.scope = this.#open(node, 'catch', outer.scope);
        this.#declareParameters(node.param ? [node.param] : [], place.scope, false);
        break;
      case 'VariableDeclaration':
        this.#declareVariables(node, outer.scope);
        break;
      case 'LabeledStatement':
        if (outer.labels.has(node.label)) this.#reject(`The label '${node.label}' is already in use`, node.start);
        place.labels = new Map(outer.labels).set(node.label, labelsLoop(node));
        break;
      case 'BreakStatement':
      case 'ContinueStatement':
        this.#checkJump(node, outer);
        break;
      case 'AssignmentExpression':
        this.#assign(node.left);
        break;
      case 'RegExpLiteral':
        this.#checkPattern(node);
        break;
      case 'Property':
        if (node.key.type === 'Literal') this.#definedKeys.add(node.key.value);
        if (!node.computed) this.#checkKey(node.key);
        break;
      case 'MemberExpression':
        this.#checkMember(node, outer.parent);
    }
    return place;
  }

  #open(node: ast.Node, kind: StaticScope['kind'], parent?: StaticScope): StaticScope {
    const scope = new StaticScope(kind, parent);
    this.scopes.byNode.set(node, scope);
    return scope;
  }

  #use(identifier: ast.Identifier, { parent, scope, argumentsOwner }: Place): void {
    if (identifier.name === 'arguments' && argumentsOwner) argumentsOwner.usesArguments = true;
    else if (parent?.type === 'UnaryExpression' && parent.operator === 'typeof') this.expected.add(identifier.name);
    else if (parent?.type !== 'CallExpression' && parent?.type !== 'NewExpression')
      this.uses.push({ identifier, scope });
    else this.uses.push({ identifier, scope, call: parent.callee === identifier ? parent : undefined });
  }

  #assign(target: ast.Target): void {
    for (const { name } of namesIn(target)) this.expected.add(name);
    if (target.type !== 'MemberExpression' || target.property.type !== 'Literal') return;
    const { object, property } = target;
    this.#definedKeys.add(property.value);
    if (object.type === 'ThisExpression' || (object.type === 'Identifier' && object.name === 'globalThis')) {
      this.expected.add(String(property.value));
    }
  }

  #enterFunction(node: ast.FunctionNode, place: Place): Place {
    let outer = place.scope;
    if (node.type === 'FunctionDeclaration') this.#declareFunction(node, outer);
    if (node.type === 'FunctionExpression' && node.id) {
      outer = new StaticScope('block', outer);
      outer.names.set(node.id.name, { kind: 'const' });
    }
    const scope = this.#open(node, 'parameters', outer);
    const isArrow = node.type === 'ArrowFunctionExpression';
    this.#declareParameters(node.params, scope, !isArrow && node.params.every(({ type }) => type === 'Identifier'));
    return { ...place, ...noJumps, scope, argumentsOwner: isArrow ? place.argumentsOwner : scope };
  }

  #declareFunction(node: ast.FunctionDeclaration, scope: StaticScope): void {
    const { name } = node.id;
    const isInBlock = scope.kind !== 'body';
    if (isInBlock) this.#blockFunctions.push([node, scope]);
    const isFree = isInBlock
      ? scope.declareLexical(name, { kind: 'function', hoisted: node })
      : scope.declareVar(name, node);
    if (!isFree) this.#redeclared(node.id);
  }

  #declareParameters(patterns: ast.Pattern[], scope: StaticScope, mayRepeat: boolean): void {
    for (const identifier of patterns.flatMap(namesIn)) {
      if (scope.names.has(identifier.name) && !mayRepeat) this.#redeclared(identifier);
      scope.names.set(identifier.name, { kind: 'parameter' });
    }
  }

  #declareVariables({ kind, declarations }: ast.VariableDeclaration, scope: StaticScope): void {
    for (const identifier of declarations.flatMap(({ id }) => namesIn(id))) {
      const { name } = identifier;
      if (!(kind === 'var' ? scope.declareVar(name) : scope.declareLexical(name, { kind })))
        this.#redeclared(identifier);
    }
  }

  #checkJump({ type, label, start }: ast.JumpStatement, { labels, inLoop, inSwitch }: Place): void {
    const isBreak = type === 'BreakStatement';
    if (label === undefined) {
      if (inLoop || (isBreak && inSwitch)) return;
      const message = isBreak ? "'break' must be inside a loop or a switch" : "'continue' must be inside a loop";
      this.#reject(message, start, "To leave a callback or the program, use 'return'.");
    } else if (!labels.has(label))
      this.#reject(`There is no label '${abbreviate(label)}' around this statement`, start);
    else if (!isBreak && !labels.get(label))
      this.#reject(`The label '${abbreviate(label)}' does not name a loop`, start);
  }

  #checkPattern({ pattern, flags, start }: ast.RegExpLiteral): void {
    try {
      readPattern(pattern, flags);
    } catch (error) {
      if (!(error instanceof PatternError)) throw error;
      const { code, message, hint } = error;
      this.faults.push({
        offset: start,
        error: () => this.#source.error(code, `SyntaxError: ${message}`, start, hint),
      });
    }
  }

  #checkMember(node: ast.MemberExpression, parent?: ast.Node): void {
    const { object, property } = node;
    this.#checkKey(property);
    const isCalled = parent?.type === 'CallExpression' && parent.callee === node;
    if (
      isCalled &&
      object.type === 'CallExpression' &&
      property.type === 'Literal' &&
      promiseMethods.has(property.value)
    ) {
      this.#promiseCalls.push([node, property.value]);
    }
  }

  #checkKey(key: ast.Expression): void {
    if (key.type !== 'Literal' || key.value !== '__proto__') return;
    this.#refuse('Uses of __proto__', key.start, 'Use Object.create or Object.getPrototypeOf.');
  }

  #redeclared({ name, start }: ast.Identifier): void {
    const hint = 'Choose another name, or assign to it without declaring it again.';
    this.#reject(`'${abbreviate(name)}' has already been declared`, start, hint);
  }

  #reject(message: string, offset: number, hint?: string): void {
    this.faults.push({ offset, error: () => this.#source.syntaxError(message, offset, hint) });
  }

  #refuse(feature: string, offset: number, hint: string): void {
    this.faults.push({ offset, error: () => this.#source.unsupported(feature, offset, hint) });
  }
}
