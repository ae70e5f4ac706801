import { setMaxListeners } from 'node:events';
import type { Protocol } from 'devtools-protocol';
import { CallError } from '../call-error.ts';
import { type CdpSession, ignoreFailure } from '../cdp/session.ts';
import type { PageMemory } from './page-memory.ts';
import type { ChromeProcess } from './process.ts';
import { activityOf, exists, groupOf, memoryOf } from './process-stats.ts';

type ProcessInfo = Protocol.SystemInfo.ProcessInfo;

const lookEveryMs = 1000;
// Silence is counted in polls and not by the clock, so that a pause of the server itself is not blamed on Chrome.
const stalledAfterLooks = 2;
const frozenAfterLooks = 10;
/** A browser that is busy, or starved of CPU, gets longer. */
const busyFrozenAfterLooks = 60;
const blameMemoryForMs = 5000;
/** Chrome restarts these unasked, and without the cookies or storage of any context. */
const vitalServices = new Map([
  ['network.mojom.NetworkService', 'network'],
  ['storage.mojom.StorageService', 'storage'],
]);

interface Silence {
  looks: number;
  idleLooks: number;
  work?: number;
}

/** Watches one browser: that it answers, that it still has what holds its logins, and how much memory its pages take. */
export class Health {
  /** The memory of the processes that outlive every context, where a leak would show. Zero without /proc. */
  overheadBytes = 0;
  readonly #timer = setInterval(() => this.#look(), lookEveryMs).unref();
  readonly #ended = new AbortController();
  /** Their pids, by name. */
  readonly #services = new Map<string, number>();
  #sizes = new Map<number, { cpuTime: number; bytes: number }>();
  /** Known once Chrome's pids are seen to be ours too, which they are not if it runs in a container of its own. */
  #browserPid?: number;
  #silence?: Silence;
  #lastStopped?: { at: number; why: string };
  readonly #root: CdpSession;
  readonly #chrome: ChromeProcess;
  readonly #pageMemory: PageMemory;
  readonly #onFailure: (why: string) => void;

  constructor(root: CdpSession, chrome: ChromeProcess, pageMemory: PageMemory, onFailure: (why: string) => void) {
    this.#root = root;
    this.#chrome = chrome;
    this.#pageMemory = pageMemory;
    this.#onFailure = onFailure;
    setMaxListeners(Number.POSITIVE_INFINITY, this.#ended.signal);
  }

  /** It has stopped answering, and may yet recover. */
  get isStalled(): boolean {
    return (this.#silence?.idleLooks ?? 0) >= stalledAfterLooks;
  }

  /** Resolves when Chrome has answered. To be called after a context was made, which is when its services start. */
  async confirm(): Promise<void> {
    if (this.#services.has('network')) await this.#root.send('Browser.getVersion', undefined, this.#ended.signal);
    else await this.#listProcesses();
    this.checkServices();
  }

  /** Cheap enough for every command, so that none reports what it saw of a session that had been logged out. */
  checkServices(): void {
    if (this.#browserPid === undefined) return;
    for (const [name, pid] of this.#services) if (!exists(pid)) this.#onFailure(`Chrome's ${name} process died`);
  }

  /** For a page or frame whose process has just gone. */
  explainCrash(what: 'page' | 'frame'): CallError {
    const lastStopped = this.#lastStopped;
    return lastStopped && performance.now() - lastStopped.at < blameMemoryForMs
      ? new CallError('LIMIT_EXCEEDED', `the ${what} was stopped: ${lastStopped.why}`)
      : new CallError('PAGE_CRASHED', `the ${what} crashed`);
  }

  close(): void {
    clearInterval(this.#timer);
    this.#ended.abort();
    this.#pageMemory.forget(this);
  }

  #look(): void {
    this.checkServices();
    ignoreFailure(this.#silence ? this.#noteSilence(this.#silence) : this.#examine());
  }

  async #examine(): Promise<void> {
    this.#silence = { looks: 0, idleLooks: 0 };
    await Promise.all([
      this.#listProcesses().then((list) => void ignoreFailure(this.#weigh(list))),
      // The network process answers this one.
      this.#services.has('network') && ignoreFailure(this.#root.send('Storage.getCookies', {}, this.#ended.signal)),
    ]).finally(() => {
      this.#silence = undefined;
    });
  }

  async #noteSilence(silence: Silence): Promise<void> {
    const pids = [this.#browserPid, this.#services.get('network')].filter((pid) => pid !== undefined);
    const stats = await Promise.all(pids.map(activityOf));
    const work = stats.reduce((sum, one) => sum + one.cpuTicks, this.#chrome.client.bytesRead);
    const isBusy = stats.some((one) => one.isRunnable) || work !== (silence.work ?? work);
    silence.work = work;
    silence.looks++;
    silence.idleLooks = isBusy ? 0 : silence.idleLooks + 1;
    if (silence !== this.#silence) return;
    if (silence.idleLooks >= frozenAfterLooks || silence.looks >= busyFrozenAfterLooks)
      this.#onFailure('Chrome stopped answering');
  }

  async #listProcesses(): Promise<ProcessInfo[]> {
    const { processInfo } = await this.#root.send('SystemInfo.getProcessInfo', undefined, this.#ended.signal);
    for (const { type, id } of processInfo) {
      if (type === 'browser' && this.#browserPid === undefined && (await this.#isOurs(id))) this.#browserPid = id;
      const name = vitalServices.get(type);
      if (!name || id === 0) continue;
      if ((this.#services.get(name) ?? id) !== id) this.#onFailure(`Chrome's ${name} process died`);
      this.#services.set(name, id);
    }
    return processInfo;
  }

  async #isOurs(pid: number): Promise<boolean> {
    return pid === this.#chrome.pid || (await groupOf(pid)) === this.#chrome.pid;
  }

  async #weigh(processes: ProcessInfo[]): Promise<void> {
    if (this.#browserPid === undefined) return;
    const weighed = await Promise.all(
      processes.map(async ({ id: pid, type, cpuTime }) => {
        // A process that has not run has not grown.
        const known = this.#sizes.get(pid);
        return { pid, type, cpuTime, bytes: known?.cpuTime === cpuTime ? known.bytes : await memoryOf(pid) };
      }),
    );
    if (this.#ended.signal.aborted) return;
    this.#sizes = new Map(weighed.map((one) => [one.pid, one]));
    this.overheadBytes = weighed.reduce((sum, { type, bytes }) => sum + (type === 'renderer' ? 0 : bytes), 0);
    const pages = weighed.filter(({ type }) => type === 'renderer');
    for (const { pid, why } of this.#pageMemory.judge(this, pages)) {
      this.#lastStopped = { at: performance.now(), why };
      // CDP does not say whose process it is. Its tab will report a crash.
      process.kill(pid, 'SIGKILL');
    }
  }
}
