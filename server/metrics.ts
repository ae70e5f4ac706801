import { Counter, Gauge, Histogram, Registry } from 'prom-client';

/** What `/metrics` reports. Each server has a registry of its own, since one process may run several. */
export class Metrics {
  readonly registry = new Registry();

  readonly requestSeconds = new Histogram({
    name: 'baas_request_duration_seconds',
    help: 'Time from the arrival of a request to the end of its reply.',
    labelNames: ['route', 'status'],
    buckets: [0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120],
    registers: [this.registry],
  });

  readonly browserFailures = this.#counter(
    'baas_browser_failures_total',
    'Browser processes that died or did not start.',
  );
  readonly browsersRecycled = this.#counter(
    'baas_browsers_recycled_total',
    'Browser processes that were replaced for their age, memory or silence.',
  );
  readonly contextsLost = this.#counter(
    'baas_contexts_lost_total',
    'Runs and sessions whose tab crashed or whose browser died.',
  );
  readonly promptTokens = this.#counter('baas_model_prompt_tokens_total', 'Tokens sent to models.');
  readonly completionTokens = this.#counter('baas_model_completion_tokens_total', 'Tokens that models answered with.');

  /** Adds a figure that is read at each scrape. */
  gauge(name: string, help: string, read: () => number | Promise<number>): void {
    const gauge: Gauge = new Gauge({
      name,
      help,
      registers: [this.registry],
      collect: async () => gauge.set(await read()),
    });
  }

  #counter(name: string, help: string): Counter {
    return new Counter({ name, help, registers: [this.registry] });
  }
}
