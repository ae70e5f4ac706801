import { z } from 'zod';
import type { Host, Signature, SourcePosition } from '../../grammar/host.ts';
import type { Json } from '../../sdk/protocol.ts';
import type { BrowserContext } from '../browser/context.ts';
import { clip } from '../browser/journal.ts';
import { abortable, Progress } from '../browser/progress.ts';
import { waitForNetworkIdle } from '../browser/settling.ts';
import { StepError } from '../browser/step-error.ts';
import { MAX_TIMER_MS, parseDuration } from '../duration.ts';
import { MASK, Secrets } from '../secrets.ts';
import { bindArguments, readCall } from './arguments.ts';
import { CommandFailure } from './command-failure.ts';
import { type Command, roleOf } from './define.ts';
import type { CallOptions } from './options.ts';
import type { Registry } from './registry.ts';
import { type ProgramState, Step } from './step.ts';

const DEFAULT_OPERATION_TIMEOUT_MS = 20_000;
const MAX_TRACED_CHARS = 2000;
const CHANGING_KINDS = new Set(['act', 'script', 'model']);
/** Nobody expects these to begin a download, so an earlier one cannot be taken for theirs. */
const FETCHES_NO_FILE = /^(scroll\w+|hover|focus|llm(Text|Assert|Extract))$/;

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

export const NOT_ANSWERING = 'the browser is not answering';

/** What a command saw or suffered counts only if its browser was whole before and after. */
async function runOnLiveBrowser(command: Command, args: Record<string, unknown>, step: Step): Promise<unknown> {
  const { health, lost } = step.context;
  const requireAlive = (): void => {
    health.checkServices();
    lost.throwIfAborted();
  };
  requireAlive();
  try {
    // A plugin may ignore the signal, and its program must end all the same.
    return await abortable(
      abortable(Promise.resolve(command.run(args, step, step.options)), step.signal),
      lost,
    ).finally(requireAlive);
  } catch (error) {
    if (!(error instanceof StepError && error.details.timedOut && health.isStalled)) throw error;
    throw new StepError('STEP_TIMEOUT', `${NOT_ANSWERING} (context deadline exceeded)`, { timedOut: true });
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
  private hasBegun = false;

  constructor(
    private readonly registry: Registry,
    private readonly program: ProgramState,
    private readonly browser: () => Promise<BrowserContext>,
    private readonly signal: AbortSignal,
  ) {
    this.signatures = registry.signatures;
  }

  async call(name: string, args: (Json | undefined)[], at: SourcePosition): Promise<Json | undefined> {
    const command = this.registry.get(name);
    if (!command) throw new StepError('UNKNOWN_FUNCTION', `${name} is not a command`);
    const { output, options: programOptions } = this.program;
    const { own, options, notes, refusal } = readCall(command, args);
    const context = await this.browser();
    const started = performance.now();
    using progress = new Progress(this.timeoutOf(options), this.signal);
    const step = new Step(this.program, context, progress, options);
    this.current = { command: name, callLog: progress.callLog };
    let failure: CommandFailure | undefined;
    try {
      if (refusal) throw refusal;
      for (const note of notes) {
        output.log(note);
        // A caller who wants only the value never sees the log.
        output.warn(note);
      }
      return await this.perform(command, bindArguments(command, own), step);
    } catch (cause) {
      this.signal.throwIfAborted();
      const secrets = this.secretsOf(own, options);
      const shown = this.shown(own, options);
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
      if (!this.signal.aborted) this.current = undefined;
      for (const notice of context.journal.notices.take()) output.log(notice);
      const [target, dropTarget] = name === 'dragAndDropBySelectors' ? step.locators : step.locators.slice(-1);
      output.record({
        command: name,
        args: [
          ...this.shown(own, options),
          ...args
            .slice(own.length)
            .map((arg) => (options.secretArgs && typeof arg === 'object' ? MASK : this.traced(arg))),
        ],
        ms: Math.round(performance.now() - started),
        target: target?.target,
        dropTarget: dropTarget?.target,
        ref: target?.ref,
        failed: failure?.code,
      });
    }
  }

  private async perform(command: Command, args: Record<string, unknown>, step: Step): Promise<Json | undefined> {
    const { context, options, output } = step;
    if (context.copies.shown && command.traits?.some((trait) => trait === 'navigates' || trait === 'switchesTab')) {
      throw new StepError('COMMAND_FAILED', 'a copy is open, and leads nowhere', { hint: 'Call closeCopy() first.' });
    }
    if (CHANGING_KINDS.has(command.kind) && !context.copies.shown) {
      if (!command.passive) context.beginAction();
      if (!this.hasBegun && !command.passive && !FETCHES_NO_FILE.test(command.name)) {
        context.downloads.discardAll(command.name);
        this.hasBegun = true;
      }
      this.hasActed ||= !command.name.startsWith('navigate');
    }
    const result = await runOnLiveBrowser(command, args, step);
    this.program.session.memory.countOutput(this.program);
    if (options.waitForNetworkIdle) {
      const quietMs = options.waitForNetworkIdle === true ? 500 : options.waitForNetworkIdle;
      await waitForNetworkIdle(step, quietMs).catch((error: unknown) => {
        if (!(error instanceof StepError && error.details.timedOut)) throw error;
        output.log(`After ${command.name}: ${error.message}`);
      });
    }
    if (typeof result === 'string' || result === undefined) return result;
    return JSON.parse(JSON.stringify(result));
  }

  private timeoutOf(options: CallOptions): number {
    const { operationTimeout = '' } = this.program.options;
    if (options.withoutTimeout) return MAX_TIMER_MS;
    return options.timeout ?? (parseDuration(operationTimeout) || DEFAULT_OPERATION_TIMEOUT_MS);
  }

  /** With `secretArgs`, a call's own arguments are secrets too, for that call. */
  private secretsOf(own: (Json | undefined)[], options: CallOptions): Secrets {
    const { secrets } = this.program.session;
    if (!options.secretArgs) return secrets;
    const more = new Secrets();
    more.add([...secrets.values, ...own.map(String)]);
    return more;
  }

  private shown(own: (Json | undefined)[], options: CallOptions): Json[] {
    if (options.secretArgs) return own.map(() => MASK);
    return own.map((arg) => this.traced(arg));
  }

  private traced(arg: Json | undefined): Json {
    const masked = this.program.session.secrets.maskData(arg ?? null);
    const text = typeof masked === 'string' ? masked : JSON.stringify(masked);
    return text.length > MAX_TRACED_CHARS ? clip(text, MAX_TRACED_CHARS) : masked;
  }
}
