import type { CommandError, SourcePosition } from '../host.ts';
import { bytesPerEntry, type Reach } from './heap.ts';
import { asIndex, type Key, ObjectValue, prototypes, type Value } from './values.ts';

export function prototypeOf(value: boolean | number | string): ObjectValue {
  if (typeof value === 'string') return prototypes.string;
  return typeof value === 'number' ? prototypes.number : prototypes.boolean;
}

export function ownOfString(text: string, key: Key): Value {
  const index = asIndex(key);
  if (index !== undefined) return text[index];
  return key === 'length' ? text.length : undefined;
}

/** What `new String('a')` makes, and what `this` is in a function called on a primitive. */
export class BoxValue extends ObjectValue {
  constructor(readonly primitive: boolean | number | string) {
    super(prototypeOf(primitive));
  }

  override get tag(): string {
    return typeof this.primitive === 'string' ? 'String' : typeof this.primitive === 'number' ? 'Number' : 'Boolean';
  }

  override getOwn(key: Key): Value {
    return (typeof this.primitive === 'string' ? ownOfString(this.primitive, key) : undefined) ?? super.getOwn(key);
  }

  override hasOwn(key: Key): boolean {
    return this.getOwn(key) !== undefined || super.hasOwn(key);
  }

  override keys(): string[] {
    return typeof this.primitive === 'string' ? Object.keys(this.primitive).concat(super.keys()) : super.keys();
  }

  override weigh(reach: Reach): number {
    reach(this.primitive);
    return super.weigh(reach);
  }
}

export class ErrorValue extends ObjectValue {
  /** For the caller to see if the error goes uncaught. */
  hint?: string;
  /** Set when a command failed, so that the host gets its own error back. */
  command?: { error: CommandError; at: SourcePosition; run: symbol };

  override get tag(): string {
    return 'Error';
  }

  override weigh(reach: Reach): number {
    reach(this.command?.error.message);
    return super.weigh(reach) + (this.command ? 2_000 : 0);
  }
}

export class DateValue extends ObjectValue {
  constructor(readonly date: Date) {
    super(prototypes.date);
  }

  override get tag(): string {
    return 'Date';
  }
}

const flagNames = new Map<Key, string>(
  Object.entries({ global: 'g', ignoreCase: 'i', multiline: 'm', dotAll: 's', unicode: 'u', sticky: 'y' }),
);

export class RegExpValue extends ObjectValue {
  readonly source: string;
  readonly flags: string;

  /** The pattern must have passed `readPattern`. */
  constructor(pattern: string, flags: string) {
    super(prototypes.regExp);
    ({ source: this.source, flags: this.flags } = new RegExp(pattern, flags));
    this.setHidden('lastIndex', 0);
  }

  override get tag(): string {
    return 'RegExp';
  }

  override get(key: Key): Value {
    if (key === 'source' || key === 'flags') return this[key];
    const flag = flagNames.get(key);
    return flag ? this.flags.includes(flag) : super.get(key);
  }

  override weigh(reach: Reach): number {
    reach(this.source);
    return super.weigh(reach);
  }
}

/** A `Map`, or a `Set` whose members are its keys. */
export class CollectionValue extends ObjectValue {
  readonly entries = new Map<Value, Value>();

  constructor(readonly kind: 'Map' | 'Set') {
    super(kind === 'Map' ? prototypes.map : prototypes.set);
  }

  override get tag(): string {
    return this.kind;
  }

  override get(key: Key): Value {
    return key === 'size' ? this.entries.size : super.get(key);
  }

  override has(key: Key): boolean {
    return key === 'size' || super.has(key);
  }

  override weigh(reach: Reach): number {
    this.entries.forEach((value, key) => {
      reach(key);
      reach(value);
    });
    return super.weigh(reach) + this.entries.size * bytesPerEntry;
  }
}

/** Gives each item in turn. A pair comes as a plain array, which the run that asked for it makes into a value. */
export type Cursor = Iterator<Value | Value[]>;

export class IteratorValue extends ObjectValue {
  readonly #kind: string;
  readonly #source: Value;

  /** `source` is whatever the cursor keeps alive. */
  constructor(
    kind: string,
    readonly cursor: Cursor,
    source: Value,
  ) {
    super(prototypes.iterator);
    this.#kind = kind;
    this.#source = source;
  }

  override get tag(): string {
    return `${this.#kind} Iterator`;
  }

  override weigh(reach: Reach): number {
    reach(this.#source);
    return super.weigh(reach);
  }
}
