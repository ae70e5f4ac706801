import type { Pause } from '../runner/events.ts';
import { longestPauseMs } from '../runner/pause.ts';
import type { RunLine } from './types.ts';

/** A run that this process started, with its events so far. */
export class LiveRun {
  readonly stop = new AbortController();
  readonly startedAt = new Date().toISOString();
  runId?: string;
  hasEnded = false;
  #lines: RunLine[] = [];
  readonly #followers = new Set<(line: RunLine) => void>();

  #answer: ((step: string | undefined) => void) | undefined;

  /** One that no caller started has no `tenant`. */
  constructor(
    readonly title: string,
    readonly tenant?: string,
  ) {}

  /** Waits for `resume`. It gives nothing when nobody comes, or the run is stopped. */
  async pause(pause: Pause, signal: AbortSignal): Promise<string | undefined> {
    const giveUp = (): void => void this.resume(undefined);
    const timer = setTimeout(giveUp, longestPauseMs);
    signal.addEventListener('abort', giveUp);
    const step = await new Promise<string | undefined>((resolve) => {
      this.#answer = resolve;
      this.emit({ type: 'paused', pause });
    });
    clearTimeout(timer);
    signal.removeEventListener('abort', giveUp);
    this.emit({ type: 'resumed' });
    return step;
  }

  /** Tries a step in place of the one that it is paused at, or ends that test. False if it is not paused. */
  resume(step: string | undefined): boolean {
    const answer = this.#answer;
    this.#answer = undefined;
    answer?.(step);
    return answer !== undefined;
  }

  /** Gives the past lines at once, then each new one. Returns the function that stops this. */
  follow(follower: (line: RunLine) => void): () => void {
    for (const line of this.#lines) follower(line);
    this.#followers.add(follower);
    return () => this.#followers.delete(follower);
  }

  emit(line: RunLine): void {
    if (line.type === 'runStarted') this.runId = line.runId;
    this.hasEnded = line.type === 'runEnded';
    // Once the run has ended, readers get the rest from its record.
    if (this.hasEnded) this.#lines = [];
    this.#lines.push(line);
    for (const follower of this.#followers) follower(line);
  }
}
