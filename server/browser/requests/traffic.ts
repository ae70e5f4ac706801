import type { NetworkRequest } from '../../../sdk/protocol.ts';
import type { EgressProxy } from '../../network/index.ts';
import type { CdpSession } from '../cdp/session.ts';
import type { Frame } from '../frame.ts';
import { BoundedList, clip, type Journal } from '../journal.ts';
import { Responses } from './responses.ts';
import { fingerprintOf, inspectReply, isWrite } from './write-inspector.ts';

export interface OpenRequest {
  record: NetworkRequest;
  url: string;
  frame: Frame;
  loaderId: string;
  startedAt: number;
  /** When its headers arrived. */
  answeredAt?: number;
  endedAt?: number;
  /** Of its body, so far. */
  receivedBytes: number;
}

/** These stay open by design, or nothing waits for them. */
const backgroundTypes = new Set(['eventsource', 'websocket', 'media', 'ping', 'prefetch', 'cspviolationreport']);
/** A script's request whose body is still coming after this long is a stream. */
const streamAfterMs = 1000;
/** Beyond this many, the oldest are no longer waited for. */
const maxOpen = 2000;
const maxNameChars = 200;
/** What Chrome reports when our proxy could not, or would not, connect. */
const proxyFailure = /SOCKS|PROXY|TUNNEL|EMPTY_RESPONSE|CONNECTION_CLOSED/;

export interface RequestFailure {
  netError: string;
  /** Names the setting when the network policy is the cause. */
  message: string;
  blocked: boolean;
}

