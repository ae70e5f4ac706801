import { defaultTenant } from './tenants.ts';

/** How much of something there is, and the fraction that one tenant may take of what the others leave. */
export interface ShareRule {
  capacity: number;
  share: number;
}

/** The key belongs to the operator, and may take all that is free. */
export function fractionFor(tenant: string, share: number): number {
  return tenant === defaultTenant ? 1 : share;
}

/**
 * Counts what each tenant holds of one thing. A share of what the others leave, unlike a share of the whole, keeps room
 * for a newcomer when several tenants are greedy.
 */
export class Shares {
  readonly #held = new Map<string, number>();
  #used = 0;

  constructor(readonly rule: ShareRule) {}

  get used(): number {
    return this.#used;
  }

  heldBy(tenant: string): number {
    return this.#held.get(tenant) ?? 0;
  }

  roomFor(tenant: string): number {
    const held = this.heldBy(tenant);
    const left = this.rule.capacity - (this.#used - held);
    return Math.max(0, Math.ceil(left * fractionFor(tenant, this.rule.share)) - held);
  }

  /** The most that a tenant could take if nobody held anything. */
  mostFor(tenant: string): number {
    return Math.ceil(this.rule.capacity * fractionFor(tenant, this.rule.share));
  }

  largestHolder(): string | undefined {
    return [...this.#held].sort(([, a], [, b]) => b - a)[0]?.[0];
  }

  /** A negative amount gives back. */
  add(tenant: string, amount: number): void {
    const held = this.heldBy(tenant) + amount;
    this.#used += amount;
    if (held > 0) this.#held.set(tenant, held);
    else this.#held.delete(tenant);
  }
}
