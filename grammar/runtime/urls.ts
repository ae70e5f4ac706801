import { type Reach, textBytes } from './heap.ts';
import type { Run } from './run.ts';
import { limitExceeded } from './signals.ts';
import { type Key, ObjectValue, prototypes, type Value } from './values.ts';

/** Node's parser cannot pause, and takes quadratic time over some host names. */
const maxUrlLength = 32_768;
const writableParts = new Set<Key>(
  'href protocol username password host hostname port pathname search hash'.split(' '),
);

/** Counts one pass of Node's parser over a text. */
export function parsable(run: Run, text: string): string {
  if (text.length > maxUrlLength) {
    const detail = `a URL or a query would be longer than ${maxUrlLength} characters`;
    throw limitExceeded('URL size', detail, 'Take a text this long apart with the methods of String.');
  }
  run.spend(20 + text.length);
  return text;
}

/** A `URLSearchParams`. It is kept as text, so that of a URL always agrees with the URL. */
export class QueryValue extends ObjectValue {
  constructor(readonly holder: { search: string; href?: string }) {
    super(prototypes.query);
  }

  override get tag(): string {
    return 'URLSearchParams';
  }

  read(): URLSearchParams {
    return new URLSearchParams(this.holder.search);
  }

  override get(key: Key): Value {
    return key === 'size' ? this.read().size : super.get(key);
  }

  override weigh(reach: Reach): number {
    reach(this.holder.href ?? this.holder.search);
    return super.weigh(reach);
  }
}

export class UrlValue extends ObjectValue {
  readonly #query: QueryValue;

  constructor(readonly url: URL) {
    super(prototypes.url);
    this.#query = new QueryValue(url);
  }

  override get tag(): string {
    return 'URL';
  }

  override get(key: Key): Value {
    if (key === 'searchParams') return this.#query;
    return key === 'origin' || writableParts.has(key) ? String(Reflect.get(this.url, key)) : super.get(key);
  }

  /** False if the key names no part of a URL. */
  setPart(run: Run, key: Key, value: Value): boolean {
    if (!writableParts.has(key)) return false;
    const text = parsable(run, textOfPart(run, value));
    if (key === 'href' && !URL.canParse(text)) throw run.error('TypeError', 'Invalid URL');
    run.scan(this.url.href.length);
    run.allocate(textBytes(text));
    Reflect.set(this.url, key, text);
    return true;
  }

  override weigh(reach: Reach): number {
    reach(this.#query);
    return super.weigh(reach);
  }
}

function textOfPart(run: Run, value: Value): string {
  if (value instanceof QueryValue) return value.read().toString();
  if (value instanceof UrlValue) return value.url.href;
  if (value instanceof ObjectValue) throw run.error('TypeError', 'A part of a URL must be set to a string');
  return String(value);
}
