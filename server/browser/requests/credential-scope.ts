import type { BrowserOptions } from '../../../sdk/protocol.ts';
import { isSameSite } from '../../network/index.ts';

/** These say who is browsing and prove nothing, so every site gets them. */
const publicHeaders = new Set(['user-agent', 'accept-language']);

/** Whether its name says that it carries one. A challenge, such as `WWW-Authenticate`, does not. */
export function isCredentialHeader(name: string): boolean {
  return /auth|token|secret|key|pass/i.test(name) && !/^:authority$|-authenticate$/i.test(name);
}

/** Any other header may be a credential, whatever its name. */
export function splitHeaders({ headers = {} }: BrowserOptions): Record<'shared' | 'scoped', [string, string][]> {
  const entries = Object.entries(headers);
  const shared = entries.filter(([name]) => publicHeaders.has(name.toLowerCase()));
  return { shared, scoped: entries.filter((entry) => !shared.includes(entry)) };
}

/** Which origins get a context's `headers` and `httpCredentials`: those given, or else the first site that it opens. */
export class CredentialScope {
  #firstSite?: URL;
  readonly #warn: (sentence: string) => void;

  constructor(warn: (sentence: string) => void) {
    this.#warn = warn;
  }

  noteOpened(url: string): void {
    if (/^https?:/.test(url)) this.#firstSite ??= new URL(url);
  }

  covers(url: string, given: string[] | undefined): boolean {
    if (!URL.canParse(url)) return false;
    const asked = new URL(url);
    if (given) return given.some((origin) => new URL(origin).origin === asked.origin);
    return this.#firstSite !== undefined && isSameSite(this.#firstSite, asked);
  }

  /** What to answer a site with that asks for a password. */
  loginFor(url: string, { httpCredentials, credentialOrigins }: BrowserOptions): BrowserOptions['httpCredentials'] {
    const given = httpCredentials?.origin ? [httpCredentials.origin] : credentialOrigins;
    if (this.covers(url, given)) return httpCredentials;
    if (httpCredentials && !given) this.noteWithheld('httpCredentials', url);
    return undefined;
  }

  /** For a caller that named no origins, and so may not know. */
  noteWithheld(option: 'headers' | 'httpCredentials', url: string): void {
    if (!/^https?:/.test(url)) return;
    const first = this.#firstSite ? `, ${this.#firstSite.origin}` : '';
    this.#warn(
      `${option} were not sent to ${new URL(url).origin}: they go only to the first site that is opened${first}. ` +
        'To choose the origins, list them all in credentialOrigins.',
    );
  }
}
