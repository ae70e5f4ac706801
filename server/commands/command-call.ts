import type { Model, Usage } from '../../llm/index.ts';
import type { Article, GenerationInfo, ProgramOptions } from '../../sdk/protocol.ts';
import type { BrowserContext } from '../browser/context.ts';
import type { Frame } from '../browser/frame.ts';
import { findFrame, Locator, type Scope } from '../browser/locator.ts';
import type { Progress } from '../browser/progress.ts';
import type { NetworkPolicy } from '../network/index.ts';
import type { Secrets } from '../secrets.ts';
import type { TenantPool } from '../workers/index.ts';
import type { CallOptions } from './options.ts';
import type { Output } from './output.ts';
import type { ProgramMemory } from './program-memory.ts';

/** What the server lends to every command. */
export interface Services {
  policy: NetworkPolicy;
  documents: TenantPool;
  /** Holds the model settings. */
  env: Record<string, string | undefined>;
  onTokens?(usage: Usage): void;
}

/** What lasts from one program of a session to the next. */
export interface SessionState {
  /** Empty in a one-shot run. */
  id: string;
  services: Services;
  secrets: Secrets;
  memory: ProgramMemory;
  outHtml: string;
  readabilityArticle: Article | null;
  /** Throws when no model is configured. */
  model(): Model;
}

/** What lasts for one program. */
export interface ProgramState {
  session: SessionState;
  options: ProgramOptions;
  output: Output;
  generationInfo: GenerationInfo;
}

/** One call of a command: where it looks, how long it has, and where its results go. */
export class CommandCall implements Scope {
  readonly framePath: string[];
  readonly strict: boolean;
  /** The locators that it has used, for the trace. */
  readonly locators: Locator[] = [];

  constructor(
    readonly program: ProgramState,
    readonly context: BrowserContext,
    readonly progress: Progress,
    readonly options: CallOptions,
  ) {
    this.framePath = options.iframe ?? [];
    this.strict = options.strict ?? (program.options.strict === true && !options.anyMatch);
  }

  /** Fires when the command is out of time or the program is cancelled. */
  get signal(): AbortSignal {
    return this.progress.signal;
  }

  get session(): SessionState {
    return this.program.session;
  }

  get output(): Output {
    return this.program.output;
  }

  locate(selector: string, index?: number): Locator {
    const locator = new Locator(this, selector, index);
    this.locators.push(locator);
    return locator;
  }

  /** Runs `use` on the frame that the command addresses, and again if that frame's document goes away meanwhile. */
  inFrame<T>(use: (frame: Frame) => Promise<T>): Promise<T> {
    return this.progress.retry(async () => use(await findFrame(this)));
  }
}
