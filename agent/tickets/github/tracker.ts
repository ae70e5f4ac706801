import { posix } from 'node:path';
import { z } from 'zod';
import { unique } from '../../base/text.ts';
import { Forge } from '../forge/forge.ts';
import { forgeKey } from '../forge/keys.ts';
import { explain, type Post } from '../forge/shapes.ts';
import type { Attachment } from '../ticket.ts';
import type { Api } from '../tracker/faults.ts';
import { TrackerHttp } from '../tracker/http.ts';
import type { TrackedTicket } from '../tracker/tracker.ts';
import type { GithubSettings } from './settings.ts';

const githubApi: Api = {
  name: 'GitHub',
  // With `full`, a body comes as HTML too, which has signed addresses for the pictures of a private repository.
  headers: { accept: 'application/vnd.github.full+json', 'user-agent': 'baas' },
  hints: {
    credentials: 'Check GITHUB_TOKEN, which may have expired.',
    slow: 'Try again later, or raise GITHUB_TIMEOUT.',
    notApi: 'Check GITHUB_SERVER_URL and GITHUB_API_URL.',
    redirect: 'Credentials are not sent there. Check GITHUB_SERVER_URL and GITHUB_API_URL.',
    network: 'Check GITHUB_SERVER_URL and the network.',
  },
  explain,
  interpret({ status, headers }) {
    const isLimited = headers.has('retry-after') || headers.get('x-ratelimit-remaining') === '0';
    return status === 403 && isLimited ? 429 : status;
  },
};

const found = z.object({ items: z.array(z.object({ html_url: z.string() })) }).transform(({ items }) => items);

export class Github extends Forge {
  readonly #workflowRun?: string;

  constructor({ site, api, token, timeoutMs, workflowRun }: GithubSettings, signal?: AbortSignal) {
    const options = { origin: new URL(api).origin, authorization: `Bearer ${token}`, timeoutMs, signal };
    super({ name: 'GitHub', site, api, http: new TrackerHttp(githubApi, options) });
    this.#workflowRun = workflowRun;
  }

  /** Some tokens may search only one of issues and pull requests at a time. */
  async search(query: string): Promise<string[]> {
    const namesKind = /(^|\s)(is|type):(issue|pr|pull-request)\b/.test(query);
    const keys: string[] = [];
    for (const q of namesKind ? [query] : [`${query} is:issue`, `${query} is:pull-request`]) {
      const request = { purpose: 'run the query', url: `${this.api}/search/issues`, query: { q, per_page: 100 } };
      keys.push(...(await this.http.pages(request, found)).flatMap(({ html_url }) => forgeKey(html_url) ?? []));
    }
    return unique(keys);
  }

  /** Files that were dropped into the text. No other link is followed. */
  protected attachmentsOf({ body, body_html }: Post): Attachment[] {
    const addressesIn = (text: string): URL[] =>
      unique(text.match(/https?:\/\/[^\s"'<>()]+/g) ?? []).flatMap((address) => URL.parse(address) ?? []);
    const isOwnHost = ({ origin, hostname }: URL): boolean =>
      origin === this.site || hostname.endsWith('.githubusercontent.com');
    const signed = addressesIn(body_html.replaceAll('&amp;', '&')).filter(isOwnHost);
    return addressesIn(body)
      .filter((link) => link.origin === this.site && link.pathname.startsWith('/user-attachments/'))
      .map((link) => {
        const id = posix.basename(link.pathname);
        const source = signed.find(({ pathname }) => pathname.includes(id)) ?? link;
        const name = posix.extname(id) ? id : id + posix.extname(source.pathname);
        // Its size is not known until it is fetched.
        return { name, size: 0, revision: link.pathname, read: () => this.download(name, source.href) };
      });
  }

  /** GitHub has no API for attaching a file. */
  protected evidenceFor(): Pick<TrackedTicket, 'evidenceUrl'> {
    return { evidenceUrl: this.#workflowRun };
  }
}
