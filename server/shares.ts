import { defaultTenant } from './tenants.ts';

/** How much of something there is, and the fraction that one tenant may take of what the others leave. */
export interface ShareRule {
  capacity: number;
  share: number;
}

/**
 * How much more a tenant may take. A share of what the others leave, unlike a share of the whole, keeps room for a
 * newcomer however many tenants are greedy. The key belongs to the operator, and may take all that is free.
 */
export function roomFor(tenant: string, { capacity, share }: ShareRule, held: { all: number; own: number }): number {
  const left = capacity - (held.all - held.own);
  return Math.max(0, (tenant === defaultTenant ? left : Math.ceil(left * share)) - held.own);
}

/** Counts what each tenant holds of one thing. */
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
    return roomFor(tenant, this.rule, { all: this.#used, own: this.heldBy(tenant) });
  }

  /** What it could take if nobody held anything. */
  mostFor(tenant: string): number {
    return roomFor(tenant, this.rule, { all: 0, own: 0 });
  }

  /** A negative amount gives back. */
  add(tenant: string, amount: number): void {
    const held = this.heldBy(tenant) + amount;
    this.#used += amount;
    if (held > 0) this.#held.set(tenant, held);
    else this.#held.delete(tenant);
  }
}
