import { EventEmitter } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import Chrome from 'chrome-remote-interface/lib/chrome.js';
import { messageOf } from '../../../util/errors.ts';
import { CallError } from '../call-error.ts';
import { MessageReader, maxReplyBytes, maxReplyValues, type RawMessage } from './message-reader.ts';

/** Is responsible for the events of a target. */
export interface EventGuard {
  /** Called for every event, even one with no listener. */
  count(bytes: number): void;
  /** An event was too large or its listener threw, so what we know of the target may be wrong from now on. */
  fail(reason: CallError): void;
}

const maxUnsentBytes = 2 ** 20;

function replyTooLarge(): CallError {
  const limits = `${maxReplyBytes / 2 ** 20} MB or ${maxReplyValues.toLocaleString('en')} values`;
  return new CallError('LIMIT_EXCEEDED', `the page's answer is larger than the limit of ${limits}`, {
    hint: 'Ask for less at a time: a part of the page, or a slice of the value.',
  });
}

/** chrome-remote-interface over `--remote-debugging-pipe`: with no port open, no page or other process can reach CDP. */
export class PipeClient extends Chrome {
  /** By session. The browser's own is under `undefined`. */
  readonly guards = new Map<string | undefined, EventGuard>();
  /** By session: takes all of its events, in place of the listeners. */
  readonly taps = new Map<string | undefined, (method: string, params: unknown) => void>();
  bytesRead = 0;
  readonly #toChrome: Writable;
  /** Calls that wait for room in the pipe. As text, a mock that a page asks for a thousand times would be there as often. */
  readonly #backlog = new Set<() => void>();

  constructor(toChrome: Writable, fromChrome: Readable, reader = new MessageReader()) {
    super({ target: 'ws://pipe', protocol: { domains: [] } }, new EventEmitter());
    this.#toChrome = toChrome;
    toChrome.on('drain', () => this.#sendBacklog());
    this._ws = {
      send(message, sent): void {
        // Calls made in one tick leave in one write.
        if (!toChrome.writableCorked) {
          toChrome.cork();
          process.nextTick(() => toChrome.uncork());
        }
        toChrome.write(`${message}\0`);
        sent();
      },
    };
    fromChrome.on('data', (chunk: Buffer) => {
      this.bytesRead += chunk.length;
      // A task for each message, so that whoever awaits a reply acts on it before the events that follow it.
      for (const message of reader.read(chunk)) setImmediate(() => this.#deliver(message));
      // One chunk for each turn of the event loop: a browser that floods us then holds up no other.
      fromChrome.pause();
      setImmediate(() => fromChrome.resume());
    });
  }

  protected override async _connectToWebSocket(): Promise<void> {}

  /** `abandon` frees what the library would keep for ever for a call that is never answered. */
  request(method: string, params: object, sessionId?: string): { reply: Promise<unknown>; abandon(): void } {
    let id = -1;
    let send = (): void => {};
    const reply = new Promise((resolve, reject) => {
      send = () => {
        id = this._nextCommandId;
        this.send(method, params, sessionId).then(resolve, reject);
      };
    });
    this.#backlog.add(send);
    this.#sendBacklog();
    return { reply, abandon: () => this.#backlog.delete(send) || delete this._callbacks[id] };
  }

  #sendBacklog(): void {
    for (const send of this.#backlog) {
      if (this.#toChrome.writableLength > maxUnsentBytes) return;
      this.#backlog.delete(send);
      send();
    }
  }

  #deliver({ id, method, sessionId, size, json }: RawMessage): void {
    const guard = this.guards.get(sessionId);
    if (method) guard?.count(size);
    if (id !== undefined && !this._callbacks[id]) return;
    const tap = method && this.taps.get(sessionId);
    if (method && !tap && this.listenerCount(`${method}.${sessionId}`) === 0) return;
    try {
      if (json && tap) tap(method, JSON.parse(json.toString()).params);
      else if (json) this._handleMessage(JSON.parse(json.toString()));
      else if (id !== undefined) this._callbacks[id]?.(replyTooLarge());
      else guard?.fail(new CallError('LIMIT_EXCEEDED', `the page was stopped: it sent too large an event (${method})`));
    } catch (error) {
      guard?.fail(
        new CallError('PAGE_CRASHED', `Chrome's ${method ?? 'reply'} could not be read: ${messageOf(error)}`),
      );
    }
    if (id !== undefined) delete this._callbacks[id];
  }
}
