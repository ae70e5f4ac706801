import { maxTimerMs } from '../../sdk/duration.ts';
import type { InputReply, LiveInput } from '../../sdk/live.ts';
import type { Diagnostic, RunResult, SessionInfo } from '../../sdk/protocol.ts';
import { messageOf } from '../../util/errors.ts';
import { Admission, busy } from '../admission.ts';
import { type BrowserContext, sendInput } from '../browser/index.ts';
import type { Footage } from '../browser/video/webm.ts';
import { finishRequests, maxFinishMs } from '../browser/waiting/finish-requests.ts';
import { ProgramMemory, ProgramRunner } from '../commands/index.ts';
import { formatDuration } from '../duration.ts';
import { ApiError } from '../errors.ts';
import type { Secrets } from '../secrets.ts';
import type { BrowserRequest } from './browsers.ts';
import { type Engine, servicesFor } from './engine.ts';
import { emptyOutput, finalResult, type Output } from './result.ts';
import type { Program } from './runs.ts';
import { requireFewSecrets } from './secret-limits.ts';
import { publicOptions, secretsOf } from './secret-options.ts';

export interface SessionRequest extends BrowserRequest {
  id: string;
  lifetimeMs: number;
  /** Infinity for a session that may idle all its life. */
  idleMs: number;
  /** For every message. One may bring more, or others of the same names. */
  secrets?: Record<string, string>;
}

const maxWaitingMessages = 256;

/** A browser context and an interpreter that last across messages, which run one at a time. */
export class Session {
  readonly id: string;
  readonly tenant: string;
  readonly createdAt = new Date();
  /** Resolves when the browser is up. If that fails, it rejects and the session has ended. */
  readonly ready: Promise<BrowserContext>;
  /** Resolves when the session has let go of its browser. */
  readonly disposed: Promise<void>;

