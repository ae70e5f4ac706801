import type { Host, SourcePosition } from '../host.ts';
import { type Limits, maxDataDepth } from '../limits.ts';
import { bytesPerEntry, Census, objectBytes, type Retained, slotBytes, textBytes } from './heap.ts';
import { ErrorValue } from './objects.ts';
import type { Realm } from './realm.ts';
import type { Script } from './scope.ts';
import { type Halt, limitExceeded, OutOfMemory, Thrown } from './signals.ts';
import {
  ArrayValue,
  type ErrorName,
  errorPrototypes,
  type FunctionValue,
  ObjectValue,
  prototypes,
  type Value,
} from './values.ts';

/** Lets the event loop have a turn. */
export const pauseSignal = Symbol('pause');

/**
 * Work that can be suspended. It yields to the driver to pause, to wait for a promise, or to have a call run on the
 * driver's stack, which is why a deep recursion does not use up Node's.
 */
export interface Task<T> extends Generator<typeof pauseSignal | Promise<void> | Task<Value>, T, Value> {}

export interface RunOptions {
  host: Host;
  signal?: AbortSignal;
}

const sliceMs = 4;
const stepsBetweenClockReads = 256;
const charactersPerStep = 64;

/** One run of one program: its budgets, and the means of calling and allocating within them. */
export class Run {
  readonly id = Symbol('run');
  readonly limits: Limits;
  /** Where in the program we are. A function from an earlier message leaves it at its call. */
  offset = 0;
  /** The value of the last top-level statement that had one. */
  completion: Value;
  /** What is in use though no variable may refer to it. A statement lets go of what it added. */
  readonly held: (Value | Retained)[] = [];
  #steps = 0;
  #nextClockRead = stepsBetweenClockReads;
  #sliceStart = performance.now();
  #isPauseDue = false;

  constructor(
    readonly realm: Realm,
    readonly script: Script,
    readonly options: RunOptions,
  ) {
    this.limits = realm.limits;
  }

  get position(): SourcePosition {
    return this.script.checked.source.position(this.offset);
  }

  /** Counts work. True means that the caller should yield `pauseSignal`; one that cannot leaves it to the next. */
  spend(steps = 1): boolean {
    this.#steps += steps;
    if (this.#steps >= this.#nextClockRead) {
      if (this.#steps > this.limits.steps) {
        const hint = 'Look for a loop that never ends. To wait for something, use a command that waits.';
        throw limitExceeded('Step', `the program took more than ${this.limits.steps} steps`, hint);
      }
      this.#nextClockRead = this.#steps + stepsBetweenClockReads;
      this.#isPauseDue ||= performance.now() - this.#sliceStart > sliceMs;
    }
    return this.#isPauseDue;
  }

  /** Counts one pass of a built-in over this many characters. */
  scan(characters: number): boolean {
    return this.spend(characters / charactersPerStep);
  }

  startSlice(): void {
    this.#sliceStart = performance.now();
    this.#isPauseDue = false;
  }

  /** Counts memory that is about to be used. Garbage is told from the rest only when the sum gets large. */
  allocate(bytes: number): void {
    if (bytes <= 0) return;
    const { realm } = this;
    realm.allowance -= bytes;
    if (realm.allowance >= 0) return;

    const census = new Census();
    census.add(realm.globals);
    for (const root of this.held) census.add(root);
    if (census.bytes + bytes > this.limits.memoryBytes) throw new OutOfMemory(this.limits.memoryBytes);
    if (!realm.reserve(census.bytes + bytes)) throw this.#noSharedMemory();
    this.spend(census.visits / 8);
  }

  /** Counts the program itself, and this much that is being built outside its variables. */
  borrow(bytes: number): void {
    if (!this.realm.borrow(this.script.weigh() + bytes)) throw this.#noSharedMemory();
  }

