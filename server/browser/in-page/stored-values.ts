// The values of IndexedDB as JSON. The form is that of Playwright's storage states, with more kinds of value.
import type { Json } from '../../../sdk/protocol.ts';
import { fromBase64, toBase64 } from './base64.ts';

/** A request's body may be nested 64 deep, and a record lies 10 deep in it. */
const MAX_DEPTH = 50;

const VIEWS = {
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
const SPECIAL: Record<string, unknown> = {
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
  | { ta: { b: string; k: keyof typeof VIEWS } }
  | { a: Encoded[]; id: number }
  | { o: { k: string; v: Encoded }[]; id: number }
  | { ref: number }
  | { map: Encoded }
  | { set: Encoded }
  | { blob: { b: string; type: string; name?: string; lastModified?: number } }
  | { key: { jwk: JsonWebKey; algorithm: Encoded; usages: KeyUsage[] } };

/** Says what a database holds that cannot be carried over. */
export class NotPortable extends Error {}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** Whether JSON keeps it as it is. */
export function isJson(value: unknown, depth = 0, seen = new Set<unknown>()): value is Json {
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0);
  if (typeof value === 'string' || typeof value === 'boolean' || value === null) return true;
  if (depth >= MAX_DEPTH || seen.has(value)) return false;
  seen.add(value);
  const inner = Array.isArray(value) ? [...value] : isPlainObject(value) ? Object.values(value) : undefined;
  return inner?.every((item) => isJson(item, depth + 1, seen)) ?? false;
}

export async function encode(value: unknown, depth = 0, ids = new Map<unknown, number>()): Promise<Encoded> {
  const special = Object.keys(SPECIAL).find((name) => Object.is(SPECIAL[name], value));
  if (special) return { v: special };
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return value;
  if (typeof value === 'bigint') return { bi: String(value) };
  if (depth >= MAX_DEPTH) throw new NotPortable('it holds a value that is nested too deep');
  const inner = (item: unknown): Promise<Encoded> => encode(item, depth + 3, ids);
  if (value instanceof Date) return { d: value.toJSON() };
  if (value instanceof RegExp) return { r: { p: value.source, f: value.flags } };
  if (value instanceof Error) return { e: { n: value.name, m: value.message, s: value.stack } };
  if (value instanceof ArrayBuffer) return { ab: { b: toBase64(new Uint8Array(value)) } };
  const kind = (Object.keys(VIEWS) as (keyof typeof VIEWS)[]).find((name) => value instanceof VIEWS[name]);
  if (kind && ArrayBuffer.isView(value))
    return { ta: { b: toBase64(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)), k: kind } };
  if (value instanceof Map) return { map: await inner([...value]) };
  if (value instanceof Set) return { set: await inner([...value]) };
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
  const id = ids.set(value, ids.size + 1).size;
  // In turn, since ids count in the order of reading.
  if (Array.isArray(value)) {
    const a: Encoded[] = [];
    for (const item of value) a.push(await inner(item));
    return { a, id };
  }
  if (!isPlainObject(value)) throw new NotPortable(`it holds a value of the type ${Object(value).constructor.name}`);
  const o: { k: string; v: Encoded }[] = [];
  for (const [k, item] of Object.entries(value)) o.push({ k, v: await inner(item) });
  return { o, id };
}

export async function decode(value: Encoded, refs = new Map<number, unknown>()): Promise<unknown> {
  if (typeof value !== 'object' || value === null) return value;
  if ('v' in value) return SPECIAL[value.v];
  if ('bi' in value) return BigInt(value.bi);
  if ('d' in value) return new Date(value.d ?? Number.NaN);
  if ('r' in value) return new RegExp(value.r.p, value.r.f);
  if ('e' in value) return Object.assign(new Error(value.e.m), { name: value.e.n, stack: value.e.s });
  if ('ab' in value) return fromBase64(value.ab.b).buffer;
  if ('ta' in value) return Reflect.construct(VIEWS[value.ta.k], [fromBase64(value.ta.b).buffer]);
  if ('ref' in value) return refs.get(value.ref);
  if ('map' in value) return Reflect.construct(Map, [await decode(value.map, refs)]);
  if ('set' in value) return Reflect.construct(Set, [await decode(value.set, refs)]);
  if ('blob' in value) {
    const { b, name, ...options } = value.blob;
    return name === undefined ? new Blob([fromBase64(b)], options) : new File([fromBase64(b)], name, options);
  }
  if ('key' in value) {
    const { jwk, algorithm, usages } = value.key;
    return crypto.subtle.importKey('jwk', jwk, Object(await decode(algorithm, refs)), true, usages);
  }
  if ('a' in value) {
    const list: unknown[] = [];
    refs.set(value.id, list);
    for (const item of value.a) list.push(await decode(item, refs));
    return list;
  }
  if (!('o' in value)) throw new Error(`a value has the unknown form ${Object.keys(value).join()}`);
  const object = {};
  refs.set(value.id, object);
  // Assignment would treat "__proto__" differently.
  for (const { k, v } of value.o)
    Object.defineProperty(object, k, { value: await decode(v, refs), enumerable: true, configurable: true });
  return object;
}
