import { Finder, type Span } from './finder.ts';
import { spellingsOf } from './spellings.ts';

export const maskText = '<secret>';
const htmlMask = '&lt;secret&gt;';

/**
 * After this many matches, the rest of the text becomes one mask. Otherwise a one-letter secret would multiply its
 * size.
 */
const maxMasks = 100_000;

export interface MaskerOptions {
  /** Fields that hold our own codes, which callers match on. They are not masked. */
  ownFields: Iterable<string>;
  /** A global pattern for texts that stand for a secret. A secret such as "secret" is not looked for inside them. */
  placeholders?: RegExp;
}

/** Hides secrets in every spelling. None is ever forgotten: a page may show it much later. */
export class Masker {
  readonly #known = new Set<string>();
  readonly #spellings = new Set<string>();
  readonly #ownFields: Set<string>;
  readonly #spared: RegExp;
  /** Made at the first use after a secret was added. */
  #finder?: Finder;

  constructor({ ownFields, placeholders }: MaskerOptions) {
    this.#ownFields = new Set(ownFields);
    this.#spared = new RegExp([maskText, htmlMask, placeholders?.source].filter(Boolean).join('|'), 'g');
  }

  get values(): string[] {
    return [...this.#known];
  }

  get isEmpty(): boolean {
    return this.#known.size === 0;
  }

  add(values: Iterable<string>): void {
    for (const value of values) {
      if (!value.trim() || this.#known.has(value)) continue;
      this.#known.add(value);
      for (const spelling of spellingsOf(value)) this.#spellings.add(spelling);
      this.#finder = undefined;
    }
  }

  mask(text: string): string {
    return this.#replaceIn(text, maskText);
  }

  /** The mask is escaped, so that it is not read as a tag. */
  maskHtml(html: string): string {
    return this.#replaceIn(html, htmlMask);
  }

  /** Masks every string in plain data, which is copied if there is any secret. */
  maskData<T>(data: T): T {
    if (this.isEmpty || data === undefined) return data;
    return JSON.parse(JSON.stringify(data), (key, value: unknown) =>
      typeof value === 'string' && !this.#ownFields.has(key) ? this.mask(value) : value,
    );
  }

  /** The secrets in a text, as it spells them. */
  foundIn(text: string): string[] {
    const found = new Set<string>();
    for (const span of this.#findsIn(text)) if (found.add(text.slice(...span)).size >= maxMasks) break;
    return [...found];
  }

  #replaceIn(text: string, mask: string): string {
    const spans: Span[] = [];
    for (const span of this.#findsIn(text)) {
      // Overlapping secrets become one mask, so that no part of either is left.
      for (let last = spans.at(-1); last && span[0] < last[1]; last = spans.at(-1)) {
        span[0] = Math.min(span[0], last[0]);
        span[1] = Math.max(span[1], last[1]);
        spans.pop();
      }
      if (spans.push(span) < maxMasks) continue;
      span[1] = text.length;
      break;
    }
    if (spans.length === 0) return text;
    const kept = spans.map(([start], index) => text.slice(spans[index - 1]?.[1] ?? 0, start));
    return [...kept, text.slice(spans.at(-1)?.[1])].join(mask);
  }

  /** All but those that lie inside a mask or a placeholder. */
  *#findsIn(text: string): Generator<Span> {
    if (this.isEmpty) return;
    this.#finder ??= new Finder(this.#spellings);
    let spared: Iterator<RegExpExecArray, undefined> | undefined;
    let [from, to] = [0, 0];
    for (const span of this.#finder.spansIn(text)) {
      spared ??= text.matchAll(this.#spared);
      while (to <= span[0]) {
        const match = spared.next().value;
        from = match?.index ?? Number.POSITIVE_INFINITY;
        to = from + (match?.[0].length ?? 0);
      }
      if (span[0] <= from || span[1] >= to) yield span;
    }
  }
}
