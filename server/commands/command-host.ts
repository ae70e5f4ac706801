import { z } from 'zod';
import type { Host, Signature, SourcePosition } from '../../grammar/host.ts';
import { maxTimerMs, parseDuration } from '../../sdk/duration.ts';
import type { Json } from '../../sdk/protocol.ts';
import { abortable } from '../../util/abortable.ts';
import { CallError } from '../browser/call-error.ts';
import type { BrowserContext } from '../browser/context.ts';
import { clip } from '../browser/journal.ts';
import { Progress } from '../browser/progress.ts';
import { isCredentialHeader } from '../browser/requests/credential-scope.ts';
import { waitForNetworkIdle } from '../browser/waiting/settling.ts';
import { maskText, Secrets } from '../secrets.ts';
import { bindArguments, isObject, readCall } from './arguments.ts';
import { CommandCall, type ProgramState } from './command-call.ts';
import { CommandFailure } from './command-failure.ts';
import { type Command, roleOf } from './define.ts';
import type { CallOptions } from './options.ts';
import type { Registry } from './registry.ts';

const defaultOperationTimeoutMs = 20_000;
const maxTracedChars = 2000;
const changingKinds = new Set(['act', 'script', 'model']);
/** These commands are not expected to start a download, so an earlier one cannot be mistaken for theirs. */
const fetchesNoFile = /^(scroll\w+|hover|focus|llm(Text|Assert|Extract))$/;

/** What a command that ran out of time gives when that is only to be logged. */
function emptyResultOf({ returns }: Command): Json | undefined {
  if (returns instanceof z.ZodString) return '';
  if (returns instanceof z.ZodNumber) return 0;
  if (returns instanceof z.ZodArray) return [];
  return returns instanceof z.ZodBoolean ? false : undefined;
}

function selectorAmong(args: Json[], { parameters }: Command): string | undefined {
  const given = args[Object.entries(parameters).findIndex(([name, schema]) => roleOf(name, schema) === 'selector')];
  return typeof given === 'string' ? given : undefined;
}

/** A token that a program has been issued is among no session's secrets, and traces go into reports. */
function withoutCredentials(arg: Json): Json {
  if (!isObject(arg) || !isObject(arg.headers)) return arg;
  const isSecret = (name: string): boolean => isCredentialHeader(name) || /cookie$/i.test(name);
  const headers = Object.entries(arg.headers).map(([name, value]) => [name, isSecret(name) ? maskText : value]);
  return { ...arg, headers: Object.fromEntries(headers) };
}

export const notAnswering = 'the browser is not answering';

/** A command's result or error counts only if its browser was healthy before and after. */
async function runOnLiveBrowser(command: Command, args: Record<string, unknown>, call: CommandCall): Promise<unknown> {
  const { health, lost } = call.context;
  const requireAlive = (): void => {
    health.checkServices();
    lost.throwIfAborted();
  };
  requireAlive();
  try {
    // A plugin may ignore the signal, and its program must end all the same.
    return await abortable(
      abortable(Promise.resolve(command.run(args, call, call.options)), call.signal),
      lost,
    ).finally(requireAlive);
  } catch (error) {
    if (!(error instanceof CallError && error.details.timedOut && health.isStalled)) throw error;
    throw new CallError('STEP_TIMEOUT', `${notAnswering} (context deadline exceeded)`, { timedOut: true });
  }
}

/** Runs the commands that one program calls. */
export class CommandHost implements Host {
  readonly signatures: ReadonlyMap<string, Signature>;
  /** The latest failure that the program was told to carry on after. */
  passedOver?: { failure: CommandFailure; at: SourcePosition };
  /** The call under way, which is what a program that runs out of time was busy with. */
  current?: { command: string; callLog: string[] };
  /** Whether it has done anything to a page but open it. */
  hasActed = false;
  #hasBegun = false;
  readonly #registry: Registry;
  readonly #program: ProgramState;
  readonly #browser: () => Promise<BrowserContext>;
  readonly #signal: AbortSignal;

  constructor(registry: Registry, program: ProgramState, browser: () => Promise<BrowserContext>, signal: AbortSignal) {
    this.#registry = registry;
    this.#program = program;
    this.#browser = browser;
    this.#signal = signal;
    this.signatures = registry.signatures;
  }

