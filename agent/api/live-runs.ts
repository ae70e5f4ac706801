import { BaasClient, type Session, type SessionOptions } from '../../sdk/index.ts';
import { describeError } from '../base/errors.ts';
import { reviewRuns } from '../learning/review/queue.ts';
import type { QaOptions } from '../runner/prepare.ts';
import { type QaResult, runQa } from '../runner/run-qa.ts';
import type { Caller, QaSetup } from './handler.ts';
import { LiveRun } from './live-run.ts';
import { Refusal } from './refusal.ts';
import type { ActiveRun } from './types.ts';

export type RunOptions = Omit<QaOptions, 'projectDir' | 'env' | 'client' | 'onEvent'> & {
  title: string;
  tenant?: string;
};

const maxRunsAtOnce = 3;
const endedRunsKept = 20;

/** Runs belong to the server, not to the page that started them: closing that page cancels nothing. */
export class LiveRuns {
  readonly #runs = new Set<LiveRun>();
  readonly #work = new Set<Promise<unknown>>();
  readonly #closers: (() => Promise<void>)[] = [];
  readonly #closing = new AbortController();
  readonly #setup: QaSetup;

  constructor(setup: QaSetup) {
    this.#setup = setup;
    if (setup.ownRun) this.#runs.add(setup.ownRun);
  }

  find(runId: string): LiveRun | undefined {
    return [...this.#runs].find((run) => run.runId === runId);
  }

  active(): ActiveRun[] {
    return [...this.#runs].flatMap(({ runId, title, startedAt, hasEnded }) =>
      runId && !hasEnded ? [{ runId, title, startedAt }] : [],
    );
  }

  /** Resolves with the run's id once it has begun. Rejects when a file or a setting keeps it from that. */
  start(options: RunOptions, server: QaSetup['server'], { tenant, share }: Caller): Promise<string> {
    const active = [...this.#runs].filter((run) => !run.hasEnded);
    const own = active.filter((run) => run.tenant === tenant).length;
    if (active.length >= maxRunsAtOnce)
      throw new Refusal('BUSY', `${maxRunsAtOnce} runs are under way.`, 'Wait for one to end, or cancel it.');
    if (own >= (maxRunsAtOnce - (active.length - own)) * share)
      throw new Refusal(
        'BUSY',
        `Your tenant has its share of the QA runs: ${own}.`,
        'Wait for one to end, or cancel it.',
      );
    const { projectDir, env } = this.#setup;
    return new Promise((resolve, reject) => {
      const work = this.perform({ ...options, tenant }, server, resolve).then(({ record: { runId } }) =>
        reviewRuns({ projectDir, env, runId, signal: this.#closing.signal }),
      );
      this.#work.add(work);
      work.catch(reject).finally(() => this.#work.delete(work));
    });
  }

  /** Runs to the verdict, where others can follow it. */
  async perform(
    { title, tenant, ...options }: RunOptions,
    server = this.#setup.server,
    onStart?: (runId: string) => void,
  ): Promise<QaResult> {
    for (const old of [...this.#runs].filter((run) => run.hasEnded).slice(0, -endedRunsKept)) this.#runs.delete(old);
    const run = new LiveRun(title, tenant);
    this.#runs.add(run);
    run.follow((line) => line.type === 'runStarted' && onStart?.(line.runId));
    const { projectDir, env } = this.#setup;
    const client = new ObservedClient(server, (sessionId) => run.emit({ type: 'browserOpened', sessionId }));
    const signal = AbortSignal.any([run.stop.signal, options.signal ?? this.#closing.signal]);
    const own = { projectDir, env, client, signal, namedSecretsOnly: true };
    try {
      const result = await runQa({ ...options, ...own, onEvent: (event) => run.emit(event) });
      run.emit({ type: 'runEnded' });
      return result;
    } catch (error) {
      run.emit({ type: 'runEnded', problem: describeError(error) });
      throw error;
    }
  }

  /** For other work that uses the server's browser, and must end before that does. */
  beforeClose(close: () => Promise<void>): void {
    this.#closers.push(close);
  }

  /** Cancels the runs that are under way, and resolves when their reports are written. */
  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled([...this.#work, ...this.#closers.map((close) => close())]);
  }
}

/** Reports each session that it opens, so that a person can watch it. */
class ObservedClient extends BaasClient {
  readonly #onSession: (id: string) => void;

  constructor(server: QaSetup['server'], onSession: (id: string) => void) {
    super(server);
    this.#onSession = onSession;
  }

  override async createSession(options?: SessionOptions): Promise<Session> {
    const session = await super.createSession(options);
    this.#onSession(session.id);
    return session;
  }
}
