import { spellingsOf } from './spellings.ts';

export const MASK = '<secret>';

type Span = [start: number, end: number];

export interface MaskerOptions {
  /** Fields of data that hold our own words, which callers match on. They are left alone. */
  ownFields: Iterable<string>;
  /** A global pattern for texts that stand for a secret. A secret such as "secret" is not looked for inside them. */
  placeholders?: RegExp;
}

function placesOf(part: string, text: string): Span[] {
  const spans: Span[] = [];
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length))
    spans.push([at, at + part.length]);
  return spans;
}

/** Hides secrets in every spelling. None is ever forgotten: a page may show it much later. */
export class Masker {
  private readonly known = new Set<string>();
  private readonly spellings = new Set<string>();
  private readonly ownFields: Set<string>;
  private readonly placeholders?: RegExp;

  constructor({ ownFields, placeholders }: MaskerOptions) {
    this.ownFields = new Set(ownFields);
    this.placeholders = placeholders;
  }

  get values(): string[] {
    return [...this.known];
  }

  add(values: Iterable<string>): void {
    for (const value of values) {
      if (!value.trim() || this.known.has(value)) continue;
      this.known.add(value);
      for (const spelling of spellingsOf(value)) this.spellings.add(spelling);
    }
  }

  mask(text: string): string {
    const found = [...this.spellings].flatMap((spelling) => placesOf(spelling, text));
    if (found.length === 0) return text;
    const spared = this.sparedIn(text);
    // Overlapping secrets become one mask, so that no part of either is left.
    let masked = '';
    let from = 0;
    for (const [start, end] of found.sort(([a], [b]) => a - b)) {
      if (end < (spared.get(start) ?? 0)) continue;
      if (start >= from) masked += text.slice(from, start) + MASK;
      from = Math.max(from, end);
    }
    return masked + text.slice(from);
  }

  /** Masks every string in plain data, which is copied if there is any secret. */
  maskData<T>(data: T): T {
    if (this.spellings.size === 0 || data === undefined) return data;
    return JSON.parse(JSON.stringify(data), (key, value: unknown) =>
      typeof value === 'string' && !this.ownFields.has(key) ? this.mask(value) : value,
    );
  }

  /** For each place inside a mask or a placeholder, where that ends. */
  private sparedIn(text: string): Map<number, number> {
    const matches = this.placeholders ? [...text.matchAll(this.placeholders)] : [];
    const spans = [
      ...placesOf(MASK, text),
      ...matches.map(({ index, 0: { length } }): Span => [index, index + length]),
    ];
    const ends = new Map<number, number>();
    for (const [start, end] of spans) for (let at = start + 1; at < end; at++) ends.set(at, end);
    return ends;
  }
}
