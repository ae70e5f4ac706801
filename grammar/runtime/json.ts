import type { Json } from '../host.ts';
import { abbreviate } from '../text.ts';
import { slotBytes } from './heap.ts';
import { BoxValue } from './objects.ts';
import { keysOf, setProperty } from './properties.ts';
import { pauseSignal, type Run, type Task } from './run.ts';
import { type ArrayValue, FunctionValue, isArray, ObjectValue, type Value } from './values.ts';

interface Style {
  replacer?: FunctionValue;
  keys?: readonly string[];
  /** The width of one level's indent, which adds to the size of the text. */
  indent?: number;
}

/** Copies a value into plain data by the rules of `JSON.stringify`, within the size that its text may have. */
export class JsonWriter {
  readonly #open = new Set<ObjectValue>();
  #length = 0;
  #nodes = 0;
  readonly #run: Run;
  readonly #style: Style;

  constructor(run: Run, style: Style = {}) {
    this.#run = run;
    this.#style = style;
  }

  *write(original: Value, key = '', holder?: ObjectValue): Task<Json | undefined> {
    const run = this.#run;
    const style = this.#style;
    let value = original;
    const toJson = value instanceof ObjectValue ? value.get('toJSON') : undefined;
    if (toJson instanceof FunctionValue) value = yield* run.call(toJson, value, [key]);
    if (style.replacer) value = yield* run.call(style.replacer, holder, [key, value]);
    if (value instanceof BoxValue) value = value.primitive;

    // Shared parts are written out each time, so a small value can stand for a huge text.
    const ownLength = typeof value === 'string' ? value.length : 0;
    this.#length += ownLength + (isArray(holder) ? 0 : key.length) + 2 + this.#open.size * (style.indent ?? 0);
    run.checkStringLength(this.#length);
    run.checkArrayLength(++this.#nodes / 2);
    if (this.#nodes % 4096 === 0) run.borrow(this.#nodes * 2 * slotBytes);
    run.scan(ownLength);
    if (run.spend(2)) yield pauseSignal;

    if (typeof value === 'number') return Number.isFinite(value) ? value + 0 : null;
    if (!(value instanceof ObjectValue)) return value;
    if (value instanceof FunctionValue) return undefined;
    if (this.#open.has(value)) {
      const message = `Converting circular structure to JSON: '${abbreviate(key)}' leads back to an object that holds it`;
      throw run.error('TypeError', message, 'Pick out the fields that you need.');
    }
    run.checkDepth(this.#open.add(value).size);
    if (value !== original) run.hold(value);
    const json = isArray(value) ? yield* this.#writeArray(value) : yield* this.#writeObject(value);
    this.#open.delete(value);
    return json;
  }

  *#writeArray(array: ArrayValue): Task<Json> {
    const json: Json[] = [];
    for (let index = 0, { length } = array.items; index < length; index++) {
      json.push((yield* this.write(array.items[index], String(index), array)) ?? null);
    }
    return json;
  }

  *#writeObject(object: ObjectValue): Task<Json> {
    const entries: [string, Json][] = [];
    for (const key of this.#style.keys ?? keysOf(this.#run, object)) {
      const json = yield* this.write(object.get(key), key, object);
      if (json !== undefined) entries.push([key, json]);
    }
    // Unlike assignment, this takes a key named __proto__ as data.
    return Object.fromEntries(entries);
  }
}

export function* fromJson(run: Run, json: Json | undefined, depth = 1): Task<Value> {
  if (run.spend()) yield pauseSignal;
  if (typeof json === 'string') return run.text(json);
  if (typeof json !== 'object' || json === null) return json;
  run.checkDepth(depth);
  if (Array.isArray(json)) {
    const array = run.array();
    for (const item of json) run.append(array, yield* fromJson(run, item, depth + 1));
    return array;
  }
  const object = run.object();
  for (const key of Object.keys(json)) setProperty(run, object, key, yield* fromJson(run, json[key], depth + 1));
  return object;
}