  readonly #request: SessionRequest;
  readonly #secrets: Secrets;
  readonly #memory: ProgramMemory;
  readonly #runner: ProgramRunner;
  readonly #life = new AbortController();
  readonly #turns = new Admission({
    capacity: 1,
    maxWaiting: maxWaitingMessages,
    maxWaitMs: Infinity,
    refusal: () =>
      busy(
        `${maxWaitingMessages} messages are waiting in this session.`,
        'Wait for their replies before sending more.',
      ),
  });
  #context?: BrowserContext;
  #running?: AbortController;
  #runningID?: string;
  #lastOutput = emptyOutput();
  #endsAt: number;
  #idleSince = Date.now();
  #timer?: NodeJS.Timeout;
  #lastWords?: () => Promise<void>;

  constructor(request: SessionRequest, engine: Engine, admission: Admission) {
    const { registry, browsers } = engine;
    this.id = request.id;
    this.tenant = request.tenant;
    this.#request = request;
    this.#endsAt = Date.now() + request.lifetimeMs;
    this.#secrets = secretsOf(request, request.secrets);
    this.#memory = new ProgramMemory(engine.budget, request.tenant);
    this.#memory.keep(request);
    this.#runner = new ProgramRunner({
      registry,
      services: servicesFor(engine, request),
      secrets: this.#secrets,
      memory: this.#memory,
      sessionID: request.id,
      browserOptions: request.browser,
      browser: () => this.ready,
    });
    const admitted = admission.enter(this.ended, request.tenant);
    this.ready = admitted.then(async () => this.#begin(await browsers.acquire(request, this.ended)));
    this.ready.catch((error) => this.#end(error instanceof ApiError ? error : this.#lost('its browser did not start')));
    this.disposed = this.#dispose(engine, admitted);
  }

  /** Its reason is the `ApiError` that later messages get. */
  get ended(): AbortSignal {
    return this.#life.signal;
  }

  info(): SessionInfo {
    const expiresAt = this.#expiresAt();
    return {
      ID: this.id,
      tenant: this.tenant,
      browserOpts: publicOptions(this.#request, this.#secrets),
      createdAt: this.createdAt.toISOString(),
      expiresAt: new Date(expiresAt).toISOString(),
      ttlSeconds: Math.max(0, Math.round((expiresAt - Date.now()) / 1000)),
    };
  }

  check(program: string): Diagnostic[] {
    return this.#runner.check(program);
  }

  /** Rejects only if the program did not start. */
  async run({ program, options, timeoutMs }: Program, signal: AbortSignal, requestID?: string): Promise<Output> {
    const leave = await this.#turns.enter(signal);
    const running = new AbortController();
    const cancel = (): void => running.abort(signal.reason);
    signal.addEventListener('abort', cancel);
    try {
      (await this.ready).health.checkServices();
      this.ended.throwIfAborted();
      signal.throwIfAborted();
      requireFewSecrets([...this.#secrets.values, ...Object.values(options.secrets ?? {})]);
      this.#running = running;
      this.#runningID = requestID;
      const secrets = { ...this.#request.secrets, ...options.secrets };
      const output = await this.#runner.run(program, {
        options: { ...options, secrets },
        timeoutMs,
        signal: running.signal,
      });
      this.#lastOutput = {
        ...emptyOutput(output.url),
        outHtml: output.outHtml,
        readabilityArticle: output.readabilityArticle,
      };
      return output;
    } finally {
      signal.removeEventListener('abort', cancel);
      this.#running = undefined;
      this.#idleSince = Date.now();
      leave();
    }
  }

  /** Unlike hanging up, it lets the message be answered with what its program had done. False if that is not running. */
  cancel(requestID: string): boolean {
    const running = this.#runningID === requestID ? this.#running : undefined;
    running?.abort(new Error('The program was cancelled.'));
    return running !== undefined;
  }

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  /** A person's input. It waits for no program, which may itself be waiting for that person. */
  async input(input: { tab?: string; events: LiveInput[] }, signal: AbortSignal): Promise<InputReply> {
    const context = await this.ready;
    this.#idleSince = Date.now();
    try {
      return this.mask(await sendInput(context, input, AbortSignal.any([signal, this.ended])));
    } catch (error) {
      this.ended.throwIfAborted();
      if (error instanceof ApiError) error.message = this.mask(error.message);
      throw error;
    }
  }

  mask<Data>(data: Data): Data {
    return this.#secrets.maskData(data);
  }

  /** What it had recorded, if its page or browser was lost. */
  get lostFootage(): Footage | undefined {
    const footage = this.#context?.lost.aborted ? this.#context.video?.footage : undefined;
    return footage?.pictures.length ? footage : undefined;
  }

  /** What carries over from message to message. */
  get lastOutput(): Output {
    return this.#lastOutput;
  }

  /** Resolves when the session ends, with what its browser held then, unless the caller has gone. */
  finalResult(signal: AbortSignal): Promise<RunResult> {
    return new Promise((resolve) => {
      this.#lastWords = async () => {
        const context = signal.aborted ? undefined : this.#context;
        const warnings = context?.warningsOnClose() ?? [];
        const output = { ...this.#lastOutput, warnings: warnings.length > 0 ? this.mask(warnings) : undefined };
        resolve(await finalResult(output, context, this.#request.browser, { signal }));
      };
    });
  }

  /** `why` completes "The session has ended: ...". */
  stop(why: string): void {
    this.#end(new ApiError('SESSION_NOT_FOUND', `Session "${this.id}" has ended: ${why}.`, { hint: startAnother }));
  }

  /** Ends it for a reason other than the caller's request. */
  lose(why: string): void {
    this.#end(this.#lost(why));
  }

  #begin(context: BrowserContext): BrowserContext {
    this.#context = context;
    const lose = (): void => this.lose(messageOf(context.lost.reason));
    if (context.lost.aborted) lose();
    else context.lost.addEventListener('abort', lose, { signal: this.ended });
    this.#idleSince = Date.now();
    this.#endsAt = Date.now() + this.#request.lifetimeMs;
    if (!this.ended.aborted) this.#watchClock();
    return context;
  }

  #expiresAt(): number {
    const idleSince = this.#turns.inside > 0 ? Date.now() : this.#idleSince;
    return Math.min(this.#endsAt, idleSince + this.#request.idleMs);
  }

  /** Messages only push the expiry back, so the timer looks again when it fires and no message has to reset it. */
  #watchClock(): void {
    const { lifetimeMs, idleMs } = this.#request;
    const leftMs = this.#expiresAt() - Date.now();
    if (leftMs > 0) this.#timer = setTimeout(() => this.#watchClock(), Math.min(leftMs, maxTimerMs));
    else if (Date.now() >= this.#endsAt) this.stop(`it reached its browser.timeout of ${formatDuration(lifetimeMs)}`);
    else this.stop(`it got no message for its browser.idleTimeout of ${formatDuration(idleMs)}`);
  }

  #lost(why: string): ApiError {
    return new ApiError('SESSION_LOST', `Session "${this.id}" was lost: ${why}.`, { hint: startAnother });
  }

  #end(reason: ApiError): void {
    if (this.ended.aborted) return;
    clearTimeout(this.#timer);
    this.#life.abort(reason);
    this.#turns.close(reason);
    this.#running?.abort(reason);
  }

  async #dispose({ browsers }: Engine, admitted: Promise<() => void>): Promise<void> {
    await new Promise((resolve) => this.ended.addEventListener('abort', () => setImmediate(resolve)));
    const [place] = await Promise.allSettled([admitted, this.ready]);
    if (this.#context && this.ended.reason.code !== 'SESSION_LOST')
      await finishRequests(this.#context, maxFinishMs, this.#context.lost);
    await this.#lastWords?.();
    this.#memory[Symbol.dispose]();
    if (this.#context) await browsers.release(this.#context);
    if (place.status === 'fulfilled') place.value();
  }
}

export const startAnother = 'Start a new session with POST /api/async/start.';