  #noSharedMemory(): Halt {
    return limitExceeded('Memory', "the server has no more for this program's data", this.realm.shared.hint);
  }

  hold<T extends Value | Retained>(value: T): T {
    if (typeof value === 'object' || (typeof value === 'string' && value.length > 1024)) this.held.push(value);
    return value;
  }

  /** Lets go of all that was held since `held` had this length. */
  release(length: number): void {
    while (this.held.length > length) this.held.pop();
  }

  /** Every new object passes through here. */
  adopt<T extends Retained>(object: T, extraBytes = 0): T {
    this.allocate(objectBytes + extraBytes);
    this.held.push(object);
    return object;
  }

  object(prototype: ObjectValue | null = prototypes.object): ObjectValue {
    let depth = 0;
    for (let ancestor = prototype; ancestor; ancestor = ancestor.prototype) depth++;
    this.checkDepth(depth);
    return this.adopt(new ObjectValue(prototype));
  }

  array(items: Value[] = [], prototype = prototypes.array): ArrayValue {
    this.checkArrayLength(items.length);
    this.spend(items.length / 8);
    let bytes = items.length * slotBytes;
    for (const item of items) bytes += textBytes(item);
    return this.adopt(new ArrayValue(items, prototype), bytes);
  }

  append(array: ArrayValue, item: Value): void {
    this.checkArrayLength(array.items.length + 1);
    this.allocate(slotBytes + textBytes(item));
    array.items.push(item);
  }

  checkArrayLength(length: number): void {
    if (length <= this.limits.arrayLength) return;
    const hint = 'Work on a part at a time. For large numbers as keys, use an object or a Map.';
    throw limitExceeded('Array size', `an array would be larger than ${this.limits.arrayLength} items`, hint);
  }

  checkStringLength(length: number): void {
    if (length <= this.limits.stringLength) return;
    const hint = 'Look for a loop that keeps adding to a string.';
    throw limitExceeded('String size', `a string would be larger than ${this.limits.stringLength} characters`, hint);
  }

  checkDepth(depth: number): void {
    if (depth <= maxDataDepth) return;
    throw limitExceeded('Nesting', `data is nested more than ${maxDataDepth} deep`, 'Use a flatter structure.');
  }

  /** For a string that a built-in has made. */
  text(text: string): string {
    this.checkStringLength(text.length);
    this.scan(text.length);
    return text;
  }

  concat(left: string, right: string): string {
    this.checkStringLength(left.length + right.length);
    // Joining is free until the result is read, and even then it is a plain copy.
    this.spend((left.length + right.length) / 65_536);
    this.allocate(2 * slotBytes);
    return left + right;
  }

  call(callee: FunctionValue, self: Value, args: Value[]): Task<Value> {
    return this.enter(() => callee.invoke(this, self, args));
  }

  *enter(start: () => Value | Task<Value>): Task<Value> {
    if (this.spend()) yield pauseSignal;
    const { offset } = this;
    const held = this.held.length;
    const started = start();
    const result =
      typeof started !== 'object' || started === null || started instanceof ObjectValue ? started : yield started;
    this.offset = offset;
    this.release(held);
    return result;
  }

  errorValue(name: ErrorName, message: string | undefined): ErrorValue {
    const error = this.adopt(new ErrorValue(errorPrototypes[name]), 2 * (bytesPerEntry + textBytes(message)));
    const { line, column } = this.position;
    error.setHidden('stack', `${name}${message ? `: ${message}` : ''}\n    at line ${line}, column ${column}`);
    if (message !== undefined) error.setHidden('message', message);
    return error;
  }

  /** An error that the program can catch. */
  error(name: ErrorName, message: string, hint?: string): Thrown {
    const error = this.errorValue(name, message);
    error.hint = hint;
    return this.raise(error);
  }

  raise(value: Value): Thrown {
    // Unwinding takes far longer than a step.
    this.spend(50);
    return new Thrown(value, this.offset);
  }
}
