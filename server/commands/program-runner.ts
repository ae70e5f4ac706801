import { setMaxListeners } from 'node:events';
import { type Diagnostic, Interpreter, type Outcome, type ProgramError } from '../../grammar/index.ts';
import type { Model } from '../../llm/index.ts';
import { maxTimerMs } from '../../sdk/duration.ts';
import type { BrowserOptions, Failure, ProgramOptions, ProgramOutput } from '../../sdk/protocol.ts';
import { messageOf } from '../../util/errors.ts';
import { CallError } from '../browser/call-error.ts';
import type { BrowserContext } from '../browser/context.ts';
import { finishRequests, maxFinishMs } from '../browser/waiting/finish-requests.ts';
import { formatDuration } from '../duration.ts';
import { ApiError, helpOn } from '../errors.ts';
import type { Secrets } from '../secrets.ts';
import type { ProgramState, Services, SessionState } from './command-call.ts';
import { CommandFailure } from './command-failure.ts';
import { CommandHost, notAnswering } from './command-host.ts';
import { chooseModel } from './model-choice.ts';
import { Output } from './output.ts';
import type { ProgramMemory } from './program-memory.ts';
import type { Registry } from './registry.ts';

export interface RunnerParts {
  registry: Registry;
  services: Services;
  secrets: Secrets;
  memory: ProgramMemory;
  sessionID: string;
  browserOptions: BrowserOptions;
  /** Called at the first command, so a program that fails its check costs no browser. */
  browser(): Promise<BrowserContext>;
}

export interface RunRequest {
  options: ProgramOptions;
  timeoutMs: number;
  signal: AbortSignal;
}

/** Callers read what these leave in the reply, above all after a failure. */
const closingCaptures = new Set(['takeScreenshot', 'innerHtml', 'outerHtml']);
const closingCapturesMs = 3000;
const closingCaptureWaitMs = 500;
const outOfTime = new Error('out of time');

/** Runs `use` with a signal that fires when `parent` does, or after `ms`. */
async function limited<T>(ms: number, parent: AbortSignal, use: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  setMaxListeners(Number.POSITIVE_INFINITY, controller.signal);
  const timer = setTimeout(() => controller.abort(outOfTime), Math.min(ms, maxTimerMs));
  const forward = (): void => controller.abort(parent.reason);
  if (parent.aborted) forward();
  parent.addEventListener('abort', forward);
  try {
    return await use(controller.signal);
  } finally {
    clearTimeout(timer);
    parent.removeEventListener('abort', forward);
  }
}

/** Runs the programs of one session, or the single one of a run, and turns what happened into a reply. */
export class ProgramRunner {
  #hasActed = false;
  #answersBeforeStart = 0;
  #deadline = 0;
  readonly #interpreter: Interpreter;
  readonly #session: SessionState;
  #context?: BrowserContext;
  readonly #parts: RunnerParts;

