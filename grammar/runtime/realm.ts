import type { SharedMemory } from '../host.ts';
import type { Limits } from '../limits.ts';
import { CommandFunction } from './commands.ts';
import { Census, type Reach } from './heap.ts';
import { Variables } from './scope.ts';
import { type Key, ObjectValue, prototypes, type Value } from './values.ts';

type BuiltIns = ReadonlyMap<string, Value>;

/** `globalThis`, and `this` in a plain call: a view of the global variables other than `let` and `const`. */
class GlobalObject extends ObjectValue {
  readonly #globals: Variables;
  readonly #builtIns: BuiltIns;

  constructor(globals: Variables, builtIns: BuiltIns) {
    super(prototypes.object);
    this.#builtIns = builtIns;
    this.#globals = globals;
  }

  #declares(key: Key): boolean {
    const kind = this.#globals.bindings.get(String(key))?.kind;
    return kind === 'var' || kind === 'implicit';
  }

  override getOwn(key: Key): Value {
    return this.#declares(key) ? this.#globals.bindings.get(String(key))?.value : this.#builtIns.get(String(key));
  }

  override hasOwn(key: Key): boolean {
    return this.#declares(key) || this.#builtIns.has(String(key));
  }

  override setOwn(key: Key, value: Value): void {
    const name = String(key);
    const binding = this.#globals.bindings.get(name);
    if (binding && this.#declares(name)) binding.value = value;
    else if (!binding && !isConstant(name)) this.#globals.bindings.set(name, { value, kind: 'implicit', ready: true });
  }

  override deleteOwn(key: Key): boolean {
    const kind = this.#globals.bindings.get(String(key))?.kind;
    return kind === 'implicit' ? this.#globals.bindings.delete(String(key)) : kind !== 'var';
  }

  override keys(): string[] {
    return [...this.#globals.bindings.keys()].filter((name) => this.#declares(name));
  }

  override weigh(reach: Reach): number {
    reach(this.#globals);
    return 0;
  }
}

export function isConstant(name: string): boolean {
  return name === 'undefined' || name === 'NaN' || name === 'Infinity';
}

const leastSpare = 16 * 1024;
const usualSpare = 1024 * 1024;

/** The globals, built-ins and memory of one session, which last from one run to the next. */
export class Realm {
  readonly globals = new Variables();
  readonly globalObject: ObjectValue;
  readonly #builtIns: BuiltIns;
  /** How much more may be allocated before it is worth counting what is still in use. */
  allowance = 0;
  #reserved = 0;
  #borrowed = 0;
  readonly #commands = new Map<string, CommandFunction>();

  constructor(
    readonly limits: Limits,
    readonly shared: SharedMemory,
    builtIns: BuiltIns,
  ) {
    this.#builtIns = builtIns;
    this.globalObject = new GlobalObject(this.globals, builtIns);
  }

  /** Takes shared memory for what is in use, and an allowance beyond it. False if there is none. */
  reserve(inUse: number): boolean {
    const { memoryBytes } = this.limits;
    // The floor keeps a nearly full session from being counted again at every allocation.
    const ample = Math.min(Math.max(inUse / 2, usualSpare), Math.max(memoryBytes - inUse, memoryBytes / 8));
    return this.#reserveWith(inUse, ample) || this.#reserveWith(inUse, Math.max(inUse / 16, leastSpare));
  }

  /** Takes shared memory until the run ends, for what no variable holds. It does not count towards the limit. */
  borrow(bytes: number): boolean {
    if (bytes <= Math.max(this.#borrowed, leastSpare)) return true;
    if (!this.shared.resize(this.#reserved + bytes)) return false;
    this.#borrowed = bytes;
    return true;
  }

  /** Gives back, after a run, all but what the variables hold. */
  settle(): void {
    const inUse = new Census().add(this.globals);
    this.#borrowed = 0;
    if (!this.#reserveWith(inUse, leastSpare) && !this.#reserveWith(inUse, 0)) this.allowance = 0;
  }

  #reserveWith(inUse: number, spare: number): boolean {
    if (!this.shared.resize(inUse + spare + this.#borrowed)) return false;
    this.#reserved = inUse + spare;
    this.allowance = spare;
    return true;
  }

  hasBuiltIn(name: string): boolean {
    return this.#builtIns.has(name) || name === 'globalThis';
  }

  builtIn(name: string): Value {
    return name === 'globalThis' ? this.globalObject : this.#builtIns.get(name);
  }

  *names(): Iterable<string> {
    yield* this.#builtIns.keys();
    yield* this.globals.bindings.keys();
  }

  command(name: string): CommandFunction {
    const command = this.#commands.get(name) ?? new CommandFunction(name);
    this.#commands.set(name, command);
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
    return dropped;
  }
}
