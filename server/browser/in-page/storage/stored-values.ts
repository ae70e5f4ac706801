// The values of IndexedDB as JSON. The form is that of Playwright's storage states, with more kinds of value.
import type { Json } from '../../../../sdk/protocol.ts';
import { fromBase64, toBase64 } from '../base64.ts';

/** A request's body may be nested 64 deep, and a record lies 10 deep in it. */
const maxDepth = 45;

const views = {
  i8: Int8Array,
  ui8: Uint8Array,
  ui8c: Uint8ClampedArray,
  i16: Int16Array,
  ui16: Uint16Array,
  i32: Int32Array,
  ui32: Uint32Array,
  f32: Float32Array,
  f64: Float64Array,
  bi64: BigInt64Array,
  bui64: BigUint64Array,
  dv: DataView,
};
const specialValues: Record<string, unknown> = {
  undefined,
  null: null,
  NaN: Number.NaN,
  Infinity: Number.POSITIVE_INFINITY,
  '-Infinity': Number.NEGATIVE_INFINITY,
  '-0': -0,
};

export type Encoded =
  | string
  | number
  | boolean
  | { v: string }
  | { bi: string }
  | { d: string | null }
  | { r: { p: string; f: string } }
  | { e: { n: string; m: string; s?: string } }
  | { ab: { b: string } }
  | { ta: { b: string; k: keyof typeof views } }
  | Collection
  // As Playwright wrote lists and objects in its earlier releases.
  | { a: Encoded[] }
  | { o: { k: string; v: Encoded }[] }
  | { ref: number }
  | { blob: { b: string; type: string; name?: string; lastModified?: number } }
  | { key: { jwk: JsonWebKey; algorithm: Encoded; usages: KeyUsage[] } };

/** An array, object, map or set. Keys and values take turns. A `ref` counts these from 1, in the order of reading. */
type Collection = ['a' | 'o' | 'm' | 's', ...Encoded[]];

/** Says what a database holds that cannot be carried over. */
export class NotPortable extends Error {}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** Whether JSON keeps it as it is. */
export function isJson(value: unknown, depth = 0, seen = new Set<unknown>()): value is Json {
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0);
  if (typeof value === 'string' || typeof value === 'boolean' || value === null) return true;
  if (depth >= maxDepth || seen.has(value)) return false;
  seen.add(value);
  const inner = Array.isArray(value) ? [...value] : isPlainObject(value) ? Object.values(value) : undefined;
  return inner?.every((item) => isJson(item, depth + 1, seen)) ?? false;
}

function partsOf(value: unknown): [tag: Collection[0], items: unknown[]] {
  if (Array.isArray(value)) return ['a', value];
  if (value instanceof Set) return ['s', [...value]];
  if (value instanceof Map) return ['m', [...value].flat()];
  if (isPlainObject(value)) return ['o', Object.entries(value).flat()];
  throw new NotPortable(`it holds a value of the type ${Object(value).constructor.name}`);
}

export async function encode(value: unknown, depth = 0, ids = new Map<unknown, number>()): Promise<Encoded> {
  const special = Object.keys(specialValues).find((name) => Object.is(specialValues[name], value));
  if (special) return { v: special };
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return value;
  if (typeof value === 'bigint') return { bi: String(value) };
  if (depth >= maxDepth) throw new NotPortable('it holds a value that is nested too deep');
  const inner = (item: unknown): Promise<Encoded> => encode(item, depth + 1, ids);
  if (value instanceof Date) return { d: value.toJSON() };
  if (value instanceof RegExp) return { r: { p: value.source, f: value.flags } };
  if (value instanceof Error) return { e: { n: value.name, m: value.message, s: value.stack } };
  if (value instanceof ArrayBuffer) return { ab: { b: toBase64(new Uint8Array(value)) } };
  const kind = (Object.keys(views) as (keyof typeof views)[]).find((name) => value instanceof views[name]);
  if (kind && ArrayBuffer.isView(value))
    return { ta: { b: toBase64(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)), k: kind } };
  if (value instanceof Blob) {
    const file = value instanceof File && { name: value.name, lastModified: value.lastModified };
    return { blob: { b: toBase64(new Uint8Array(await value.arrayBuffer())), type: value.type, ...file } };
  }
  if (globalThis.CryptoKey && value instanceof CryptoKey) {
    if (!value.extractable) throw new NotPortable('it holds a key that no script can export');
    const jwk = await crypto.subtle.exportKey('jwk', value);
    return { key: { jwk, algorithm: await inner({ ...value.algorithm }), usages: value.usages } };
  }

  const ref = ids.get(value);
  if (ref) return { ref };
  ids.set(value, ids.size + 1);
  const [tag, items] = partsOf(value);
  const collection: Collection = [tag];
  for (const item of items) collection.push(await inner(item));
  return collection;
}

async function decodeCollection([tag, ...encoded]: Collection, refs: unknown[]): Promise<unknown> {
  // It is made first, since what it holds may refer to it.
  const collection = { a: [] as unknown[], o: {}, m: new Map(), s: new Set() }[tag];
  refs.push(collection);
  const items: unknown[] = [];
  for (const item of encoded) items.push(await decode(item, refs));
  for (const [at, item] of items.entries()) {
    if (Array.isArray(collection)) collection.push(item);
    else if (collection instanceof Set) collection.add(item);
    else if (at % 2 === 0) continue;
    else if (collection instanceof Map) collection.set(items[at - 1], item);
    // Assignment would treat "__proto__" differently.
    else
      Object.defineProperty(collection, String(items[at - 1]), { value: item, enumerable: true, configurable: true });
  }
  return collection;
}

export async function decode(value: Encoded, refs: unknown[] = []): Promise<unknown> {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return decodeCollection(value, refs);
  if ('v' in value) return specialValues[value.v];
  if ('bi' in value) return BigInt(value.bi);
  if ('d' in value) return new Date(value.d ?? Number.NaN);
  if ('r' in value) return new RegExp(value.r.p, value.r.f);
  if ('e' in value) return Object.assign(new Error(value.e.m), { name: value.e.n, stack: value.e.s });
  if ('ab' in value) return fromBase64(value.ab.b).buffer;
  if ('ta' in value) return Reflect.construct(views[value.ta.k], [fromBase64(value.ta.b).buffer]);
  if ('ref' in value) return refs[value.ref - 1];
  if ('blob' in value) {
    const { b, name, ...options } = value.blob;
    return name === undefined ? new Blob([fromBase64(b)], options) : new File([fromBase64(b)], name, options);
  }
  if ('key' in value) {
    const { jwk, algorithm, usages } = value.key;
    return crypto.subtle.importKey('jwk', jwk, Object(await decode(algorithm, refs)), true, usages);
  }
  if ('a' in value) return decodeCollection(['a', ...value.a], refs);
  if ('o' in value) return decodeCollection(['o', ...value.o.flatMap(({ k, v }) => [k, v])], refs);
  throw new Error(`a value has the unknown form ${Object.keys(value).join()}`);
}