  async call(name: string, args: (Json | undefined)[], at: SourcePosition): Promise<Json | undefined> {
    const command = this.#registry.get(name);
    if (!command) throw new CallError('UNKNOWN_FUNCTION', `${name} is not a command`);
    const { output, options: programOptions } = this.#program;
    const { own, options, notes, refusal } = readCall(command, args, this.#registry.optionNames);
    const context = await this.#browser();
    const started = performance.now();
    using progress = new Progress(this.#timeoutOf(options), this.#signal);
    const call = new CommandCall(this.#program, context, progress, options);
    this.current = { command: name, callLog: progress.callLog };
    let failure: CommandFailure | undefined;
    try {
      if (refusal) throw refusal;
      for (const note of notes) {
        output.log(note);
        // A caller who wants only the value never sees the log.
        output.warn(note);
      }
      return await this.#perform(command, bindArguments(command, own), call);
    } catch (cause) {
      this.#signal.throwIfAborted();
      const secrets = this.#secretsOf(own, options);
      const shown = this.#shown(own, options);
      failure = new CommandFailure(
        cause,
        { command: name, args: shown, selector: selectorAmong(shown, command), callLog: progress.callLog },
        secrets,
      );
      const onlyLogged =
        failure.timedOut && programOptions.errorOnOperationTimeout === false && command.kind !== 'assert';
      if (!onlyLogged && programOptions.onError !== 'continue') throw failure;
      output.log(failure.message);
      if (onlyLogged) return emptyResultOf(command);
      this.passedOver = { failure, at };
      return undefined;
    } finally {
      if (!this.#signal.aborted) this.current = undefined;
      for (const notice of context.journal.notices.take()) output.log(notice);
      const [target, dropTarget] = name === 'dragAndDropBySelectors' ? call.locators : call.locators.slice(-1);
      output.record({
        command: name,
        args: [
          ...this.#shown(own, options),
          ...args
            .slice(own.length)
            .map((arg) => (options.secretArgs && typeof arg === 'object' ? maskText : this.#traced(arg))),
        ],
        ms: Math.round(performance.now() - started),
        target: target?.target,
        dropTarget: dropTarget?.target,
        ref: target?.ref,
        failed: failure?.code,
      });
    }
  }

  async #perform(command: Command, args: Record<string, unknown>, call: CommandCall): Promise<Json | undefined> {
    const { context, options, output } = call;
    if (context.copies.shown && command.traits?.some((trait) => trait === 'navigates' || trait === 'switchesTab')) {
      throw new CallError('COMMAND_FAILED', 'a copy is open, and leads nowhere', { hint: 'Call closeCopy() first.' });
    }
    if (changingKinds.has(command.kind) && !context.copies.shown) {
      if (!command.passive) context.beginAction();
      if (!this.#hasBegun && !command.passive && !fetchesNoFile.test(command.name)) {
        context.downloads.discardAll(command.name);
        this.#hasBegun = true;
      }
      this.hasActed ||= !command.name.startsWith('navigate');
    }
    const result = await runOnLiveBrowser(command, args, call);
    this.#program.session.memory.countOutput(this.#program);
    if (options.waitForNetworkIdle) {
      const quietMs = options.waitForNetworkIdle === true ? 500 : options.waitForNetworkIdle;
      await waitForNetworkIdle(call, quietMs).catch((error: unknown) => {
        if (!(error instanceof CallError && error.details.timedOut)) throw error;
        output.log(`After ${command.name}: ${error.message}`);
      });
    }
    if (typeof result === 'string' || result === undefined) return result;
    return JSON.parse(JSON.stringify(result));
  }

  #timeoutOf(options: CallOptions): number {
    const { operationTimeout = '' } = this.#program.options;
    if (options.withoutTimeout) return maxTimerMs;
    return options.timeout ?? (parseDuration(operationTimeout) || defaultOperationTimeoutMs);
  }

  /** With `secretArgs`, a call's own arguments are secrets too, for that call. */
  #secretsOf(own: (Json | undefined)[], options: CallOptions): Secrets {
    const { secrets } = this.#program.session;
    if (!options.secretArgs) return secrets;
    const more = new Secrets();
    more.add([...secrets.values, ...own.map(String)]);
    return more;
  }

  #shown(own: (Json | undefined)[], options: CallOptions): Json[] {
    if (options.secretArgs) return own.map(() => maskText);
    return own.map((arg) => this.#traced(arg));
  }

  #traced(arg: Json | undefined): Json {
    const masked = this.#program.session.secrets.maskData(withoutCredentials(arg ?? null));
    const text = typeof masked === 'string' ? masked : JSON.stringify(masked);
    return text.length > maxTracedChars ? clip(text, maxTracedChars) : masked;
  }
}
