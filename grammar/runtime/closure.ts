import type { FunctionNode, Pattern } from '../syntax/ast.ts';
import { detach } from '../text.ts';
import { toObject } from './convert.ts';
import { evaluate } from './expressions.ts';
import type { Reach } from './heap.ts';
import { bindElement } from './patterns.ts';
import type { Run, Task } from './run.ts';
import { type Binding, Scope } from './scope.ts';
import { executeAll } from './statements.ts';
import { FunctionValue, type Key, ObjectValue, prototypes, type Value } from './values.ts';
import { declare, hoist, initialize } from './variables.ts';

/** A parameter of a function that uses `arguments`: a change to either shows in the other. */
class ArgumentBinding implements Binding {
  kind = 'var' as const;
  ready = true;
  readonly #items: Value[];
  readonly #index: number;

  constructor(items: Value[], index: number) {
    this.#items = items;
    this.#index = index;
  }

  get value(): Value {
    return this.#items[this.#index];
  }

  set value(value: Value) {
    this.#items[this.#index] = value;
  }
}

function arityOf(params: readonly Pattern[]): number {
  const firstOptional = params.findIndex(({ type }) => type === 'AssignmentPattern' || type === 'RestElement');
  return firstOptional < 0 ? params.length : firstOptional;
}

/** A function that the program wrote. */
export class Closure extends FunctionValue {
  #lacksPrototype: boolean;
  readonly #node: FunctionNode;
  readonly #scope: Scope;

  private constructor(node: FunctionNode, scope: Scope, name: string) {
    super(name, arityOf(node.params));
    this.#node = node;
    this.#scope = scope;
    this.#lacksPrototype = this.#isConstructor;
  }

  /** `name` is for a function that has none of its own. */
  static create(run: Run, node: FunctionNode, outer: Scope, name = ''): Closure {
    const ownName = node.type === 'ArrowFunctionExpression' ? undefined : node.id?.name;
    const seesOwnName = node.type === 'FunctionExpression' && ownName !== undefined;
    const scope = seesOwnName ? run.adopt(new Scope(outer, outer.frame)) : outer;
    const closure = run.adopt(new Closure(node, scope, ownName ?? name), name.length);
    if (seesOwnName) declare(run, scope, ownName, { value: closure, kind: 'own name', ready: true });
    return closure;
  }

  get #isConstructor(): boolean {
    const node = this.#node;
    return node.type === 'FunctionDeclaration' || (node.type === 'FunctionExpression' && !node.method);
  }

  *invoke(run: Run, self: Value, args: Value[]): Task<Value> {
    const node = this.#node;
    const { script } = this.#scope.frame;
    const { byNode } = script.checked.scopes;
    const parameters = byNode.get(node);
    const receiver =
      node.type === 'ArrowFunctionExpression' ? this.#scope.frame.self : toObject(run, self ?? run.realm.globalObject);
    const isSimple = node.params.every(({ type }) => type === 'Identifier');
    const list = parameters?.usesArguments ? run.array(args.slice(), prototypes.object) : undefined;
    let scope = run.adopt(
      new Scope(this.#scope, { script, self: receiver, arguments: list, isTopLevel: false }, isSimple),
    );
    run.hold(this);

    if (list) declare(run, scope, 'arguments', { value: list, kind: 'var', ready: true });
    run.spend(node.params.length + 4);
    if (isSimple) {
      node.params.forEach((param, index) => {
        if (param.type !== 'Identifier') return;
        const binding: Binding =
          list && index < args.length
            ? new ArgumentBinding(list.items, index)
            : { value: args[index], kind: 'var', ready: true };
        declare(run, scope, param.name, binding);
      });
    } else {
      for (const name of parameters?.names.keys() ?? [])
        declare(run, scope, name, { value: undefined, kind: 'var', ready: false });
      const cursor = args.values();
      for (const param of node.params) yield* bindElement(run, scope, param, cursor, initialize);
      scope = this.#separateBody(run, scope);
    }

    if (node.body.type !== 'BlockStatement') return yield* evaluate(run, scope, node.body);
    const names = byNode.get(node.body);
    if (names) hoist(run, names, scope);
    const jump = yield* executeAll(run, scope, node.body.body);
    return jump?.value;
  }

  /** Default values must not see the body's variables. A `var` that repeats a parameter starts as a copy of it. */
  #separateBody(run: Run, parameters: Scope): Scope {
    const body = run.adopt(new Scope(parameters, parameters.frame, true));
    const names = parameters.frame.script.checked.scopes.byNode.get(this.#node.body)?.names;
    for (const [name, binding] of parameters.bindings) {
      if (names?.get(name)?.kind === 'var') declare(run, body, name, { ...binding });
    }
    return body;
  }

  override construct(run: Run, args: Value[]): Task<Value> | undefined {
    return this.#isConstructor ? this.#instantiate(run, args) : undefined;
  }

  *#instantiate(run: Run, args: Value[]): Task<Value> {
    const prototype = this.get('prototype');
    const instance = run.object(prototype instanceof ObjectValue ? prototype : prototypes.object);
    const result = yield* this.invoke(run, instance, args);
    return result instanceof ObjectValue ? result : instance;
  }

  override sourceText(): string {
    return detach(this.#scope.frame.script.checked.source.text.slice(this.#node.start, this.#node.end));
  }

  /** Few functions are ever used as constructors, so the prototype is made when it is first wanted. */
  #provide(key: Key): void {
    if (key !== 'prototype' || !this.#lacksPrototype) return;
    this.#lacksPrototype = false;
    const prototype = new ObjectValue(prototypes.object);
    prototype.setHidden('constructor', this);
    this.setHidden('prototype', prototype);
  }

  override getOwn(key: Key): Value {
    this.#provide(key);
    return super.getOwn(key);
  }

  override hasOwn(key: Key): boolean {
    this.#provide(key);
    return super.hasOwn(key);
  }

  override weigh(reach: Reach): number {
    reach(this.#scope);
    reach(this.#scope.frame.script);
    return super.weigh(reach);
  }
}
