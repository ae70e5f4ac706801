import { EventEmitter } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import Chrome from 'chrome-remote-interface/lib/chrome.js';

/** chrome-remote-interface over `--remote-debugging-pipe`: with no port open, no page or other process can reach CDP. */
export class PipeClient extends Chrome {
  constructor(toChrome: Writable, fromChrome: Readable) {
    super({ target: 'ws://pipe', protocol: { domains: [] } }, new EventEmitter());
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
    let partial: Buffer[] = [];
    fromChrome.on('data', (chunk: Buffer) => {
      let start = 0;
      for (let end = chunk.indexOf(0); end >= 0; end = chunk.indexOf(0, start)) {
        const message = Buffer.concat([...partial, chunk.subarray(start, end)]).toString();
        partial = [];
        start = end + 1;
        // A task for each message, so that whoever awaits a reply acts on it before the events that follow it.
        setImmediate(() => this._handleMessage(JSON.parse(message)));
      }
      if (start < chunk.length) partial.push(chunk.subarray(start));
    });
  }

  protected override async _connectToWebSocket(): Promise<void> {}

  /** `abandon` frees what the library would keep for ever for a call that is never answered. */
  request(method: string, params: object, sessionId?: string): { reply: Promise<unknown>; abandon(): void } {
    const id = this._nextCommandId;
    return { reply: this.send(method, params, sessionId), abandon: () => delete this._callbacks[id] };
  }
}
