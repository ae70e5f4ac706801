/** A test's time limit, whose clock stands still while a person looks at a failure. */
export class TimeLimit {
  readonly #timeUp = new AbortController();
  readonly signal: AbortSignal = this.#timeUp.signal;
  #timer: NodeJS.Timeout | undefined;
  #end = 0;

  constructor(readonly ms: number) {
    this.#start(ms);
  }

  async without<Result>(work: () => Promise<Result>): Promise<Result> {
    const left = this.#end - Date.now();
    this.clear();
    return work().finally(() => this.#start(left));
  }

  clear(): void {
    clearTimeout(this.#timer);
  }

  #start(ms: number): void {
    this.#end = Date.now() + ms;
    this.#timer = setTimeout(() => this.#timeUp.abort(), ms);
  }
}
