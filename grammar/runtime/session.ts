import { builtIns } from '../library/index.ts';
import type { Limits } from '../limits.ts';
import { CommandFunction } from './commands.ts';
import { Census, type Reach } from './heap.ts';
import { Variables } from './scope.ts';
import { type Key, ObjectValue, prototypes, type Value } from './values.ts';

/** `globalThis`, and `this` in a plain call: a view of the global variables other than `let` and `const`. */
class GlobalObject extends ObjectValue {
  constructor(private readonly globals: Variables) {
    super(prototypes.object);
  }

  private declares(key: Key): boolean {
    const kind = this.globals.bindings.get(String(key))?.kind;
    return kind === 'var' || kind === 'implicit';
  }

  override getOwn(key: Key): Value {
    return this.declares(key) ? this.globals.bindings.get(String(key))?.value : builtIns.get(String(key));
  }

  override hasOwn(key: Key): boolean {
    return this.declares(key) || builtIns.has(String(key));
  }

  override setOwn(key: Key, value: Value): void {
    const name = String(key);
    const binding = this.globals.bindings.get(name);
    if (binding && this.declares(name)) binding.value = value;
    else if (!binding && !isConstant(name)) this.globals.bindings.set(name, { value, kind: 'implicit', ready: true });
  }

  override deleteOwn(key: Key): boolean {
    const kind = this.globals.bindings.get(String(key))?.kind;
    return kind === 'implicit' ? this.globals.bindings.delete(String(key)) : kind !== 'var';
  }

  override keys(): string[] {
    return [...this.globals.bindings.keys()].filter((name) => this.declares(name));
  }

  override weigh(reach: Reach): number {
    reach(this.globals);
    return 0;
  }
}

export function isConstant(name: string): boolean {
  return name === 'undefined' || name === 'NaN' || name === 'Infinity';
}

/** What lasts from one run to the next. */
export class Session {
  readonly globals = new Variables();
  readonly globalObject: ObjectValue = new GlobalObject(this.globals);
  /** How much more may be allocated before it is worth counting what is still in use. */
  allowance: number;
  private readonly commands = new Map<string, CommandFunction>();

  constructor(readonly limits: Limits) {
    this.allowance = limits.memoryBytes;
  }

  hasBuiltIn(name: string): boolean {
    return builtIns.has(name) || name === 'globalThis';
  }

  builtIn(name: string): Value {
    return name === 'globalThis' ? this.globalObject : builtIns.get(name);
  }

  *names(): Iterable<string> {
    yield* builtIns.keys();
    yield* this.globals.bindings.keys();
  }

  command(name: string): CommandFunction {
    const command = this.commands.get(name) ?? new CommandFunction(name);
    this.commands.set(name, command);
    return command;
  }

  /** After memory ran out, drops the largest globals until there is room to go on, and gives their names. */
  makeRoom(): string[] {
    const census = new Census();
    census.skip(this.globals);
    const sizes = [...this.globals.bindings].map(([name, { value }]) => ({ name, bytes: census.add(value) }));
    let inUse = new Census().add(this.globals);
    const dropped: string[] = [];
    for (const { name, bytes } of sizes.sort((a, b) => b.bytes - a.bytes)) {
      if (inUse <= this.limits.memoryBytes * 0.75) break;
      this.globals.bindings.delete(name);
      dropped.push(name);
      inUse -= bytes;
    }
    // What a dropped variable held may still be held by another.
    if (dropped.length > 0) return [...dropped, ...this.makeRoom()];
    this.allowance = this.limits.memoryBytes - inUse;
    return dropped;
  }
}
