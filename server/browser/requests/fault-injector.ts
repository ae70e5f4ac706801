// With the option `faultInjection`, a context records what its pages exchange with servers, and can spoil some of it.
import type { Protocol } from 'devtools-protocol';
import type { Exchange, Fault } from '../../../sdk/protocol.ts';
import { type CdpSession, ignoreFailure } from '../cdp/session.ts';
import { BoundedList, clip } from '../journal.ts';

type Paused = Protocol.Fetch.RequestPausedEvent;

const maxExchanges = 50;
const maxBodyBytes = 256 * 1024;
const types = ['Document', 'XHR', 'Fetch'];
/** Any other reply may be a file, or a stream that never ends. */
const textReply = /json\b|html|xml|javascript|text\/plain/;
/** They describe the bytes that were on the wire. */
const wireHeaders = ['content-length', 'content-encoding', 'transfer-encoding'];

/** Latin-1 keeps every byte, also those of an upload. */
function replaced(bytes: Buffer, [from, to]: [string, string]): Buffer {
  const spellings = [
    (text: string): string => text,
    (text: string): string => JSON.stringify(text).slice(1, -1),
    (text: string): string => new URLSearchParams({ '': text }).toString().slice(1),
    encodeURIComponent,
  ].map((spell) => [from, to].map((text) => Buffer.from(spell(text)).toString('latin1')));
  const text = bytes.toString('latin1');
  const [old, next = ''] = spellings.find(([spelling = '']) => text.includes(spelling)) ?? [];
  return old ? Buffer.from(text.split(old).join(next), 'latin1') : bytes;
}

/** Empty when Chrome does not hand all of it over, as with a file from disk. */
function bodyOf({ postDataEntries: entries = [] }: Protocol.Network.Request): Buffer {
  const parts = entries.flatMap(({ bytes }) => (bytes === undefined ? [] : Buffer.from(bytes, 'base64')));
  return Buffer.concat(parts.length === entries.length ? parts : []);
}

export class FaultInjector {
  readonly exchanges = new BoundedList<Exchange>(maxExchanges);
  #fault: Fault | undefined;
  #strikes = 0;

  /** Replaces the fault, and gives how many requests the last one has changed. */
  inject(fault: Fault | undefined): number {
    const strikes = this.#strikes;
    this.#fault = fault;
    this.#strikes = 0;
    return strikes;
  }

  /** Answers a request, or sends it on so that it pauses again with its reply. */
  onRequest(session: CdpSession, paused: Paused, headers: Protocol.Fetch.HeaderEntry[] | undefined): Promise<void> {
    const { requestId, request, resourceType } = paused;
    const { reply, replaceSent } = this.#faultFor(paused) ?? {};
    if (reply) {
      this.#strikes++;
      const responseHeaders = Object.entries(reply.headers).map(([name, value]) => ({ name, value }));
      const body = Buffer.from(reply.body).toString('base64');
      return session.send('Fetch.fulfillRequest', { requestId, responseCode: reply.status, responseHeaders, body });
    }
    const postData = replaceSent && this.#spoilt(bodyOf(request), replaceSent);
    const interceptResponse = types.includes(resourceType);
    return session.send('Fetch.continueRequest', { requestId, headers, postData, interceptResponse });
  }

  async onReply(session: CdpSession, paused: Paused): Promise<void> {
    const { requestId, request, responseStatusCode: status, responseHeaders = [] } = paused;
    const named = responseHeaders.map(({ name, value }) => [name.toLowerCase(), value] as const);
    const { 'content-type': type = '', 'content-length': length } = Object.fromEntries(named);
    const isRead = status !== undefined && textReply.test(type) && Number(length ?? 0) <= maxBodyBytes;
    const read = isRead ? await session.send('Fetch.getResponseBody', { requestId }).catch(() => undefined) : undefined;
    const bytes = Buffer.from(read?.body ?? '', read?.base64Encoded ? 'base64' : 'utf8');
    const kept = named.filter(([name]) => !wireHeaders.includes(name));
    if (status !== undefined && bytes.length <= maxBodyBytes) {
      // A cookie is a credential, and played back it would bring the recorded session with it.
      const headers = Object.fromEntries(kept.filter(([name]) => name !== 'set-cookie'));
      const sent = bodyOf(request).toString('utf8', 0, maxBodyBytes);
      const reply = { status, headers, body: bytes.toString() };
      this.exchanges.add({ method: clip(request.method), url: clip(request.url), sent, reply });
    }
    const { replaceReceived } = this.#faultFor(paused) ?? {};
    const body = replaceReceived && this.#spoilt(bytes, replaceReceived);
    const headers = kept.map(([name, value]) => ({ name, value }));
    ignoreFailure(
      body && status
        ? session.send('Fetch.fulfillRequest', { requestId, responseCode: status, responseHeaders: headers, body })
        : session.send('Fetch.continueRequest', { requestId }),
    );
  }

  #faultFor({ request, resourceType }: Paused): Fault | undefined {
    const [wanted = [], actual] = [this.#fault?.path.split('/'), URL.parse(request.url)?.pathname.split('/') ?? []];
    const isAtPath = wanted.length === actual.length && wanted.every((part, at) => part === '*' || part === actual[at]);
    return isAtPath && types.includes(resourceType) && this.#fault?.method === request.method ? this.#fault : undefined;
  }

  /** In base64, or undefined if the text is not in it. */
  #spoilt(bytes: Buffer, replacement: [string, string]): string | undefined {
    const changed = replaced(bytes, replacement);
    if (changed === bytes) return undefined;
    this.#strikes++;
    // To Chrome, an empty body means that the request keeps its own.
    return (changed.length > 0 ? changed : Buffer.from(' ')).toString('base64');
  }
}
