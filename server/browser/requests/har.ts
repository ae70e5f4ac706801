// Writes a network log as HAR 1.2, which is safe to attach to a ticket.
import { setImmediate as yieldTurn } from 'node:timers/promises';
import type { Entry, Har, Header, Timings } from 'har-format';
import { Masker, maskText } from '../../../masking/index.ts';
import { version } from '../../version.ts';
import type { BrowserContext } from '../context.ts';
import { isCredentialHeader, splitHeaders } from './credential-scope.ts';
import type { Hop, NetworkLog } from './network-log.ts';

/** A shorter value would mask ordinary words and numbers. Cookies hold settings too, so they need more. */
const [minCredentialChars, minCookieChars] = [8, 16];
/** Each is searched for in a dozen spellings. Past this, the oldest are masked only where they were found. */
const maxCredentialChars = 100_000;
/** How the names end that OAuth, APIs and login forms use. */
const credentialName = '(?:passw(?:or)?d|secret|token|api[_-]?key)';
/** The value of such a field in JSON, in a multipart form, or in a plain form or a query. */
const credentialField = new RegExp(
  [
    String.raw`(?<=${credentialName}"\s?:\s?")(?:[^"\\]|\\.)+`,
    String.raw`(?<=${credentialName}"\r\n\r\n).+`,
    String.raw`(?<=${credentialName}=)[^&\s"'<>#;]+`,
  ].join('|'),
  'gi',
);
const cookieValue = { cookie: /(?<=(?:^|;)[^=;]*=)[^;]+/g, 'set-cookie': /(?<=^[^=;]*=)[^;]+/g };

/** Chrome joins the values of a repeated header with line breaks. */
function listOf(headers: Record<string, string> = {}): Header[] {
  return Object.entries(headers).flatMap(([name, values]) => values.split('\n').map((value) => ({ name, value })));
}

function headerIn(headers: Header[], wanted: string): string {
  return headers.find(({ name }) => name.toLowerCase() === wanted)?.value ?? '';
}

/** Hides the session's secrets, and whatever the traffic itself shows to be a credential, wherever it turns up. */
class Redactor {
  readonly #masker = new Masker({ ownFields: [] });
  readonly #givenHeaders: Set<string>;

  constructor({ secrets, options }: BrowserContext, hops: Hop[]) {
    this.#givenHeaders = new Set(splitHeaders(options).scoped.map(([name]) => name.toLowerCase()));
    let chars = 0;
    const found = [...new Set(hops.toReversed().flatMap((hop) => this.#credentialsIn(hop)))];
    const latest = found.filter(({ length }) => {
      chars += length;
      return chars <= maxCredentialChars;
    });
    this.#masker.add([...(secrets?.values ?? []), ...latest]);
  }

  text(text: string): string {
    return this.#masker.mask(text).replace(credentialField, maskText);
  }

  headers(headers: Record<string, string> | undefined): Header[] {
    return listOf(headers).map(({ name, value }) => {
      const { pattern } = this.#credentialPart(name) ?? {};
      return { name, value: pattern ? this.#masker.mask(value.replace(pattern, maskText)) : this.text(value) };
    });
  }

  #credentialPart(header: string): { pattern: RegExp; minChars: number } | undefined {
    const name = header.toLowerCase();
    if (name === 'cookie' || name === 'set-cookie') return { pattern: cookieValue[name], minChars: minCookieChars };
    if (!this.#givenHeaders.has(name) && !isCredentialHeader(name)) return undefined;
    // The scheme, such as "Bearer", stays.
    return { pattern: name.endsWith('authorization') ? /(?<=^\w+ ).+|^\S+$/g : /.+/g, minChars: minCredentialChars };
  }

  #credentialsIn({ request, response, body }: Hop): string[] {
    const inHeaders = [...listOf(request.headers), ...listOf(response?.headers)].flatMap(({ name, value }) => {
      const part = this.#credentialPart(name);
      return part ? (value.match(part.pattern) ?? []).filter(({ length }) => length >= part.minChars) : [];
    });
    const inFields = [request.url, request.postData, body?.body].flatMap((text) => text?.match(credentialField) ?? []);
    return [...inHeaders, ...inFields.filter(({ length }) => length >= minCredentialChars)];
  }
}

function timingsOf({ ms, response }: Hop): Required<Pick<Timings, 'blocked' | 'send' | 'wait' | 'receive'>> {
  const { sendStart = 0, sendEnd = 0, receiveHeadersEnd = ms ?? 0 } = response?.timing ?? {};
  const span = (from: number, to: number): number => Math.max(0, Math.round(to - Math.max(0, from)));
  return {
    blocked: span(0, sendStart),
    send: span(sendStart, sendEnd),
    wait: span(sendEnd, receiveHeadersEnd),
    receive: span(receiveHeadersEnd, ms ?? 0),
  };
}

function entryOf(hop: Hop, redactor: Redactor): Entry {
  const { request, response, body } = hop;
  const url = redactor.text(request.url);
  const [sent, received] = [redactor.headers(request.headers), redactor.headers(response?.headers)];
  const common = { httpVersion: response?.protocol ?? '', cookies: [], headersSize: -1, bodySize: -1 };
  const timings = timingsOf(hop);
  const leftOut = 'Left out: it is too large, no text, or part of the look of the page.';
  return {
    startedDateTime: new Date(hop.startedAt).toISOString(),
    time: Object.values(timings).reduce((sum, ms) => sum + ms),
    request: {
      ...common,
      method: request.method,
      url: url.replaceAll(maskText, encodeURIComponent(maskText)),
      headers: sent,
      queryString: [...(URL.parse(url)?.searchParams ?? [])].map(([name, value]) => ({ name, value })),
      postData: request.hasPostData
        ? {
            mimeType: headerIn(sent, 'content-type'),
            text: redactor.text(request.postData ?? ''),
            comment: request.postData === undefined ? leftOut : undefined,
          }
        : undefined,
    },
    response: {
      ...common,
      status: response?.status ?? 0,
      statusText: redactor.text(response?.statusText ?? ''),
      headers: received,
      redirectURL: headerIn(received, 'location'),
      content: {
        size: hop.size || Buffer.byteLength(body?.body ?? ''),
        mimeType: headerIn(received, 'content-type') || 'x-unknown',
        text: body && redactor.text(body.body),
        comment: !body && hop.size > 0 ? leftOut : undefined,
      },
      ...(hop.failure && { _error: redactor.text(hop.failure) }),
    },
    cache: {},
    timings,
  };
}

export async function writeHar(context: BrowserContext, log: NetworkLog): Promise<Buffer> {
  const hops = await log.hops();
  const redactor = new Redactor(context, hops);
  const entries: Entry[] = [];
  for (const hop of hops) {
    entries.push(entryOf(hop, redactor));
    if (hop.body) await yieldTurn();
  }
  const comment = log.dropped > 0 ? `The HAR lacks the ${log.dropped} oldest requests, which had no room.` : undefined;
  if (comment) context.journal.warnings.add(comment);
  const har: Har = { log: { version: '1.2', creator: { name: 'BaaS', version }, entries, comment } };
  return Buffer.from(JSON.stringify(har));
}
