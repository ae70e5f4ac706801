import type { StaticScope } from '../check/scopes.ts';
import { closest, hintForAbsent } from '../check/suggestions.ts';
import type { Identifier, Node } from '../syntax/ast.ts';
import { abbreviate } from '../text.ts';
import { Closure } from './closure.ts';
import { bytesPerEntry, textBytes } from './heap.ts';
import { isConstant } from './realm.ts';
import type { Run } from './run.ts';
import { type Binding, Scope, type Variables } from './scope.ts';
import type { Thrown } from './signals.ts';
import type { Value } from './values.ts';

/** Notes where we are, for the next error or command. */
export function moveTo(run: Run, scope: Scope, node: Node): void {
  if (scope.frame.script === run.script) run.offset = node.start;
}

export function declare(run: Run, variables: Variables, name: string, binding: Binding): void {
  run.allocate(bytesPerEntry + name.length + textBytes(binding.value));
  variables.bindings.set(name, binding);
}

/** Creates the names that exist from the start of a scope. A `var` that is already there keeps its value. */
export function hoist(run: Run, names: StaticScope, scope: Scope, into: Variables = scope): void {
  run.spend(names.names.size);
  for (const [name, { kind, hoisted }] of names.names) {
    const existing = into.bindings.get(name);
    if (hoisted) declare(run, into, name, { value: Closure.create(run, hoisted, scope), kind: 'var', ready: true });
    else if (kind === 'let' || kind === 'const') declare(run, into, name, { value: undefined, kind, ready: false });
    else if (existing) existing.kind = 'var';
    else if (into === scope || !run.realm.hasBuiltIn(name))
      declare(run, into, name, { value: undefined, kind: 'var', ready: true });
  }
}

/** The scope for a block, loop or switch. One that declares nothing shares the scope around it. */
export function enterBlock(run: Run, node: Node, outer: Scope): Scope {
  const names = outer.frame.script.checked.scopes.byNode.get(node);
  if (!names?.names.size) return outer;
  const scope = run.adopt(new Scope(outer, outer.frame));
  hoist(run, names, scope);
  return scope;
}

export function exists(run: Run, scope: Scope, name: string): boolean {
  return scope.find(name) !== undefined || run.realm.hasBuiltIn(name) || run.options.host.signatures.has(name);
}

export function readVariable(run: Run, scope: Scope, node: Identifier): Value {
  const { name } = node;
  const binding = scope.find(name);
  if (binding?.ready) return binding.value;
  moveTo(run, scope, node);
  if (binding) throw tooEarly(run, name);
  const { realm, options } = run;
  if (options.host.signatures.has(name)) return realm.command(name);
  if (realm.hasBuiltIn(name)) return realm.builtIn(name);

  run.spend(200);
  const guess = closest(name, namesInReach(scope));
  const hint = hintForAbsent(name) ?? (guess ? `Did you mean ${guess}?` : 'If it is meant as text, put it in quotes.');
  throw run.error('ReferenceError', `${abbreviate(name)} is not defined`, hint);
}

function* namesInReach(innermost: Variables): Iterable<string> {
  for (let scope: Variables | undefined = innermost; scope; scope = scope.parent) yield* scope.bindings.keys();
}

export function writeVariable(run: Run, scope: Scope, name: string, value: Value): void {
  const binding = scope.find(name);
  if (!binding) {
    if (!isConstant(name)) declare(run, run.realm.globals, name, { value, kind: 'implicit', ready: true });
  } else if (!binding.ready) throw tooEarly(run, name);
  else if (binding.kind === 'const') {
    throw run.error('TypeError', 'Assignment to constant variable.', `Declare ${abbreviate(name)} with let.`);
  } else if (binding.kind !== 'own name') store(run, binding, value);
}

/** Gives a declared name its first value. */
export function initialize(run: Run, scope: Scope, name: string, value: Value): void {
  const binding = scope.find(name);
  if (binding) store(run, binding, value);
}

export function store(run: Run, binding: Binding, value: Value): void {
  if (typeof value === 'string') run.allocate(textBytes(value) - textBytes(binding.value));
  binding.value = value;
  binding.ready = true;
}

function tooEarly(run: Run, name: string): Thrown {
  return run.error('ReferenceError', `Cannot access '${abbreviate(name)}' before initialization`);
}
