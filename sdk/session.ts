/// <reference lib="esnext.disposable" preserve="true" />
import { type CallOptions, callSource, callTimeout, splitOptions } from './call.ts';
import { type Commands, commandShapes, type OwnOptions } from './commands.generated.ts';
import { programTimeout } from './duration.ts';
import { BaasError, HttpError, throwIfFailed } from './errors.ts';
import type { Article, Duration, Json, MessageReply, ProgramOptions } from './protocol.ts';
import { type Abortable, abortable, type Transport } from './transport.ts';

export interface MessageOptions extends ProgramOptions, Abortable {
  /** The limit of this program: 30 s by default. */
  timeout?: Duration;
}

export interface Download {
  /** As the site gave it. Do not use it as a path unchecked. */
  name: string;
  bytes: Uint8Array;
}

/** These leave their product in the reply, and their methods hand it over. */
type ProductCommand =
  | 'takeScreenshot'
  | 'printPdf'
  | 'saveVideo'
  | 'saveHar'
  | 'waitFileDownload'
  | 'innerHtml'
  | 'outerHtml'
  | 'waitReadabilityContent';

// Its prototype gets a method for each command, at the end of this file.
const CommandMethods = class {} as new () => Omit<Commands<CallOptions>, ProductCommand>;

/** A browser that stays open between programs, with a method for each command. Calls run in the order made. */
export class Session extends CommandMethods {
  readonly id: string;
  readonly #transport: Transport;
  readonly #defaults: ProgramOptions;
  #lastMessage: Promise<unknown> = Promise.resolve();

  /** Sessions come from `client.createSession()` and `client.session(id)`. */
  constructor(transport: Transport, id: string, defaults: ProgramOptions) {
    super();
    this.id = id;
    this.#transport = transport;
    this.#defaults = defaults;
  }

  /** Runs a program, whose variables last for later ones. Throws `ProgramError` when it fails. */
  async run(program: string, options?: MessageOptions): Promise<MessageReply> {
    return throwIfFailed(await this.tryRun(program, options));
  }

  /** Like `run`, but a failed program is a reply with `error` and `failure`. */
  tryRun(program: string, { signal, ...options }: MessageOptions = {}): Promise<MessageReply> {
    const message = withDefaults(options, this.#defaults);
    const timeout = programTimeout(message);
    const body = { ...message, timeout, sessionID: this.id, program };
    // Requests sent together may arrive in any order, so each waits for the one before.
    const reply = this.#lastMessage.then(() =>
      this.#transport.request<MessageReply>(
        'POST',
        '/api/async/message',
        { body, signal, mayTake: timeout },
        'sessionID',
      ),
    );
    this.#lastMessage = reply.catch(() => undefined);
    return abortable(reply, signal);
  }

  /** Calls any command by name, such as a plugin's, and gives its value. */
  async call<Value = Json | undefined>(
    name: string,
    args: readonly unknown[] = [],
    options?: CallOptions | (CallOptions & Record<string, unknown>),
  ): Promise<Value> {
    return (await this.#command(name, args, options)).value as Value;
  }

  /** The picture's bytes: a JPEG of the whole page, unless the options say otherwise. */
  takeScreenshot(options?: CallOptions & OwnOptions['takeScreenshot']): Promise<Uint8Array>;
  takeScreenshot(name?: string, options?: CallOptions & OwnOptions['takeScreenshot']): Promise<Uint8Array>;
  async takeScreenshot(...given: unknown[]): Promise<Uint8Array> {
    const [[name = 'screenshot'], options] = splitOptions(given, 0);
    const { screenshots = {} } = await this.#command('takeScreenshot', [name], options);
    return decode(product('takeScreenshot', Object.values(screenshots)[0]));
  }

  /** The page as a PDF. */
  async printPdf(options?: CallOptions): Promise<Uint8Array> {
    return decode(product('printPdf', (await this.#command('printPdf', [], options)).downloadedFile));
  }

  /** The session so far, as WebM. It must have been created with `recordVideo`. */
  async saveVideo(options?: CallOptions): Promise<Uint8Array> {
    return decode(product('saveVideo', (await this.#command('saveVideo', [], options)).downloadedFile));
  }

  /** The session's traffic so far, as the bytes of a HAR file. It must have been created with `recordHar`. */
  async saveHar(options?: CallOptions): Promise<Uint8Array> {
    return decode(product('saveHar', (await this.#command('saveHar', [], options)).downloadedFile));
  }

  /** The first download to finish, or `undefined` when none does in time. */
  waitFileDownload(options?: CallOptions): Promise<Download | undefined>;
  waitFileDownload(duration?: Duration, options?: CallOptions): Promise<Download | undefined>;
  async waitFileDownload(...given: unknown[]): Promise<Download | undefined> {
    const reply = await this.#command('waitFileDownload', ...splitOptions(given, 0));
    if (!reply.value) return undefined;
    return { name: reply.downloadedFileName ?? 'download', bytes: decode(reply.downloadedFile ?? '') };
  }

  /** The HTML inside an element. */
  async innerHtml(selector: string, options?: CallOptions): Promise<string> {
    return (await this.#command('innerHtml', [selector], options)).outHtml;
  }

  /** The HTML of an element. */
  async outerHtml(selector: string, options?: CallOptions): Promise<string> {
    return (await this.#command('outerHtml', [selector], options)).outHtml;
  }

  /** Waits until the page has an article, and gives it. */
  async waitReadabilityContent(options?: CallOptions): Promise<Article> {
    const { readabilityArticle } = await this.#command('waitReadabilityContent', [], options);
    return product('waitReadabilityContent', readabilityArticle);
  }

  /** Ends the session, cancelling what it is running. Closing one that has already ended does nothing. */
  async close({ signal }: Abortable = {}): Promise<void> {
    try {
      await this.#transport.request('POST', '/api/async/stop', { body: { sessionID: this.id }, signal });
    } catch (error) {
      const hasEnded = error instanceof HttpError && ['SESSION_NOT_FOUND', 'SESSION_LOST'].includes(error.code);
      if (!hasEnded) throw error;
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #command(
    name: string,
    args: readonly unknown[],
    { signal, ...options }: CallOptions = {},
  ): Promise<MessageReply> {
    const source = callSource(name, args, options);
    const timeout = callTimeout(args, options, this.#defaults.operationTimeout);
    // A method has no way to give an empty result for a failure, whatever the session's programs do.
    const reply = await this.tryRun(source, { signal, timeout, onError: 'stop', errorOnOperationTimeout: true });
    return throwIfFailed(this.#transport.report(reply));
  }
}

for (const [name, { optionsFrom, returnsValue }] of Object.entries(commandShapes)) {
  async function method(this: Session, ...given: unknown[]): Promise<unknown> {
    const value = await this.call(name, ...splitOptions(given, optionsFrom));
    // A reply leaves out a value that is null.
    return returnsValue ? (value ?? null) : undefined;
  }
  Object.defineProperty(CommandMethods.prototype, name, { value: method, writable: true, configurable: true });
}

function withDefaults(options: MessageOptions, defaults: ProgramOptions): MessageOptions {
  return {
    ...defaults,
    ...Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)),
    secrets: { ...defaults.secrets, ...options.secrets },
    values: { ...defaults.values, ...options.values },
  };
}

function product<Product>(command: string, value: Product | null | undefined): Product {
  if (value === undefined || value === null) {
    throw new BaasError('UNEXPECTED_REPLY', `The reply to ${command} lacks what the command should have made.`);
  }
  return value;
}

function decode(base64: string): Uint8Array {
  return globalThis.Buffer?.from(base64, 'base64') ?? Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
}
