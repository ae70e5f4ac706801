import type { NetworkRequest } from '../../sdk/protocol.ts';
import type { EgressProxy } from '../network/index.ts';
import type { CdpSession } from './cdp.ts';
import type { Frame } from './frame.ts';
import { BoundedList, clip, type Journal } from './journal.ts';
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
const BACKGROUND_TYPES = new Set(['eventsource', 'websocket', 'media', 'ping', 'prefetch', 'cspviolationreport']);
/** A script's request whose body is still coming after this long is a stream. */
const STREAM_AFTER_MS = 1000;
/** Beyond this many, the oldest are no longer waited for. */
const MAX_OPEN = 2000;
const MAX_NAME_CHARS = 200;
/** What Chrome reports when our proxy could not, or would not, connect. */
const PROXY_FAILURE = /SOCKS|PROXY|TUNNEL|EMPTY_RESPONSE|CONNECTION_CLOSED/;

export interface RequestFailure {
  netError: string;
  /** Names the setting when the network policy is the cause. */
  message: string;
  blocked: boolean;
}

/** The requests of one context: a bounded record, and those still open. */
export class Traffic {
  readonly records = new BoundedList<NetworkRequest>(1000);
  readonly responses = new Responses((sentence) => this.journal.warnings.add(sentence));
  /** Counts the answers to navigations, redirects too. Before the first, no page can have run. */
  documentAnswers = 0;
  private readonly ended = new BoundedList<OpenRequest>(50);
  private readonly open = new Map<string, OpenRequest>();
  private readonly onChange = new Set<(request: OpenRequest) => void>();
  private sequence = 0;

  constructor(
    private readonly journal: Journal,
    private readonly proxy: EgressProxy,
    private readonly inspectsWrites: () => boolean,
  ) {}

  get bytes(): number {
    return [...this.open.values()].reduce(
      (sum, { url }) => sum + 2 * url.length,
      this.records.bytes + this.responses.bytes,
    );
  }

  listenTo(session: CdpSession, frameOf: (frameId: string | undefined) => Frame): void {
    session.on('Network.requestWillBeSent', ({ requestId, loaderId, request, redirectResponse, type, frameId }) => {
      const previous = this.open.get(requestId);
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
        method: clip(method, MAX_NAME_CHARS),
        url: clip(url),
        status: 0,
        type: (type ?? 'other').toLowerCase(),
        sequence: ++this.sequence,
      };
      if (this.inspectsWrites() && isWrite(method)) record.fingerprint = fingerprintOf(request);
      this.records.add(record);
      // The end of a worker's script is reported to that worker, which for a shared one we never hear from.
      if (!loaderId && type !== 'Fetch' && type !== 'XHR') return;
      const opened = { record, url: record.url, frame, loaderId, startedAt: performance.now(), receivedBytes: 0 };
      this.open.set(requestId, opened);
      const [oldest = ''] = this.open.keys();
      if (this.open.size > MAX_OPEN) this.open.delete(oldest);
      for (const listener of this.onChange) listener(opened);
    });
    session.on('Network.responseReceived', ({ requestId, loaderId, response, type, frameId }) => {
      if (type === 'Document') {
        this.documentAnswers++;
        frameOf(frameId).response = {
          loaderId,
          status: response.status,
          mimeType: clip(response.mimeType, MAX_NAME_CHARS),
        };
      }
      const request = this.open.get(requestId);
      if (!request) return;
      request.record.status = response.status;
      request.answeredAt = performance.now();
      this.responses.note(session, requestId, request.record.method, response);
      if (response.mimeType === 'text/event-stream') request.record.type = 'eventsource';
      // The browser asks for an icon unbidden, and many sites have none.
      if (response.status >= 400 && !request.url.endsWith('/favicon.ico'))
        this.report(request, `answered ${response.status}`);
    });
    session.on('Network.dataReceived', ({ requestId, dataLength }) => {
      const request = this.open.get(requestId);
      if (request) request.receivedBytes += dataLength;
    });
    session.on('Network.loadingFinished', ({ requestId }) => {
      const { record, receivedBytes = 0 } = this.open.get(requestId) ?? {};
      if (
        record &&
        this.inspectsWrites() &&
        isWrite(record.method) &&
        record.type !== 'document' &&
        record.status < 300
      )
        inspectReply(session, requestId, record, receivedBytes);
      this.responses.noteBody(requestId, 'whole');
      this.finish(requestId);
    });
    session.on('Network.loadingFailed', ({ requestId, errorText, canceled, corsErrorStatus, blockedReason }) => {
      this.responses.noteBody(requestId, 'cut');
      const request = this.open.get(requestId);
      if (!request) return;
      const { record, frame, url } = request;
      const detail = corsErrorStatus ? `CORS: ${corsErrorStatus.corsError}` : blockedReason;
      const failure = this.explain(url, detail ? `${errorText} (${detail})`.trim() : errorText);
      if (!canceled || record.status === 0) record.failure = failure.netError;
      if (!canceled && record.status < 400) this.report(request, `failed: ${failure.message}`);
      if (record.type === 'document') frame.navigationFailed(requestId, canceled ? undefined : failure);
      this.finish(requestId);
    });
  }

  explain(url: string, errorText: string): RequestFailure {
    const cause = PROXY_FAILURE.test(errorText) ? this.proxy.failureFor(url) : undefined;
    if (!cause) return { netError: errorText, message: errorText, blocked: false };
    return {
      ...cause,
      message: cause.message.includes(cause.netError) ? cause.message : `${cause.netError}: ${cause.message}`,
    };
  }

  /** The open requests that somebody could be waiting for: not streams. */
  inFlight(): OpenRequest[] {
    const now = performance.now();
    return [...this.open.values()].filter(({ record: { type }, answeredAt = now }) => {
      const streams = ['fetch', 'xhr', 'other'].includes(type) && now - answeredAt > STREAM_AFTER_MS;
      return !streams && !BACKGROUND_TYPES.has(type);
    });
  }

  /** Those of `navigator.sendBeacon` that have had no answer. */
  openBeacons(): OpenRequest[] {
    return [...this.open.values()].filter(({ record, answeredAt }) => record.type === 'ping' && !answeredAt);
  }

  justEnded(withinMs: number): OpenRequest[] {
    return this.ended.entries.filter(({ endedAt = 0 }) => performance.now() - endedAt < withinMs);
  }

  /** Streams and long polls count too. */
  hasAnyOpen(): boolean {
    return this.open.size > 0;
  }

  /** Calls the listener whenever a request that is not a background one starts or ends. */
  watch(listener: (request: OpenRequest) => void): Disposable {
    const filtered = (request: OpenRequest): void => {
      if (!BACKGROUND_TYPES.has(request.record.type)) listener(request);
    };
    this.onChange.add(filtered);
    return { [Symbol.dispose]: () => this.onChange.delete(filtered) };
  }

  /** Chrome does not always report the end of requests whose document has gone. */
  forgetRequestsOf(frame: Frame, exceptLoaderId?: string): void {
    for (const [id, request] of this.open) {
      if (request.frame !== frame || request.loaderId === exceptLoaderId) continue;
      this.open.delete(id);
      this.responses.noteBody(id, 'unwatched');
    }
  }

  private finish(requestId: string): void {
    const request = this.open.get(requestId);
    this.open.delete(requestId);
    if (!request) return;
    request.endedAt = performance.now();
    this.ended.add(request);
    for (const listener of this.onChange) listener(request);
  }

  private report({ record }: OpenRequest, what: string): void {
    this.journal.problems.add({ kind: 'requestFailed', text: `${record.method} ${record.url} ${what}`, ...record });
  }
}
