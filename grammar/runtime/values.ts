import { bytesPerEntry, objectBytes, type Reach, Retained, slotBytes } from './heap.ts';
import type { Run, Task } from './run.ts';

export type Primitive = undefined | null | boolean | number | string;
/** A program never holds one of Node's objects, so no property leads out of the language. */
export type Value = Primitive | ObjectValue;
/** A number is a shortcut for the index that it spells. */
export type Key = string | number;

export function asIndex(key: Key): number | undefined {
  if (typeof key === 'number') return key;
  const first = key.charCodeAt(0);
  if (!(first >= 48 && first <= 57) || key.length > 10) return undefined;
  const index = Number(key) >>> 0;
  return String(index) === key && index < 2 ** 32 - 1 ? index : undefined;
}

export class ObjectValue extends Retained {
  /** Built-ins are 'shared' by all sessions, which is safe since nothing can change them. */
  lock?: 'frozen' | 'shared';
  #properties?: Map<string, Value>;
  #hiddenKeys?: Set<string>;

  constructor(readonly prototype: ObjectValue | null) {
    super();
  }

  /** As in `[object Array]`. */
  get tag(): string {
    return 'Object';
  }

  getOwn(key: Key): Value {
    return this.#properties?.get(String(key));
  }

  hasOwn(key: Key): boolean {
    return this.#properties?.has(String(key)) === true;
  }

  /** Neither checks the lock nor counts memory: a program's writes go through `setProperty`. */
  setOwn(key: Key, value: Value): void {
    this.#properties ??= new Map();
    this.#properties.set(String(key), value);
  }

  /** Sets a property that is not enumerable. */
  setHidden(key: string, value: Value): void {
    this.setOwn(key, value);
    this.#hiddenKeys ??= new Set();
    this.#hiddenKeys.add(key);
  }

  deleteOwn(key: Key): boolean {
    this.#properties?.delete(String(key));
    this.#hiddenKeys?.delete(String(key));
    return true;
  }

  /** The enumerable keys in JavaScript's order: indexes ascending, then the rest as they were added. */
  keys(): string[] {
    const indexes: number[] = [];
    const names: string[] = [];
    for (const key of this.#properties?.keys() ?? []) {
      const index = asIndex(key);
      if (index !== undefined) indexes.push(index);
      else if (!this.#hiddenKeys?.has(key)) names.push(key);
    }
    return indexes.length === 0 ? names : [...Array.from(Uint32Array.from(indexes).sort(), String), ...names];
  }

  /** The keys that are not enumerable. */
  otherKeys(): string[] {
    return [...(this.#hiddenKeys ?? [])];
  }

  get(key: Key): Value {
    for (let holder: ObjectValue | null = this; holder; holder = holder.prototype) {
      const value = holder.getOwn(key);
      if (value !== undefined || holder.hasOwn(key)) return value;
    }
    return undefined;
  }

  has(key: Key): boolean {
    return this.hasOwn(key) || this.prototype?.has(key) === true;
  }

  inheritsFrom(ancestor: Value): boolean {
    return this.prototype !== null && (this.prototype === ancestor || this.prototype.inheritsFrom(ancestor));
  }

  weigh(reach: Reach): number {
    if (this.lock === 'shared') return 0;
    reach(this.prototype);
    this.#properties?.forEach((value, key) => {
      reach(key);
      reach(value);
    });
    return objectBytes + (this.#properties?.size ?? 0) * bytesPerEntry;
  }
}

export function shared<T extends ObjectValue>(object: T): T {
  object.lock = 'shared';
  return object;
}

const objectPrototype = shared(new ObjectValue(null));
const inheriting = (parent = objectPrototype): ObjectValue => shared(new ObjectValue(parent));
const errorPrototype = inheriting();

export const errorPrototypes = {
  Error: errorPrototype,
  EvalError: inheriting(errorPrototype),
  RangeError: inheriting(errorPrototype),
  ReferenceError: inheriting(errorPrototype),
  SyntaxError: inheriting(errorPrototype),
  TypeError: inheriting(errorPrototype),
  URIError: inheriting(errorPrototype),
};
export type ErrorName = keyof typeof errorPrototypes;

/** The library fills these in when it loads. */
export const prototypes = {
  object: objectPrototype,
  array: inheriting(),
  boolean: inheriting(),
  date: inheriting(),
  function: inheriting(),
  iterator: inheriting(),
  map: inheriting(),
  number: inheriting(),
  query: inheriting(),
  regExp: inheriting(),
  set: inheriting(),
  string: inheriting(),
  url: inheriting(),
};

export class ArrayValue extends ObjectValue {
  /** `items` has holes where the program's array has them. */
  constructor(
    readonly items: Value[],
    prototype = prototypes.array,
  ) {
    super(prototype);
  }

  override get tag(): string {
    return this.prototype === prototypes.array ? 'Array' : 'Arguments';
  }

  override getOwn(key: Key): Value {
    const index = asIndex(key);
    if (index !== undefined) return this.items[index];
    return key === 'length' ? this.items.length : super.getOwn(key);
  }

  override hasOwn(key: Key): boolean {
    const index = asIndex(key);
    return index === undefined ? key === 'length' || super.hasOwn(key) : index in this.items;
  }

  override setOwn(key: Key, value: Value): void {
    const index = asIndex(key);
    if (index === undefined) super.setOwn(key, value);
    else this.items[index] = value;
  }

  override deleteOwn(key: Key): boolean {
    const index = asIndex(key);
    return index === undefined ? key !== 'length' && super.deleteOwn(key) : delete this.items[index];
  }

  override keys(): string[] {
    return Object.keys(this.items).concat(super.keys());
  }

  override otherKeys(): string[] {
    return ['length'];
  }

  override weigh(reach: Reach): number {
    for (const item of this.items) reach(item);
    return super.weigh(reach) + this.items.length * slotBytes;
  }
}

/** False for `arguments`, which is stored as an array. */
export function isArray(value: Value): value is ArrayValue & { tag: 'Array' } {
  return value instanceof ArrayValue && value.prototype === prototypes.array;
}

export abstract class FunctionValue extends ObjectValue {
  constructor(
    readonly name: string,
    readonly arity: number,
  ) {
    super(prototypes.function);
  }

  /** Called through `Run.call`, which keeps the stack. */
  abstract invoke(run: Run, self: Value, args: Value[]): Value | Task<Value>;

  /** Gives `undefined` when the function is not a constructor. */
  construct(_run: Run, _args: Value[]): ObjectValue | Task<Value> | undefined {
    return undefined;
  }

  hasInstance(value: Value): boolean {
    return value instanceof ObjectValue && value.inheritsFrom(this.get('prototype'));
  }

  sourceText(): string {
    return `function ${this.name}() { [native code] }`;
  }

  override get tag(): string {
    return 'Function';
  }

  override getOwn(key: Key): Value {
    return key === 'name' ? this.name : key === 'length' ? this.arity : super.getOwn(key);
  }

  override hasOwn(key: Key): boolean {
    return key === 'name' || key === 'length' || super.hasOwn(key);
  }

  override setOwn(key: Key, value: Value): void {
    if (key !== 'name' && key !== 'length') super.setOwn(key, value);
  }

  override weigh(reach: Reach): number {
    reach(this.name);
    return super.weigh(reach);
  }
}
