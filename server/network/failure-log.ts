import { authorityOf, type Destination, destinationOf } from './destination.ts';
import { type ConnectionFailure, describeFailure } from './failure.ts';

const rememberedFailures = 256;

/** Why the latest connection to each destination failed. Chrome only learns that its proxy said no. */
export class FailureLog {
  readonly #failures = new Map<string, ConnectionFailure>();

  note(destination: Destination, error: unknown): void {
    this.#failures.delete(authorityOf(destination));
    this.#failures.set(authorityOf(destination), describeFailure(destination, error));
    const [oldest] = this.#failures.keys();
    if (oldest && this.#failures.size > rememberedFailures) this.#failures.delete(oldest);
  }

  /** Notes how a connection went, unless it was no longer wanted. */
  async watch<T>(destination: Destination, signal: AbortSignal, connecting: Promise<T>): Promise<T> {
    try {
      const connection = await connecting;
      this.#failures.delete(authorityOf(destination));
      return connection;
    } catch (error) {
      if (!signal.aborted) this.note(destination, error);
      throw error;
    }
  }

  find(url: string): ConnectionFailure | undefined {
    const destination = URL.canParse(url) ? destinationOf(new URL(url)) : undefined;
    return destination && this.#failures.get(authorityOf(destination));
  }
}