  constructor(parts: RunnerParts) {
    this.#parts = parts;
    const { sessionID: id, services, secrets, memory, browserOptions } = parts;
    this.#interpreter = new Interpreter({}, memory.variables);
    let model: Model | undefined;
    this.#session = {
      id,
      services,
      secrets,
      memory,
      outHtml: '',
      readabilityArticle: null,
      model() {
        model ??= chooseModel(services, browserOptions);
        return model;
      },
    };
  }

  /**
   * The browser failed before any input was sent or any page had arrived, so a second run would do nothing twice.
   * Once a page has run there is no telling: the news of its last requests is lost with it.
   */
  get mayRepeat(): boolean {
    const context = this.#context;
    const hasCrashed = context?.lost.reason instanceof CallError && context.lost.reason.code === 'PAGE_CRASHED';
    return hasCrashed && !this.#hasActed && context.traffic.documentAnswers === this.#answersBeforeStart;
  }

  /** How long the captures that follow the latest program may still take. */
  get closingMs(): number {
    return Math.max(0, this.#deadline + closingCapturesMs - performance.now());
  }

  check(source: string): Diagnostic[] {
    return this.#interpreter.check(source, this.#parts.registry.signatures);
  }

  async run(source: string, { options, timeoutMs, signal }: RunRequest): Promise<ProgramOutput & { error?: string }> {
    const session = this.#session;
    session.secrets.add(Object.values(options.secrets ?? {}));
    const program: ProgramState = { session, options, output: new Output(), generationInfo: {} };
    this.#deadline = performance.now() + timeoutMs;
    const [outcome, host] = await limited(timeoutMs, signal, async (limit) => {
      const commands = this.#hostFor(program, limit);
      return [await this.#interpreter.run(source, { host: commands, signal: limit }), commands] as const;
    }).finally(() => this.#context?.copies.close());
    this.#hasActed ||= host.hasActed;
    const { passedOver } = host;
    const failure = outcome.ok
      ? passedOver && { ...passedOver.failure.report, ...passedOver.at }
      : this.#explain(outcome.error, host, timeoutMs);
    if (!outcome.ok && this.#context && !this.#context.lost.aborted)
      await this.#runClosingCaptures(outcome, program, signal);
    // A session's page stays open, and a run's does not.
    if (!session.id && this.#context) await this.#windUp(this.#context, program.output, signal);
    session.memory.settleOutput(session);
    return this.#reply(program, outcome, failure);
  }

  async #windUp(context: BrowserContext, output: Output, signal: AbortSignal): Promise<void> {
    const ms = Math.min(maxFinishMs, this.#deadline - performance.now());
    for (const { record } of await finishRequests(context, ms, signal))
      output.warn(`${record.method} ${record.url} was cut off: it had not finished when the run ended.`);
    for (const warning of context.warningsOnClose()) output.warn(warning);
  }

  #hostFor(program: ProgramState, signal: AbortSignal): CommandHost {
    const browser = async (): Promise<BrowserContext> => {
      if (!this.#context) {
        this.#context = await this.#parts.browser();
        this.#context.secrets = this.#session.secrets;
        this.#answersBeforeStart = this.#context.traffic.documentAnswers;
      }
      if (!this.#session.secrets.isEmpty) await this.#context.scripts.watchCanvases();
      return this.#context;
    };
    return new CommandHost(this.#parts.registry, program, browser, signal);
  }

  async #runClosingCaptures(
    outcome: Outcome & { ok: false },
    program: ProgramState,
    parent: AbortSignal,
  ): Promise<void> {
    const options = { ...program.options, operationTimeout: closingCaptureWaitMs };
    await limited(closingCapturesMs, parent, (signal) => {
      const host = this.#hostFor({ ...program, options }, signal);
      // An element that never comes must not use up the time of the screenshot after it.
      const hurried = (name: string): string =>
        `timeout:${name === 'takeScreenshot' ? closingCapturesMs : closingCaptureWaitMs}`;
      const call: CommandHost['call'] = (name, args, at) => host.call(name, [...args, hurried(name)], at);
      return outcome.runClosingCalls(closingCaptures, { host: { signatures: host.signatures, call }, signal });
    });
  }

  #explain({ code, message, hint, at, cause }: ProgramError, { current }: CommandHost, timeoutMs: number): Failure {
    if (cause instanceof CommandFailure) return { ...cause.report, ...at };
    let failure: Failure = { code, message, hint, ...at };
    if (this.#context?.lost.aborted) {
      const { reason } = this.#context.lost;
      failure = { code: reason instanceof CallError ? reason.code : 'PAGE_CRASHED', message: messageOf(reason), ...at };
    } else if (cause === outOfTime) {
      const isStalled = this.#context?.health.isStalled;
      const obstacle = isStalled ? [notAnswering] : (current?.callLog.slice(-1) ?? []);
      const busyWith = current ? ` in ${[current.command, ...obstacle].join(': ')}` : '';
      failure = {
        code: 'PROGRAM_TIMEOUT',
        message: `The program timed out after ${formatDuration(timeoutMs)}${busyWith} (context deadline exceeded)`,
        hint: isStalled
          ? 'The server replaces a browser that stays silent.'
          : "Raise the request's timeout, or do less in one program.",
        ...at,
        ...current,
      };
    } else if (cause instanceof ApiError && code !== 'CANCELLED') {
      failure = { code: cause.code, message: cause.message, hint: cause.hint, ...at };
    }
    return this.#session.secrets.maskData(failure);
  }

  #reply(
    { output, generationInfo }: ProgramState,
    outcome: Outcome,
    failure: Failure | undefined,
  ): ProgramOutput & { error?: string } {
    const { secrets, outHtml, readabilityArticle } = this.#session;
    const journal = this.#context?.journal;
    for (const notice of journal?.notices.take() ?? []) output.log(notice);
    for (const warning of journal?.warnings.take() ?? []) output.warn(warning);
    const dialogs = journal?.dialogs.take() ?? [];
    const { lines, trace, screenshots, warnings } = output;
    const files = output.files.map(({ name, bytes }) => ({ name, file: bytes.toString('base64') }));
    const last = files.pop();
    return {
      value: outcome.ok ? (outcome.value ?? undefined) : undefined,
      error: failure?.message,
      failure: failure && { ...failure, help: helpOn(failure.code) },
      outHtml: secrets.maskHtml(outHtml),
      readabilityArticle: secrets.maskArticle(readabilityArticle),
      generationInfo,
      screenshots: screenshots.size > 0 ? Object.fromEntries(screenshots) : undefined,
      downloadedFile: last?.file,
      downloadedFileName: last?.name,
      earlierFiles: files.length > 0 ? files : undefined,
      ...secrets.maskData({
        url: this.#context?.url ?? '',
        log: lines.length > 0 ? lines : undefined,
        trace,
        problems: journal?.problems.take() ?? [],
        dialogs: dialogs.length > 0 ? dialogs : undefined,
        warnings: warnings.size > 0 ? [...warnings] : undefined,
      }),
    };
  }
}
