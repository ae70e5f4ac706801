export const MASK = '<secret>';

const HTML_ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** The ways in which a page, a URL or one of our own messages may spell a text. */
function spellingsOf(secret: string): string[] {
  const formEncoded = new URLSearchParams({ s: secret }).toString().slice(2);
  const wellFormed = Buffer.from(secret).toString();
  const jsonEscaped = JSON.stringify(secret).slice(1, -1);
  const url = new URL('http://host');
  url.search = secret;
  url.pathname = secret;
  return [
    secret,
    // CSS may show it in capitals. A short one in capitals is more likely to be some other word.
    secret.length >= 6 ? secret.toUpperCase() : secret,
    secret.replace(/\s+/g, ' ').trim(),
    jsonEscaped,
    JSON.stringify(jsonEscaped).slice(1, -1),
    secret.replace(/[&<>"]/g, (char) => HTML_ENTITIES[char] ?? char),
    formEncoded,
    encodeURIComponent(wellFormed),
    encodeURIComponent(encodeURIComponent(wellFormed)),
    encodeURI(wellFormed),
    ...[url.search.slice(1), url.pathname.slice(1)].filter((spelling) => spelling.length >= secret.length),
  ];
}

/** Every secret that a session has been sent. It is never forgotten: the page may show it much later. */
export class Secrets {
  private readonly known = new Set<string>();
  private spellings: string[] = [];

  get values(): string[] {
    return [...this.known];
  }

  add(values: Iterable<string>): void {
    const before = this.known.size;
    for (const value of values) if (value.trim()) this.known.add(value);
    if (this.known.size === before) return;
    const spellings = this.values.flatMap(spellingsOf);
    const lowerHex = spellings.map((text) => text.replace(/%[\dA-F]{2}/g, (code) => code.toLowerCase()));
    this.spellings = [...new Set([...spellings, ...lowerHex])];
  }

  mask(text: string): string {
    const spans: [start: number, end: number][] = [];
    for (const spelling of this.spellings) {
      for (let at = text.indexOf(spelling); at >= 0; at = text.indexOf(spelling, at + spelling.length)) {
        spans.push([at, at + spelling.length]);
      }
    }
    // Overlapping secrets become one mask, so that no part of either is left.
    let masked = '';
    let from = 0;
    for (const [start, end] of spans.sort(([a], [b]) => a - b)) {
      if (start >= from) masked += text.slice(from, start) + MASK;
      from = Math.max(from, end);
    }
    return masked + text.slice(from);
  }

  /** Masks every string in plain data. Fields that hold our own words, which callers match on, are left alone. */
  maskData<T>(data: T): T {
    if (this.spellings.length === 0 || data === undefined) return data;
    return JSON.parse(JSON.stringify(data), (key, value: unknown) =>
      typeof value === 'string' && !OWN_FIELDS.has(key) ? this.mask(value) : value,
    );
  }
}

const OWN_FIELDS = new Set(['code', 'command', 'failed', 'kind', 'level', 'method', 'type']);
