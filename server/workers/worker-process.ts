import { type ChildProcess, fork } from 'node:child_process';
import { setPriority } from 'node:os';
import { formatSize } from '../../util/format.ts';
import { builtFile } from '../built-file.ts';
import { tooComplex } from '../documents/errors.ts';
import { megabyte } from '../documents/limits.ts';
import { ApiError } from '../errors.ts';
import { outOfMemory, type Reply, type Request } from './messages.ts';

/** A worker parses strangers' files, so it inherits no keys: only what finds fonts and libraries. */
const inheritedVariables = ['PATH', 'HOME', 'TMPDIR', 'TEMP', 'SystemRoot', 'LD_LIBRARY_PATH', 'FONTCONFIG_PATH'];
const keptStderrLength = 16_384;
/** Browsers and the server come first when the cores are all busy. */
const niceness = 5;

/** The server's handle on one child process. */
export class WorkerProcess {
  /** Settles when the process is gone, with the error for a task that it leaves undone. */
  readonly ended: Promise<ApiError>;
  readonly #child: ChildProcess;
  #stderr = '';
  #settle?: (outcome: Reply | ApiError) => void;

  constructor(maxMemoryBytes: number) {
    const child = fork(builtFile('server/workers/worker-main.js'), [`${process.pid}`, `${maxMemoryBytes}`], {
      // Told of a limit below ours, V8 collects its garbage before the watchdog counts it.
      execArgv: [`--max-old-space-size=${Math.floor((maxMemoryBytes * 0.8) / megabyte)}`],
      env: { ...Object.fromEntries(inheritedVariables.map((name) => [name, process.env[name]])), TZ: 'UTC' },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.#child = child;
    child.stderr?.on('data', (chunk: Buffer) => {
      this.#stderr = (this.#stderr + chunk.toString()).slice(-keptStderrLength);
    });
    child.on('message', (reply: Reply) => this.#settle?.(reply));
    this.ended = new Promise((resolve) => {
      child.on('close', (code, signal) => resolve(this.#explainEnd(signal ?? `code ${code}`, maxMemoryBytes)));
      child.on('error', (cause) => resolve(new ApiError('UNAVAILABLE', 'No converter could be started.', { cause })));
    });
    void this.ended.then((error) => this.#settle?.(error));
    try {
      if (child.pid) setPriority(child.pid, niceness);
    } catch {
      // Refused when the server itself runs at a lower priority, which the child then shares.
    }
  }

  async perform(request: Request, signal: AbortSignal): Promise<Reply> {
    const abort = (): void => void this.kill();
    signal.addEventListener('abort', abort);
    this.#stderr = '';
    this.#holdEventLoop(true);
    try {
      const outcome = await new Promise<Reply | ApiError>((resolve) => {
        this.#settle = resolve;
        // A send fails only when the process is gone, which `ended` reports.
        if (this.#child.connected) this.#child.send(request, () => {});
        else void this.ended.then(resolve);
      });
      signal.throwIfAborted();
      if (outcome instanceof ApiError) throw outcome;
      this.#holdEventLoop(false);
      return outcome;
    } finally {
      this.#settle = undefined;
      signal.removeEventListener('abort', abort);
    }
  }

  async kill(): Promise<void> {
    this.#holdEventLoop(true);
    this.#child.kill('SIGKILL');
    await this.ended;
  }

  /** An idle worker does not keep a program that has finished from exiting. */
  #holdEventLoop(hold: boolean): void {
    const method = hold ? 'ref' : 'unref';
    const stderr = this.#child.stderr as Partial<NodeJS.RefCounted> | null;
    for (const handle of [this.#child, this.#child.channel, stderr]) handle?.[method]?.();
  }

  #explainEnd(how: string, maxMemoryBytes: number): ApiError {
    if (this.#stderr.includes(outOfMemory)) {
      return tooComplex(`The conversion needed more than the limit of ${formatSize(maxMemoryBytes)} of memory.`);
    }
    return new ApiError('DOCUMENT_TOO_COMPLEX', `The converter stopped (${how}) while it read the document.`, {
      hint: 'Try again. If that fails too, save a new copy from the program that made the document.',
      cause: this.#stderr,
    });
  }
}
