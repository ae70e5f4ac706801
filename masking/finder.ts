export type Span = [start: number, end: number];

/** Of a longer text, only this much is in the automaton. The rest is compared where that much has been found. */
const headLength = 100;

function agreement(text: string, start: number, other = ''): number {
  let length = 0;
  while (length < other.length && text.charCodeAt(start + length) === other.charCodeAt(length)) length++;
  return length;
}

/** The first index from `low` to `high` at which `isBefore` is false. */
function bisect(low: number, high: number, isBefore: (index: number) => boolean): number {
  let [from, to] = [low, high];
  while (from < to) {
    const middle = (from + to) >>> 1;
    if (isBefore(middle)) from = middle + 1;
    else to = middle;
  }
  return from;
}

/** Finds any number of texts in one pass (Aho-Corasick). Nodes are numbered by level, so siblings are neighbours. */
export class Finder {
  readonly #wanted: string[];
  readonly #char: Uint16Array;
  /** The children of a node end where those of the next one begin. */
  readonly #firstChild: Int32Array;
  readonly #fallback: Int32Array;
  /** The length of the longest head that ends at a node. */
  readonly #found: Uint8Array;
  /** Spares most characters of a text the search among the root's children. */
  readonly #mayStart = new Uint8Array(256);

  constructor(texts: Iterable<string>) {
    this.#wanted = [...texts].sort();
    const heads = [...new Set(this.#wanted.map((text) => text.slice(0, headLength)))];
    const size = heads.reduce((sum, head, index) => sum + head.length - agreement(head, 0, heads[index - 1]), 1);
    this.#char = new Uint16Array(size);
    this.#firstChild = new Int32Array(size + 1).fill(size);
    this.#fallback = new Int32Array(size);
    this.#found = new Uint8Array(size);
    for (const head of heads) this.#mayStart[head.charCodeAt(0) & 255] = 1;
    this.#build(heads);
  }

  /**
   * The longest find that ends at each place, from the first such place on. A long text counts as found, as far as it
   * goes, once its head is there: a log line may have been cut in the middle of it.
   */
  *spansIn(text: string): Generator<Span> {
    const cursor = { at: 0, node: 0 };
    let comparedUpTo = 0;
    for (let length = this.#advance(text, cursor); length > 0; length = this.#advance(text, cursor)) {
      const start = cursor.at - length;
      if (length < headLength || start < comparedUpTo) yield [start, cursor.at];
      else {
        comparedUpTo = start + this.#longestAgreement(text, start);
        yield [start, comparedUpTo];
      }
    }
  }

  /** Moves to the end of the next find and gives its length, or 0 at the end of the text. */
  #advance(text: string, cursor: { at: number; node: number }): number {
    let { at, node } = cursor;
    while (at < text.length) {
      const char = text.charCodeAt(at++);
      if (node === 0 && !this.#mayStart[char & 255]) continue;
      node = this.#step(node, char);
      const length = this.#found[node];
      if (!length) continue;
      cursor.at = at;
      cursor.node = node;
      return length;
    }
    return 0;
  }

  #step(from: number, char: number): number {
    for (let node = from; ; node = this.#fallback[node] ?? 0) {
      const end = this.#firstChild[node + 1] ?? 0;
      const child = bisect(this.#firstChild[node] ?? 0, end, (index) => (this.#char[index] ?? 0) < char);
      if (child < end && this.#char[child] === char) return child;
      if (node === 0) return 0;
    }
  }

  #longestAgreement(text: string, start: number): number {
    const wanted = this.#wanted;
    const place = bisect(0, wanted.length, (index) => {
      const candidate = wanted[index] ?? '';
      const length = agreement(text, start, candidate);
      return length === candidate.length || candidate.charCodeAt(length) < text.charCodeAt(start + length);
    });
    return Math.max(agreement(text, start, wanted[place - 1]), agreement(text, start, wanted[place]));
  }

  #build(heads: string[]): void {
    let [node, count] = [0, 1];
    // Each node of a level stands for a run of the sorted heads.
    let level: Span[] = [[0, heads.length]];
    for (let depth = 0; level.length > 0; depth++) {
      const next: Span[] = [];
      for (const [first, end] of level) {
        this.#firstChild[node] = count;
        for (let from = heads[first]?.length === depth ? first + 1 : first; from < end; count++) {
          const head = heads[from] ?? '';
          const char = head.charCodeAt(depth);
          const to = bisect(from, end, (index) => heads[index]?.charCodeAt(depth) === char);
          const fallback = node === 0 ? 0 : this.#step(this.#fallback[node] ?? 0, char);
          this.#char[count] = char;
          this.#fallback[count] = fallback;
          this.#found[count] = head.length === depth + 1 ? head.length : (this.#found[fallback] ?? 0);
          next.push([from, to]);
          from = to;
        }
        node++;
      }
      level = next;
    }
  }
}
