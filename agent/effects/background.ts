// Writes that belong to no one step. An app sends analytics or a sync after a delay of its own, so the step in which
// they fall depends on the machine's speed.
import type { NetworkRequest } from '../../sdk/protocol.ts';
import { isWrite } from '../driver/activity.ts';
import { type Facts, listOf, type StepEffects } from './effects.ts';
import { countsOf } from './lines.ts';
import { endpointIn } from './requests.ts';

function withoutWrites({ writes = [], alsoCalls = [], ...rest }: StepEffects, endpoints: string[]): StepEffects {
  return {
    ...rest,
    writes: listOf(writes.filter((endpoint) => !endpoints.includes(endpoint))),
    alsoCalls: listOf([...alsoCalls, ...writes.filter((endpoint) => endpoints.includes(endpoint))]),
  };
}

/** The background writes of one run of a test. */
export class Background {
  /** Written with no click or key to cause it, or by a step that did not at its first pass. */
  readonly #endpoints = new Set<string>();
  /** Written by the opening, or repeated by the last step that acted. The next action's first pass may have had them. */
  #spare: NetworkRequest[] = [];

  noteOpening(requests: NetworkRequest[]): void {
    this.#spare.push(...requests.filter(isWrite));
  }

  noteStep(facts: Facts, baseline: StepEffects | undefined): void {
    const endpointOf = (request: NetworkRequest): string => endpointIn(request, facts);
    const writes = facts.requests.filter(isWrite);
    const known = baseline && [...(baseline.writes ?? []), ...(baseline.alsoCalls ?? [])];
    for (const write of writes)
      if (!facts.caused.has(write.sequence) || (known && !known.includes(endpointOf(write))))
        this.#endpoints.add(endpointOf(write));
    const counts = countsOf(writes.map(endpointOf));
    if (facts.hasTriggered) this.#spare = writes.filter((write) => (counts.get(endpointOf(write)) ?? 0) > 1);
  }

  /** What is to be kept of a step's effects. */
  leftOutOf(effects: StepEffects): StepEffects {
    return withoutWrites(effects, [...this.#endpoints]);
  }

  /** A step's baseline without the writes that may have gone out before it in this run. */
  stillDue(baseline: StepEffects, facts: Facts): StepEffects {
    return withoutWrites(baseline, [...this.#endpoints, ...this.#spare.map((write) => endpointIn(write, facts))]);
  }
}
