import {
  type Conversion,
  type ConvertOptions,
  type DocumentSource,
  type PdfImageOptions,
  type ReadabilityOptions,
  type ReadResult,
  type RenderOptions,
  type RenderResult,
  sourceFields,
} from './documents.ts';
import { programTimeout } from './duration.ts';
import { throwIfFailed } from './errors.ts';
import type {
  BrowserOptions,
  CommandInfo,
  Diagnostic,
  JobStatus,
  ProgramOptions,
  RunResult,
  SessionInfo,
  StatusReply,
} from './protocol.ts';
import { Session } from './session.ts';
import { type Abortable, type ClientOptions, type HttpMethod, type RequestOptions, Transport } from './transport.ts';

export interface RunOptions extends BrowserOptions, ProgramOptions, Abortable {
  /** Goes through the server's `PROXY_HOST`, unless `useProxy` is given. */
  useRandomProxy?: boolean;
}

/** The program options given here apply to every program and method of the session. */
export interface SessionOptions extends RunOptions {
  /** A name of your own. If a session has it already, you get that one as it is. */
  sessionID?: string;
  /** In a cluster, such sessions go to the nodes in turn. */
  spread?: boolean;
}

export interface JobOptions extends RunOptions {
  /** Runs the program again from its start if its node dies. */
  retryIfInterrupted?: boolean;
  /** A second job with the same key is not queued, and gets the first one's id. */
  idempotencyKey?: string;
}

export class BaasClient {
  readonly #transport: Transport;

  constructor(options: ClientOptions = {}) {
    this.#transport = new Transport(options);
  }

  /** The server's address, without a slash at the end. */
  get url(): string {
    return this.#transport.url;
  }

  /** Runs a program in a fresh browser. Throws `ProgramError` when it fails. */
  async run(program: string, options?: RunOptions): Promise<RunResult> {
    return throwIfFailed(await this.tryRun(program, options));
  }

  /** Like `run`, but a failed program is a result with `error` and `failure`. */
  async tryRun(program: string, options: RunOptions = {}): Promise<RunResult> {
    const { signal, ...settings } = options;
    const body = runBody(program, settings);
    const { result, warnings = [] } = await this.#transport.request<{ result: RunResult; warnings?: string[] }>(
      'POST',
      '/api/process',
      { body, signal, mayTake: body.browser.timeout },
      'result',
    );
    return warnings.length > 0 ? { ...result, warnings: [...warnings, ...(result.warnings ?? [])] } : result;
  }

  /** Queues a program, once however often the request has to be sent, and gives the job's id. */
  async queue(program: string, options: JobOptions = {}): Promise<string> {
    const { signal, idempotencyKey, retryIfInterrupted, ...settings } = options;
    const body = { ...runBody(program, settings), retryIfInterrupted };
    return this.#field('id', 'POST', '/api/jobs', { body, signal, idempotencyKey });
  }

  /** A job's state, and its result once it has run. */
  job(id: string, { signal }: Abortable = {}): Promise<JobStatus> {
    return this.request('GET', `/api/jobs/${encodeURIComponent(id)}`, { signal });
  }

  /** Gives the job's state, which stays `running` for the moment that a program takes to end. */
  cancelJob(id: string, { signal }: Abortable = {}): Promise<JobStatus> {
    return this.request('DELETE', `/api/jobs/${encodeURIComponent(id)}`, { signal });
  }

  /** Opens a browser that stays open until `close()`, or the end of an `await using` block. */
  async createSession(options: SessionOptions = {}): Promise<Session> {
    const { signal, sessionID, spread, useRandomProxy, ...settings } = options;
    const { operationTimeout, errorOnOperationTimeout, onError, strict, secrets, values, ...browser } = settings;
    const result = await this.#field<{ sessionID: string }>('result', 'POST', '/api/async/start', {
      body: { hold: false, sessionID, spread, useRandomProxy, browser },
      signal,
    });
    const defaults = { operationTimeout, errorOnOperationTimeout, onError, strict, secrets, values };
    return this.session(result.sessionID, defaults);
  }

  /** A handle on a session that is already open. Nothing is sent until it is used. */
  session(id: string, defaults: ProgramOptions = {}): Session {
    return new Session(this.#transport, id, defaults);
  }

  async sessions({ signal }: Abortable = {}): Promise<SessionInfo[]> {
    return (await this.request<SessionInfo[] | null>('GET', '/api/async/sessions', { signal })) ?? [];
  }

  /** Every command that this server has, those of its plugins too. */
  async commands({ signal }: Abortable = {}): Promise<CommandInfo[]> {
    return this.#field('commands', 'GET', '/api/commands', { signal });
  }

  /** Finds a program's mistakes without running it. With `sessionID`, that session's variables are known. */
  async check(program: string, { sessionID, signal }: { sessionID?: string } & Abortable = {}): Promise<Diagnostic[]> {
    return this.#field('diagnostics', 'POST', '/api/check', { body: { program, sessionID }, signal });
  }

  /** A document or a web page as Markdown. */
  async convert(source: DocumentSource, { signal, ...options }: ConvertOptions & Abortable = {}): Promise<Conversion> {
    return this.#document('/api/convert', { ...options, ...sourceFields(source) }, 'markdown', signal);
  }

  /** The article of a web page, or the text of a document, with its author, dates and the like. */
  readability(url: string, { signal, ...options }: ReadabilityOptions & Abortable = {}): Promise<ReadResult> {
    return this.#document('/api/readability', { ...options, url }, 'article', signal);
  }

  /** Markdown as an HTML, PDF or DOCX file, behind a link. */
  renderMarkdown(markdown: string, { signal, ...options }: RenderOptions & Abortable): Promise<RenderResult> {
    return this.#document('/api/render-markdown', { ...options, markdown }, 'outputUrl', signal);
  }

  /** A link to a picture of each page, in order. */
  pdfToImages(pdfUrl: string, { signal, ...options }: PdfImageOptions & Abortable = {}): Promise<string[]> {
    return this.#field('imageUrls', 'POST', '/api/pdf-to-images', {
      body: { ...options, pdfUrl },
      signal,
      mayTake: '1h',
    });
  }

  status({ signal }: Abortable = {}): Promise<StatusReply> {
    return this.request('GET', '/api/status', { signal });
  }

  /** Calls any JSON route, with the client's key, retries and errors. */
  request<Reply = unknown>(method: HttpMethod, path: string, options?: RequestOptions): Promise<Reply> {
    return this.#transport.request(method, path, options);
  }

  /** A document may wait its turn behind long ones. */
  #document<Reply>(path: string, body: object, expected: keyof Reply, signal?: AbortSignal): Promise<Reply> {
    return this.#transport.request('POST', path, { body, signal, mayTake: '1h' }, expected);
  }

  async #field<Value>(name: string, method: HttpMethod, path: string, options: RequestOptions): Promise<Value> {
    const reply = await this.#transport.request<Record<string, Value>>(method, path, options, name);
    return this.#transport.report(reply)[name] as Value;
  }
}

function runBody(
  program: string,
  options: Omit<RunOptions, 'signal'>,
): { browser: BrowserOptions } & Record<string, unknown> {
  const { useRandomProxy, onError, strict, ...settings } = options;
  const browser = { ...settings, timeout: programTimeout(options), program };
  return { useRandomProxy, onError, strict, browser };
}
