import type { ProgramOptions, RunResult } from '../../sdk/protocol.ts';
import { Admission, busy, shareTaken } from '../admission.ts';
import type { BrowserContext } from '../browser/index.ts';
import { ProgramMemory, ProgramRunner } from '../commands/index.ts';
import { ApiError } from '../errors.ts';
import type { BrowserRequest } from './browsers.ts';
import { type Engine, servicesFor } from './engine.ts';
import { finalResult } from './result.ts';
import { secretsOf } from './secret-options.ts';

export interface Program {
  program: string;
  options: ProgramOptions & { operationTimeout?: number };
  timeoutMs: number;
}

export interface RunRequest extends BrowserRequest, Program {
  /** Tries in all, when the browser itself fails. */
  maxAttempts: number;
}

type OpenBrowser = () => Promise<BrowserContext>;

function repeated(attempt: number, { error }: RunResult): string {
  return `This was attempt ${attempt}. The one before failed before any page had arrived: ${error}`;
}

/** One-shot programs, each in a fresh browser context. */
export class Runs {
  readonly admission: Admission;
  readonly #engine: Engine;
  readonly #running = new Map<AbortController, string>();

  constructor(engine: Engine) {
    const { maxRuns, maxQueue, queueTimeoutMs, tenantShare } = engine.config;
    this.#engine = engine;
    this.admission = new Admission({
      capacity: maxRuns,
      maxWaiting: maxQueue,
      maxWaitMs: queueTimeoutMs,
      share: tenantShare,
      refusal: (shareHeld) =>
        shareHeld
          ? shareTaken(shareHeld, 'runs')
          : busy(
              `The server is running its limit of ${maxRuns} programs.`,
              'Try again shortly, or raise BAAS_MAX_RUNS.',
            ),
    });
  }

  /** Rejects only if no command ran. A program's failure is part of its result. */
  run(request: RunRequest, callerSignal: AbortSignal, onAdmitted?: () => unknown): Promise<RunResult> {
    return this.#admitted(request, callerSignal, async (open, signal) => {
      await onAdmitted?.();
      let lastFailure: RunResult | undefined;
      for (let attempt = 1; ; attempt++) {
        const isLast = (): boolean => attempt >= request.maxAttempts || signal.aborted;
        try {
          const { result, mayRepeat } = await this.#attempt(request, open, signal);
          if (lastFailure) result.warnings = [repeated(attempt, lastFailure), ...(result.warnings ?? [])];
          if (!mayRepeat || isLast()) return result;
          lastFailure = result;
        } catch (error) {
          const mayPass = error instanceof ApiError && error.code === 'UNAVAILABLE';
          if (mayPass && !isLast()) continue;
          if (lastFailure) return lastFailure;
          throw error;
        }
      }
    });
  }

  /** Lends a fresh browser context, which counts as a run. */
  withBrowser<T>(
    request: BrowserRequest,
    signal: AbortSignal,
    use: (context: BrowserContext) => Promise<T>,
  ): Promise<T> {
    return this.#admitted(request, signal, async (open) => use(await open()));
  }

  /** Applies to one tenant, or to all if none is given. */
  cancelAll(reason: Error, tenant?: string): void {
    this.admission.refuseWaiting(reason, tenant);
    for (const [run, owner] of this.#running) if (tenant === undefined || owner === tenant) run.abort(reason);
  }

  async #admitted<T>(
    request: BrowserRequest,
    callerSignal: AbortSignal,
    work: (open: OpenBrowser, signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const { browsers } = this.#engine;
    const leave = await this.admission.enter(callerSignal, request.tenant);
    const run = new AbortController();
    const cancel = (): void => run.abort(callerSignal.reason);
    const opened: Promise<BrowserContext>[] = [];
    const open: OpenBrowser = () => {
      const opening = browsers.acquire(request, run.signal);
      opened.push(opening);
      return opening;
    };
    callerSignal.addEventListener('abort', cancel);
    this.#running.set(run, request.tenant);
    try {
      callerSignal.throwIfAborted();
      return await work(open, run.signal);
    } finally {
      callerSignal.removeEventListener('abort', cancel);
      this.#running.delete(run);
      // The reply goes out first: nobody needs to wait for the clean-up.
      setImmediate(async () => {
        await Promise.allSettled(opened.map(async (opening) => browsers.release(await opening)));
        leave();
      });
    }
  }

  async #attempt(
    request: RunRequest,
    open: OpenBrowser,
    signal: AbortSignal,
  ): Promise<{ result: RunResult; mayRepeat: boolean }> {
    const { registry } = this.#engine;
    const { program, options, timeoutMs, browser: browserOptions } = request;
    let context: BrowserContext | undefined;
    let refusal: unknown;
    const browser = async (): Promise<BrowserContext> => {
      try {
        context = await open();
        return context;
      } catch (error) {
        refusal = error;
        throw error;
      }
    };
    using memory = new ProgramMemory(this.#engine.budget, request.tenant);
    const runner = new ProgramRunner({
      registry,
      services: servicesFor(this.#engine, request),
      memory,
      secrets: secretsOf(request),
      sessionID: '',
      browserOptions,
      browser,
    });
    const output = await runner.run(program, { options, timeoutMs, signal });
    if (refusal && !context) throw refusal;
    const result = await finalResult(output, signal.aborted ? undefined : context, browserOptions, {
      signal,
      leftMs: runner.closingMs,
      openSpare: open,
    });
    return { result, mayRepeat: Boolean(output.error) && runner.mayRepeat };
  }
}
