import { withoutDigits } from '../../base/text.ts';

export interface Link {
  path: string;
  /** The page that has it. */
  from?: string;
}

const maxLinks = 5_000;

/** The pattern of a path. Two products, or two pages of a list, have the same one. */
export function shapeOf(path: string): string {
  return withoutDigits(path);
}

/** The same, whatever the query. */
export function placeOf(path: string): string {
  return shapeOf(path.split('?')[0] ?? '');
}

/** Wider: the pages of one section, or of one script with the same parameters. */
function familyOf(path: string): string {
  const [place = '', query] = path.split('?');
  const parts = place.split('/');
  return [parts[1], parts.length, ...new URLSearchParams(query).keys()].join();
}

/** The links that are still to be followed. A small budget goes first to what is least like the pages seen so far. */
export class Frontier {
  readonly #known = new Set<string>();
  readonly #avoided = new Set<string>();
  #waiting: Link[] = [];
  readonly #visits = new Map<string, number>();

  get size(): number {
    return this.#waiting.length;
  }

  add(link: Link): void {
    if (this.#known.has(link.path) || this.#known.size >= maxLinks) return;
    if (this.#avoided.has(shapeOf(link.path))) return;
    this.#known.add(link.path);
    this.#waiting.push(link);
  }

  /** Follows no more links of this one's pattern. */
  avoid({ path }: Link): void {
    this.#avoided.add(shapeOf(path));
    this.#waiting = this.#waiting.filter((link) => !this.#avoided.has(shapeOf(link.path)));
  }

  next(): Link | undefined {
    const keysOf = ({ path }: Link): string[] => [
      `shape ${shapeOf(path)}`,
      `place ${placeOf(path)}`,
      `family ${familyOf(path)}`,
    ];
    const visitsOf = (key: string): number => this.#visits.get(key) ?? 0;
    const staleness = (link: Link): number => keysOf(link).reduce((sum, key) => sum + visitsOf(key), 0);
    const link = this.#waiting.sort((a, b) => staleness(a) - staleness(b)).shift();
    for (const key of link ? keysOf(link) : []) this.#visits.set(key, visitsOf(key) + 1);
    return link;
  }
}