/** The requests of one context: a bounded record, and those still open. */
export class Traffic {
  readonly records = new BoundedList<NetworkRequest>(1000);
  readonly responses = new Responses((sentence) => this.#journal.warnings.add(sentence));
  /** Counts the answers to navigations, redirects too. Before the first, no page can have run. */
  documentAnswers = 0;
  readonly #ended = new BoundedList<OpenRequest>(50);
  readonly #open = new Map<string, OpenRequest>();
  readonly #onChange = new Set<(request: OpenRequest) => void>();
  #sequence = 0;
  readonly #journal: Journal;
  readonly #proxy: EgressProxy;
  readonly #inspectsWrites: () => boolean;

  constructor(journal: Journal, proxy: EgressProxy, inspectsWrites: () => boolean) {
    this.#journal = journal;
    this.#proxy = proxy;
    this.#inspectsWrites = inspectsWrites;
  }

  get bytes(): number {
    return [...this.#open.values()].reduce(
      (sum, { url }) => sum + 2 * url.length,
      this.records.bytes + this.responses.bytes,
    );
  }

  listenTo(session: CdpSession, frameOf: (frameId: string | undefined) => Frame): void {
    session.on('Network.requestWillBeSent', ({ requestId, loaderId, request, redirectResponse, type, frameId }) => {
      const previous = this.#open.get(requestId);
      if (previous && redirectResponse) {
        previous.record.status = redirectResponse.status;
        this.responses.note(session, requestId, previous.record.method, redirectResponse);
      }
      if (redirectResponse) this.documentAnswers++;
      const { url, method } = request;
      const frame = frameOf(frameId);
      if (type === 'Document' && requestId === loaderId) frame.navigationStarted(loaderId, url);
      if (url.startsWith('data:') || type === 'Preflight') return;
      const record: NetworkRequest = {
        method: clip(method, maxNameChars),
        url: clip(url),
        status: 0,
        type: (type ?? 'other').toLowerCase(),
        sequence: ++this.#sequence,
      };
      if (this.#inspectsWrites() && isWrite(method)) record.fingerprint = fingerprintOf(request);
      this.records.add(record);
      // The end of a worker's script is reported to that worker, which for a shared one we never hear from.
      if (!loaderId && type !== 'Fetch' && type !== 'XHR') return;
      const opened = { record, url: record.url, frame, loaderId, startedAt: performance.now(), receivedBytes: 0 };
      this.#open.set(requestId, opened);
      const [oldest = ''] = this.#open.keys();
      if (this.#open.size > maxOpen) this.#open.delete(oldest);
      for (const listener of this.#onChange) listener(opened);
    });
    session.on('Network.responseReceived', ({ requestId, loaderId, response, type, frameId }) => {
      if (type === 'Document') {
        this.documentAnswers++;
        frameOf(frameId).response = {
          loaderId,
          status: response.status,
          mimeType: clip(response.mimeType, maxNameChars),
        };
      }
      const request = this.#open.get(requestId);
      if (!request) return;
      request.record.status = response.status;
      request.answeredAt = performance.now();
      this.responses.note(session, requestId, request.record.method, response);
      if (response.mimeType === 'text/event-stream') request.record.type = 'eventsource';
      // The browser asks for an icon unbidden, and many sites have none.
      if (response.status >= 400 && !request.url.endsWith('/favicon.ico'))
        this.#report(request, `answered ${response.status}`);
    });
    session.on('Network.dataReceived', ({ requestId, dataLength }) => {
      const request = this.#open.get(requestId);
      if (request) request.receivedBytes += dataLength;
    });
    session.on('Network.loadingFinished', ({ requestId }) => {
      const { record, receivedBytes = 0 } = this.#open.get(requestId) ?? {};
      if (
        record &&
        this.#inspectsWrites() &&
        isWrite(record.method) &&
        record.type !== 'document' &&
        record.status < 300
      )
        inspectReply(session, requestId, record, receivedBytes);
      this.responses.noteBody(requestId, 'whole');
      this.#finish(requestId);
    });
    session.on('Network.loadingFailed', ({ requestId, errorText, canceled, corsErrorStatus, blockedReason }) => {
      this.responses.noteBody(requestId, 'cut');
      const request = this.#open.get(requestId);
      if (!request) return;
      const { record, frame, url } = request;
      const detail = corsErrorStatus ? `CORS: ${corsErrorStatus.corsError}` : blockedReason;
      const failure = this.explain(url, detail ? `${errorText} (${detail})`.trim() : errorText);
      if (!canceled || record.status === 0) record.failure = failure.netError;
      if (!canceled && record.status < 400) this.#report(request, `failed: ${failure.message}`);
      if (record.type === 'document') frame.navigationFailed(requestId, canceled ? undefined : failure);
      this.#finish(requestId);
    });
  }

  explain(url: string, errorText: string): RequestFailure {
    const cause = proxyFailure.test(errorText) ? this.#proxy.failureFor(url) : undefined;
    if (!cause) return { netError: errorText, message: errorText, blocked: false };
    return {
      ...cause,
      message: cause.message.includes(cause.netError) ? cause.message : `${cause.netError}: ${cause.message}`,
    };
  }

  /** The open requests that somebody could be waiting for: not streams. */
  inFlight(): OpenRequest[] {
    const now = performance.now();
    return [...this.#open.values()].filter(({ record: { type }, answeredAt = now }) => {
      const streams = ['fetch', 'xhr', 'other'].includes(type) && now - answeredAt > streamAfterMs;
      return !streams && !backgroundTypes.has(type);
    });
  }

  /** Those of `navigator.sendBeacon` that have had no answer. */
  openBeacons(): OpenRequest[] {
    return [...this.#open.values()].filter(({ record, answeredAt }) => record.type === 'ping' && !answeredAt);
  }

  justEnded(withinMs: number): OpenRequest[] {
    return this.#ended.entries.filter(({ endedAt = 0 }) => performance.now() - endedAt < withinMs);
  }

  /** Streams and long polls count too. */
  hasAnyOpen(): boolean {
    return this.#open.size > 0;
  }

  /** Calls the listener whenever a request that is not a background one starts or ends. */
  watch(listener: (request: OpenRequest) => void): Disposable {
    const filtered = (request: OpenRequest): void => {
      if (!backgroundTypes.has(request.record.type)) listener(request);
    };
    this.#onChange.add(filtered);
    return { [Symbol.dispose]: () => this.#onChange.delete(filtered) };
  }

  /** Chrome does not always report the end of requests whose document has gone. */
  forgetRequestsOf(frame: Frame, exceptLoaderId?: string): void {
    for (const [id, request] of this.#open) {
      if (request.frame !== frame || request.loaderId === exceptLoaderId) continue;
      this.#open.delete(id);
      this.responses.noteBody(id, 'unwatched');
    }
  }

  #finish(requestId: string): void {
    const request = this.#open.get(requestId);
    this.#open.delete(requestId);
    if (!request) return;
    request.endedAt = performance.now();
    this.#ended.add(request);
    for (const listener of this.#onChange) listener(request);
  }

  #report({ record }: OpenRequest, what: string): void {
    this.#journal.problems.add({ kind: 'requestFailed', text: `${record.method} ${record.url} ${what}`, ...record });
  }
}
