import { Admission, busy, shareTaken } from '../admission.ts';
import { ApiError } from '../errors.ts';
import { Connection, type ConnectionRequest } from './connection.ts';
import type { Engine } from './engine.ts';
import { LostVideos } from './lost-videos.ts';
import { requireFewSecrets } from './secret-limits.ts';
import { Session, type SessionRequest, startAnother } from './session.ts';

export type OpenSession = Session | Connection;

const rememberedEndings = 10_000;

/** The open sessions. Each tenant has ids of its own, so none can name another's session. */
export class Sessions {
  readonly admission: Admission;
  readonly lostVideos: LostVideos;
  onEnded?: (key: string) => void;
  readonly #engine: Engine;
  readonly #open = new Map<string, OpenSession>();
  /** Why the latest sessions ended, oldest first. */
  readonly #endings = new Map<string, { code: 'SESSION_LOST' | 'SESSION_NOT_FOUND'; message: string }>();

  constructor(engine: Engine) {
    const { maxSessions, maxQueue, queueTimeoutMs, tenantShare } = engine.config;
    this.#engine = engine;
    this.lostVideos = new LostVideos(engine.budget);
    this.admission = new Admission({
      capacity: maxSessions,
      maxWaiting: maxQueue,
      maxWaitMs: queueTimeoutMs,
      share: tenantShare,
      refusal: (shareHeld) =>
        shareHeld
          ? shareTaken(shareHeld, 'sessions')
          : busy(
              `The server has its limit of ${maxSessions} sessions open.`,
              'Stop a session, try again shortly, or raise BAAS_MAX_SESSIONS.',
            ),
    });
  }

  /** The session takes messages at once. They wait until it is `ready`. */
  start(request: SessionRequest): Session {
    requireFewSecrets(Object.values(request.secrets ?? {}));
    return this.#add(new Session(request, this.#engine, this.admission));
  }

  /** A connected script takes a session's place. */
  connect(request: ConnectionRequest): Connection {
    return this.#add(new Connection(request, this.#engine, this.admission));
  }

  #add<Opened extends OpenSession>(session: Opened): Opened {
    const key = sessionKey(session.tenant, session.id);
    this.#open.set(key, session);
    this.#endings.delete(key);
    this.lostVideos.forget(key);
    session.ended.addEventListener('abort', () => {
      this.#open.delete(key);
      this.#remember(key, session.ended.reason);
      const footage = session instanceof Session && session.lostFootage;
      if (footage) this.lostVideos.keep(key, session.tenant, footage);
      this.onEnded?.(key);
    });
    return session;
  }

  find(tenant: string, id: string): OpenSession | undefined {
    return this.findByKey(sessionKey(tenant, id));
  }

  findByKey(key: string): OpenSession | undefined {
    return this.#open.get(key);
  }

  /** Throws why there is no such session. */
  get(tenant: string, id: string): OpenSession {
    const session = this.find(tenant, id);
    if (session) return session;
    const ending = this.#endings.get(sessionKey(tenant, id));
    throw new ApiError(ending?.code ?? 'SESSION_NOT_FOUND', ending?.message ?? `There is no session "${id}".`, {
      hint: startAnother,
    });
  }

  /** Every tenant's, if none is given. */
  list(tenant?: string): OpenSession[] {
    return [...this.#open.values()].filter((session) => tenant === undefined || session.tenant === tenant);
  }

  keys(): Iterable<string> {
    return this.#open.keys();
  }

  async close(): Promise<void> {
    const sessions = [...this.#open.values()];
    for (const session of sessions) session.lose('the server shut down');
    await Promise.all(sessions.map((session) => session.disposed));
  }

  #remember(key: string, { code, message }: ApiError): void {
    if (code !== 'SESSION_LOST' && code !== 'SESSION_NOT_FOUND') return;
    this.#endings.set(key, { code, message });
    const [oldest] = this.#endings.keys();
    if (oldest && this.#endings.size > rememberedEndings) this.#endings.delete(oldest);
  }
}

/** A tenant's name holds no colon. */
export function sessionKey(tenant: string, id: string): string {
  return `${tenant}:${id}`;
}
