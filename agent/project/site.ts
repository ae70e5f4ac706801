import type { Target } from './config.ts';

/** Where the app under test lives. Memory knows it only by paths, so that it serves on any host and port. */
export class Site {
  readonly url: string;
  /** What `Visit /path` is added to: the origin, and the folder too when the address ends in a slash. */
  readonly base: string;
  readonly origins: string[];

  constructor({ url, origins }: Pick<Target, 'url' | 'origins'>) {
    const { origin, pathname } = new URL(url);
    this.url = url;
    this.base = origin + (pathname.endsWith('/') ? pathname.slice(0, -1) : '');
    this.origins = [...new Set([origin, ...origins.map((other) => new URL(other).origin)])];
  }

  owns(url: string): boolean {
    return this.origins.includes(URL.parse(url)?.origin ?? '');
  }

  /** The path, query and fragment of an address on the app's own origin. Any other address is given whole. */
  pathOf(url: string): string {
    const parsed = URL.parse(url, this.url);
    if (!parsed || parsed.origin !== this.origins[0]) return url;
    const whole = parsed.origin + parsed.pathname + parsed.search + parsed.hash;
    return whole.slice(whole.startsWith(`${this.base}/`) ? this.base.length : parsed.origin.length);
  }
}
