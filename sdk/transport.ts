// The SDK is packed with no dependencies, so it has its own retries and its own few helpers.
import { millisecondsOf } from './duration.ts';
import { ConnectionError, HttpError } from './errors.ts';
import type { Duration, ErrorReply } from './protocol.ts';

declare global {
  // Lets the SDK's types check in a project that has neither the DOM's nor Node's.
  interface AbortSignal {
    readonly aborted: boolean;
  }
}

export interface Abortable {
  /** Ends the call, which then rejects with the signal's reason. A running program is cancelled. */
  signal?: AbortSignal;
}

export interface ClientOptions {
  /** `BAAS_URL` by default, or else `http://127.0.0.1:8090`. */
  url?: string;
  /** The server's key, or a token. `BAAS_API_KEY` by default. */
  apiKey?: string;
  /** How often to ask again when the server is busy or not ready: 4 by default. */
  retries?: number;
  /** Sent with every call to the server, as a gateway in front of it may require. Pages do not get them. */
  headers?: Record<string, string>;
  /** Gets the `warnings` of a call that gives only a value. By default `console.warn` does, once for each text. */
  onWarning?(warning: string): void;
}

export type HttpMethod = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

export interface RequestOptions extends Abortable {
  /** Sent as JSON. */
  body?: unknown;
  /** How long the server may take. Needed only past five minutes, when Node's `fetch` would give up. */
  mayTake?: Duration;
  /** For `POST /api/jobs`, which queues one job for each key. A random one by default. */
  idempotencyKey?: string;
}

interface Answer {
  status: number;
  headers: Headers;
  text: string;
}

export const idempotencyHeader = 'idempotency-key';
/** Tells the server where it is reached, which a proxy may hide from it. */
export const baseUrlHeader = 'baas-base-url';

const noKeyHint = "Set BAAS_API_KEY, or give the client an apiKey. `baas key` prints it on the server's machine.";
const gatewayFailures = [502, 503, 504];
const longestPauseMs = 60_000;
const neverConnected = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|ERR_SSL_WRONG_VERSION_NUMBER)$|CERT/;

export class Transport {
  readonly url: string;
  readonly #apiKey: string;
  readonly #retries: number;
  readonly #headers?: Record<string, string>;
  readonly #onWarning: (warning: string) => void;

  constructor({ url, apiKey, retries = 4, headers, onWarning = warnOnce() }: ClientOptions) {
    this.#onWarning = onWarning;
    const env = globalThis.process?.env ?? {};
    this.url = baseUrl(url || env.BAAS_URL || 'http://127.0.0.1:8090');
    this.#apiKey = (apiKey ?? env.BAAS_API_KEY ?? '').trim();
    this.#retries = retries;
    this.#headers = headers;
    // Checked here, since fetch would refuse it with an error that quotes the key.
    if (/[^ -~]/.test(this.#apiKey)) throw new TypeError('The API key may hold only printable ASCII characters.');
    if (!Number.isInteger(retries) || retries < 0) throw new TypeError('retries must be a whole number, 0 or more.');
  }

  /** A reply without the `expected` field is taken for another service's. */
  async request<Reply>(
    method: HttpMethod,
    path: string,
    options: RequestOptions = {},
    expected?: keyof Reply,
  ): Promise<Reply> {
    if (!path.startsWith('/')) throw new TypeError(`A path starts with a slash, as in /api/status, but got "${path}".`);
    const isJob = method === 'POST' && /^\/api\/jobs\/?(\?|$)/.test(path);
    const { idempotencyKey = isJob ? randomKey() : undefined } = options;
    for (let attempt = 0; ; attempt++) {
      const answer = await this.#send(method, path, { ...options, idempotencyKey }).catch((error: unknown) => {
        if (isJob && error instanceof ConnectionError && error.mayHaveRun && attempt < this.#retries) return undefined;
        throw error;
      });
      if (!answer) {
        await pause(pauseBeforeRetry(attempt, null), options.signal);
        continue;
      }
      const body = parseJson(answer.text);
      const succeeded = answer.status >= 200 && answer.status < 300;
      const fits = expected ? expected in Object(body) : body !== undefined || answer.text === '';
      if (succeeded && fits) return body as Reply;

      const refusal = isRefusal(body) ? body : undefined;
      if (refusal?.code === 'UNAUTHORIZED' && !this.#apiKey)
        throw new HttpError(answer.status, { ...refusal, hint: noKeyHint });
      const pauseMs = pauseBeforeRetry(attempt, answer.headers.get('retry-after'));
      const mayRepeat =
        isSafeToRepeat(method, answer.status, refusal) || (isJob && gatewayFailures.includes(answer.status));
      if (attempt >= this.#retries || pauseMs > longestPauseMs || !mayRepeat) {
        throw new HttpError(answer.status, refusal ?? unexpectedReply(this.url + path, answer));
      }
      await pause(pauseMs, options.signal);
    }
  }

  /** For a call whose caller never sees the reply's `warnings`. */
  report<Reply>(reply: Reply): Reply {
    for (const warning of Object(reply).warnings ?? []) this.#onWarning(warning);
    return reply;
  }

  async #send(method: HttpMethod, path: string, options: RequestOptions): Promise<Answer> {
    const { body, signal, mayTake, idempotencyKey } = options;
    const init = {
      method,
      headers: {
        ...this.#headers,
        ...(this.#apiKey && { authorization: `Bearer ${this.#apiKey}` }),
        ...(body !== undefined && { 'content-type': 'application/json', [baseUrlHeader]: this.url }),
        ...(idempotencyKey !== undefined && { [idempotencyHeader]: idempotencyKey }),
      },
      body: JSON.stringify(body),
      signal,
      // Following a redirect would turn a POST into a GET, or send secrets elsewhere.
      redirect: 'manual' as const,
      ...(millisecondsOf(mayTake) > 240_000 && withoutFetchDeadline()),
    };
    try {
      const response = await fetch(this.url + path, init);
      return { status: response.status, headers: response.headers, text: await response.text() };
    } catch (error) {
      throw signal?.aborted ? signal.reason : connectionError(this.url, error);
    }
  }
}

function warnOnce(): (warning: string) => void {
  const told = new Set<string>();
  return (warning) => {
    if (told.has(warning)) return;
    if (told.size >= 1_000) told.clear();
    told.add(warning);
    console.warn(`baas: ${warning}`);
  };
}

function baseUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.username || url?.password) throw new TypeError('Give the key as apiKey, not inside the URL.');
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new TypeError(`The server's URL must start with http:// or https://, but is "${text}".`);
  }
  return url.origin + url.pathname.replace(/\/+$/, '');
}

