import { type BaasClient, BaasError, type ProgramOptions, type Session } from '../../sdk/index.ts';
import { Secrets } from '../../server/secrets.ts';
import { CliError } from '../errors.ts';

/** A model may think for a long time between two calls. */
const lifetime = { timeout: '24h', idleTimeout: '30m' };

/** The browser session of one client. It opens at the first call that needs it, and calls take turns. */
export class LazySession {
  readonly #client: () => Promise<BaasClient>;
  readonly #options: ProgramOptions;
  readonly #secrets = new Secrets();
  readonly secretNames: string[];
  #sessionId?: string;
  #lastTurn: Promise<unknown> = Promise.resolve();

  constructor(client: () => Promise<BaasClient>, secrets: Record<string, string> = {}, sessionId?: string) {
    this.#sessionId = sessionId;
    this.#client = client;
    // A failed command must be an error for the model, whatever the server's default is.
    this.#options = { secrets, onError: 'stop' };
    this.#secrets.add(Object.values(secrets));
    this.secretNames = Object.keys(secrets);
  }

  get sessionId(): string | undefined {
    return this.#sessionId;
  }

  /** With `fresh`, the action gets a new session in place of the one that is open. */
  use<Result>(action: (session: Session) => Promise<Result>, { fresh = false } = {}): Promise<Result> {
    return this.#inTurn(async () => {
      if (fresh) await this.#stop();
      const client = await this.#client();
      // No signal cuts this short, since a session whose id never arrived could not be closed.
      this.#sessionId ??= (await client.createSession(lifetime)).id;
      try {
        return await action(client.session(this.#sessionId, this.#options));
      } catch (error) {
        if (!(error instanceof BaasError) || !/^SESSION_(NOT_FOUND|LOST)$/.test(error.code)) throw error;
        this.#sessionId = undefined;
        throw new CliError(
          error.message,
          'Its pages, logins and variables are gone. The next call gets a blank browser.',
        );
      }
    });
  }

  /** The server does not mask a program's value, so that is done here. */
  mask(text: string): string {
    return this.#secrets.mask(text);
  }

  /** A later call is told that the session has ended. One that cannot be reached is left to its idle limit. */
  close(): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#sessionId)
        await (await this.#client()).session(this.#sessionId).close({ signal: AbortSignal.timeout(5000) });
    }).catch(() => undefined);
  }

  async #stop(): Promise<void> {
    if (this.#sessionId) await (await this.#client()).session(this.#sessionId).close();
    this.#sessionId = undefined;
  }

  #inTurn<Result>(action: () => Promise<Result>): Promise<Result> {
    const turn = this.#lastTurn.then(action);
    this.#lastTurn = turn.catch(() => undefined);
    return turn;
  }
}
