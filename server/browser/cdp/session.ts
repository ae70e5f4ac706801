import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js';
import { CallError } from '../call-error.ts';
import type { EventGuard, PipeClient } from './pipe-client.ts';

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;

/** The deadline of a call that no command is waiting for. */
const housekeepingDeadlineMs = 30_000;

/** For work whose target may well be gone by now, in which case nothing is left to do. */
export function ignoreFailure(work: Promise<unknown>): Promise<void> {
  return work.then(
    () => {},
    () => {},
  );
}

type Listening = [event: string, listener: (...args: never[]) => void];

/** A channel to one target. Unlike the library's, its calls have deadlines and fail when the target goes away. */
export class CdpSession {
  readonly #pending = new Set<(reason: unknown) => void>();
  readonly #listeners: Listening[] = [];
  readonly #children = new Map<string, CdpSession>();
  #closedBy?: Error;
  readonly #client: PipeClient;
  readonly #guard: EventGuard;
  readonly #id?: string;

  constructor(client: PipeClient, guard: EventGuard, id?: string) {
    this.#client = client;
    this.#guard = guard;
    this.#id = id;
    client.guards.set(id, guard);
    this.on('Target.detachedFromTarget', ({ sessionId }) => this.#children.delete(sessionId));
  }

  get closed(): boolean {
    return this.#closedBy !== undefined;
  }

  child(sessionId: string, guard: EventGuard = this.#guard): CdpSession {
    const child = new CdpSession(this.#client, guard, sessionId);
    this.#children.set(sessionId, child);
    return child;
  }

  send<M extends keyof Commands>(
    method: M,
    params?: Commands[M]['paramsType'][0],
    signal?: AbortSignal,
  ): Promise<Commands[M]['returnType']> {
    if (signal?.aborted || this.#closedBy) return Promise.reject(signal?.aborted ? signal.reason : this.#closedBy);
    const { reply, abandon } = this.#client.request(method, params ?? {}, this.#id);
    return new Promise((resolve, reject) => {
      const release = (): void => {
        this.#pending.delete(fail);
        clearTimeout(timer);
        signal?.removeEventListener('abort', abort);
      };
      const fail = (reason: unknown): void => {
        release();
        abandon();
        reject(reason);
      };
      const abort = (): void =>
        fail(signal?.reason ?? new CallError('STEP_TIMEOUT', `Chrome did not answer ${method}`));
      const timer = signal ? undefined : setTimeout(abort, housekeepingDeadlineMs).unref();
      signal?.addEventListener('abort', abort);
      this.#pending.add(fail);
      reply.then((result) => {
        release();
        resolve(result as Commands[M]['returnType']);
      }, fail);
    });
  }

  /** Returns the function that stops listening. Closing the session does so too. */
  on<E extends keyof Events>(event: E, listener: (params: Events[E][0]) => void): () => void {
    const name = `${event}.${this.#id}`;
    const entry: Listening = [name, listener];
    this.#client.on(name, listener);
    this.#listeners.push(entry);
    return () => {
      this.#client.off(name, listener);
      if (this.#listeners.includes(entry)) this.#listeners.splice(this.#listeners.indexOf(entry), 1);
    };
  }

  /** Fails every call, present and future, of this session and those attached through it. */
  close(reason: Error): void {
    if (this.#closedBy) return;
    this.#closedBy = reason;
    this.#client.guards.delete(this.#id);
    for (const fail of [...this.#pending]) fail(reason);
    for (const [name, listener] of this.#listeners.splice(0)) this.#client.off(name, listener as () => void);
    for (const child of this.#children.values()) child.close(reason);
    this.#children.clear();
  }
}
