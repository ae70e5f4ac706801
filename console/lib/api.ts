import { createContext, use } from 'react';
import { BaasClient, ConnectionError, HttpError } from '../../sdk/index.ts';
import { type Caller, callerOf } from './caller.ts';

interface Account {
  /** Signs out every tab, and erases their drafts. */
  signOut(): void;
  /** Asks for another key, and keeps the work of this tab. */
  signInAgain(refusal?: Error): void;
}

/** The SDK's client, plus file downloads and streams. */
export class Api extends BaasClient {
  readonly caller: Caller;
  readonly #key: string;

  constructor(
    key: string,
    readonly account: Account = { signOut() {}, signInAgain() {} },
  ) {
    // The page is at /console, perhaps below a gateway's prefix.
    super({ url: new URL('.', location.href).href, apiKey: key, retries: 1 });
    this.caller = callerOf(key);
    this.#key = key;
  }

  async file(path: string, signal?: AbortSignal): Promise<Blob> {
    return (await this.#get(path, signal)).blob();
  }

  /** Calls `receive` with each JSON line of a stream, and resolves at its end. */
  async follow<Line>(path: string, signal: AbortSignal, receive: (line: Line) => void): Promise<void> {
    const reader = (await this.#get(path, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = '';
    while (reader) {
      const { value, done } = await reader.read().catch((cause: unknown) => this.#lost(cause));
      if (done) return;
      const lines = (unfinished + value).split('\n');
      unfinished = lines.pop() ?? '';
      for (const line of lines) if (line.trim()) receive(JSON.parse(line));
    }
  }

  async #get(path: string, signal?: AbortSignal): Promise<Response> {
    const headers = { authorization: `Bearer ${this.#key}` };
    const response = await fetch(this.url + path, { headers, signal }).catch((cause: unknown) => this.#lost(cause));
    if (response.ok) return response;
    const unexpected = { code: 'UNEXPECTED_REPLY', message: `The server answered with status ${response.status}.` };
    throw new HttpError(response.status, await response.json().catch(() => unexpected));
  }

  #lost(cause: unknown): never {
    throw new ConnectionError(`The connection to ${this.url} broke.`, { mayHaveRun: true, cause });
  }
}

export const ApiContext = createContext<Api | undefined>(undefined);

export function useApi(): Api {
  const api = use(ApiContext);
  if (!api) throw new Error('Nobody is signed in.');
  return api;
}

/** `crypto.randomUUID` is missing on pages served over plain HTTP. */
export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof HttpError && error.status === status;
}
