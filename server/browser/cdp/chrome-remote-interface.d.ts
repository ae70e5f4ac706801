// The package has no pipe transport, so we subclass its client. These members are private to it: keep its version pinned.
declare module 'chrome-remote-interface/lib/chrome.js' {
  import { EventEmitter } from 'node:events';

  export default class Chrome extends EventEmitter {
    constructor(options: object, notifier: EventEmitter);
    send(method: string, params: object, sessionId?: string): Promise<unknown>;
    protected _ws: { send(message: string, sent: (error?: Error) => void): void };
    protected _callbacks: Record<number, (error: Error) => void>;
    protected _nextCommandId: number;
    protected _connectToWebSocket(): Promise<void>;
    protected _handleMessage(message: unknown): void;
  }
}