/** Not `randomUUID`, which a page that is served over plain HTTP lacks. */
function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isRefusal(body: unknown): body is ErrorReply {
  const { code, message } = Object(body);
  return typeof code === 'string' && typeof message === 'string';
}

/** BaaS sends 429 and 503 only before a program starts. A gateway may send 503 after passing the program on. */
function isSafeToRepeat(method: HttpMethod, status: number, refusal: ErrorReply | undefined): boolean {
  const isFromBaas = refusal?.code === 'UNAVAILABLE' || refusal?.meta?.requestUID !== undefined;
  return status === 429 || (status === 503 && (isFromBaas || method === 'GET'));
}

function pauseBeforeRetry(attempt: number, retryAfter: string | null): number {
  const askedMs = Number(retryAfter) * 1000 || Date.parse(retryAfter ?? '') - Date.now() || 0;
  // The jitter keeps callers that were refused together from coming back together.
  return Math.max(askedMs, 0) + Math.min(250 * 2 ** attempt, 8_000) * (0.5 + Math.random() / 2);
}

function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  let timer: ReturnType<typeof setTimeout>;
  const elapsed = new Promise<void>((resolve) => {
    timer = setTimeout(resolve, ms);
  });
  return abortable(elapsed, signal).finally(() => clearTimeout(timer));
}

/** Settles as the promise does, unless the signal fires first. */
export function abortable<Value>(promise: Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort, { once: true });
    promise.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

function unexpectedReply(url: string, { status, headers, text }: Answer): Omit<ErrorReply, 'meta'> {
  const location = headers.get('location');
  const excerpt = text.slice(0, 200).replace(/\s+/g, ' ').trim();
  return {
    code: 'UNEXPECTED_REPLY',
    message: `${url} answered with status ${status}${excerpt && `: ${excerpt}`}`,
    hint: location
      ? `It redirects to ${location}. Give the client the final address.`
      : 'This is not an answer from BaaS. Check the URL, and any gateway in front of the server.',
  };
}

function connectionError(url: string, cause: unknown): ConnectionError {
  // Node's fetch says only "fetch failed", and keeps the reason one level down.
  const { code, message } = Object(Object(cause).cause ?? cause);
  if (neverConnected.test(String(code)) || message === 'bad port') {
    return new ConnectionError(`Cannot reach ${url} (${code ?? message}).`, {
      mayHaveRun: false,
      hint: 'Check the URL, or start a server with `baas serve`.',
      cause,
    });
  }
  return new ConnectionError(`The connection to ${url} broke (${message || code}).`, {
    mayHaveRun: true,
    hint: 'The request may have been carried out, so it was not sent again.',
    cause,
  });
}

/**
 * Node's fetch waits five minutes for headers, and takes another limit only from a dispatcher. This one lifts the limit
 * and hands on to the process's own, so a proxy that is set there still applies. Other runtimes need nothing.
 */
function withoutFetchDeadline(): object {
  const undici = globalThis.process?.versions?.undici;
  if (!undici) return {};
  const key = Symbol.for(`undici.globalDispatcher.${Number.parseInt(undici, 10) >= 8 ? 2 : 1}`);
  const dispatch = (request: object, handler: unknown): boolean =>
    Reflect.get(globalThis, key).dispatch({ ...request, headersTimeout: 0 }, handler);
  return { dispatcher: { dispatch } };
}
