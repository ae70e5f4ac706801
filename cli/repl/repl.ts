import { createInterface, type Interface } from 'node:readline';
import { inspect } from 'node:util';
import { type BaasClient, BaasError, type CommandInfo, type Session, type SessionOptions } from '../../sdk/index.ts';
import { SourceScanner } from '../../sdk/source-scanner.ts';
import { describeError, exitCodes } from '../errors.ts';
import { noteOutcome } from '../program-output.ts';
import { saveFiles } from '../saved-files.ts';
import { note, print } from '../terminal.ts';
import { complete, help } from './help.ts';

/** Reads programs from standard input and runs them in one session. */
export class Repl {
  readonly #isInteractive = Boolean(process.stdin.isTTY && process.stdout.isTTY);
  #commands: CommandInfo[] = [];
  #session: Session | undefined;
  /** Lines that have been read but not looked at, as when several are pasted. */
  #waiting: string[] = [];
  /** The lines of a program that is not yet complete. */
  #unfinished: string[] = [];
  #running: AbortController | undefined;
  #lastHtml = '';
  #hasFailed = false;
  readonly #client: BaasClient;
  readonly #options: SessionOptions;
  readonly #folder: string;

  constructor(client: BaasClient, options: SessionOptions, folder: string) {
    this.#client = client;
    this.#options = options;
    this.#folder = folder;
  }

  /** Resolves to the exit code. */
  async run(signal: AbortSignal): Promise<number> {
    this.#commands = await this.#client.commands();
    await this.#openSession();
    if (this.#isInteractive) print("Try navigate('https://example.com'), then snapshot(). Type .help for more.");
    const names = this.#commands.map(({ name }) => name);
    const input = createInterface({
      input: process.stdin,
      output: this.#isInteractive ? process.stdout : undefined,
      completer: (line: string) => complete(line, names),
      historySize: 1000,
      crlfDelay: Number.POSITIVE_INFINITY,
      signal,
    });
    input.on('SIGINT', () => this.#interrupt(input));
    signal.addEventListener('abort', () => this.#cancel());
    try {
      await this.#readAll(input);
    } finally {
      input.close();
      await this.#session?.close();
    }
    if (signal.aborted) return exitCodes.interrupted;
    return this.#hasFailed && !this.#isInteractive ? exitCodes.failed : 0;
  }

  async #readAll(input: Interface): Promise<void> {
    let isOpen = true;
    let wake = (): void => {};
    input.on('line', (line) => {
      this.#waiting.push(line);
      wake();
    });
    input.on('close', () => {
      isOpen = false;
      wake();
    });
    while (isOpen || this.#waiting.length > 0) {
      const line = this.#waiting.shift();
      if (line?.trim() === '.exit') return;
      if (line !== undefined) {
        await this.#take(line);
        continue;
      }
      this.#prompt(input);
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
    if (this.#isInteractive) print('');
    else if (this.#unfinished.length > 0) await this.#evaluate(this.#unfinished.join('\n'));
  }

  #prompt(input: Interface): void {
    input.setPrompt(this.#unfinished.length > 0 ? '  ... ' : 'baas> ');
    if (this.#isInteractive) input.prompt(true);
  }

  async #take(line: string): Promise<void> {
    const [, word, topic = ''] = (this.#unfinished.length === 0 && /^\s*\.([a-z]+)\s*(\S*)/.exec(line)) || [];
    if (word) {
      print(word === 'help' ? help(topic, this.#commands) : `There is no .${word}. Try .help or .exit.`);
      return;
    }
    this.#unfinished.push(line);
    const source = this.#unfinished.join('\n');
    if (SourceScanner.isUnfinished(source)) return;
    this.#unfinished = [];
    if (source.trim()) await this.#evaluate(source);
  }

  async #evaluate(source: string): Promise<void> {
    this.#running = new AbortController();
    const { signal } = this.#running;
    try {
      const session = this.#session ?? (await this.#openSession());
      const reply = await session.tryRun(source, { timeout: '1h', signal });
      noteOutcome(reply, await saveFiles(reply, this.#folder), { source });
      // Unlike the other outputs, the stored HTML comes again with every later reply.
      const value = reply.value ?? (reply.outHtml === this.#lastHtml ? undefined : reply.outHtml);
      if (value !== undefined) print(display(value));
      this.#lastHtml = reply.outHtml;
      this.#hasFailed ||= Boolean(reply.error);
    } catch (error) {
      this.#hasFailed = true;
      if (signal.aborted) note('Cancelled.');
      else if (error instanceof BaasError && /^SESSION_(NOT_FOUND|LOST)$/.test(error.code)) this.#forgetSession();
      else note(describeError(error));
    } finally {
      this.#running = undefined;
    }
  }

  async #openSession(): Promise<Session> {
    this.#session = await this.#client.createSession({ ...this.#options, timeout: '24h', idleTimeout: '1h' });
    this.#lastHtml = '';
    return this.#session;
  }

  #forgetSession(): void {
    this.#session = undefined;
    this.#waiting = [];
    note('The session has ended, and its page and variables with it. The next line starts a new one.');
  }

  #cancel(): void {
    this.#waiting = [];
    this.#unfinished = [];
    this.#running?.abort();
  }

  #interrupt(input: Interface): void {
    const wasRunning = this.#running !== undefined;
    const wasTyping = input.line !== '' || this.#unfinished.length > 0;
    this.#cancel();
    if (wasRunning) return;
    input.write(null, { ctrl: true, name: 'e' });
    input.write(null, { ctrl: true, name: 'u' });
    print(wasTyping ? '^C' : '^C (to leave, press Ctrl-D or type .exit)');
    this.#prompt(input);
  }
}

/** Text of several lines, such as a snapshot, is easier to read as it is. */
function display(value: unknown): string {
  if (typeof value === 'string' && value.includes('\n')) return value;
  return inspect(value, { depth: null, maxArrayLength: null, maxStringLength: null });
}
