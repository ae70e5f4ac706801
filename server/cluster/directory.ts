import type { Redis } from 'ioredis';
import type { Log } from '../log.ts';
import { keyPrefix, orUnavailable, redisUnavailable } from './redis.ts';

export interface Node {
  id: string;
  url: string;
  /** How many more sessions it takes. */
  room: number;
}

export const heartbeatMs = 2_000;
const leaseMs = 10_000;
/** How long the other nodes get to register again after Redis comes back. */
const recoveryMs = 4_000;
/** A dead node's sessions answer 410 for up to this long, and 404 afterwards. */
const claimMs = 3_600_000;
const claimRenewalMs = claimMs / 4;

const nodesKey = `${keyPrefix}:nodes`;
const nodeKey = (id: string): string => `${keyPrefix}:node:${id}`;
const ownerKey = (session: string): string => `${keyPrefix}:session:${session}`;

/** Takes a session's id unless a live node has it, and answers with that node's lease if so. */
const claimScript = `
  local owner = redis.call('GET', KEYS[1])
  local lease = owner and owner ~= ARGV[1] and redis.call('GET', ARGV[3] .. owner)
  if lease then return lease end
  redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])`;

/** Frees the id of a session that has ended, but keeps which node can say why. No lease is stored under that name. */
const endedMark = 'ended:';
const releaseScript = `
  if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('SET', KEYS[1], ARGV[2], 'KEEPTTL') end`;

interface LocalNode {
  describe(): Node;
  sessionKeys(): Iterable<string>;
}

/** Which nodes are alive, and which owns each session. Nodes are the truth: they restore it when Redis forgets. */
export class Directory {
  readonly #redis: Redis;
  readonly #local: LocalNode;
  readonly #timers: NodeJS.Timeout[];
  #reconnectedAt = -Infinity;

  constructor(redis: Redis, local: LocalNode, log: Log) {
    this.#redis = redis;
    this.#local = local;
    const inBackground = (work: Promise<unknown>): void => {
      work.catch((err) => log.debug({ err }, 'Redis did not take an update'));
    };
    redis.on('ready', () => {
      this.#reconnectedAt = performance.now();
      inBackground(this.register());
    });
    this.#timers = [
      setInterval(() => inBackground(this.renewLease()), heartbeatMs),
      setInterval(() => inBackground(this.register()), claimRenewalMs),
    ];
  }

  async register(): Promise<void> {
    const { id } = this.#local.describe();
    const claims = this.#redis.pipeline();
    for (const session of this.#local.sessionKeys()) claims.set(ownerKey(session), id, 'PX', claimMs);
    await Promise.all([this.#writeLease(), claims.exec()]);
  }

  /** Also tells the others how much room this node has. */
  async renewLease(): Promise<void> {
    const wasForgotten = await this.#writeLease();
    if (wasForgotten) await this.register();
  }

  /** Resolves with the live node that has the id already, or else takes it for this one. */
  async claim(session: string): Promise<Node | undefined> {
    const { id } = this.#local.describe();
    const lease = await orUnavailable(this.#redis.eval(claimScript, 1, ownerKey(session), id, claimMs, nodeKey('')));
    return typeof lease === 'string' ? JSON.parse(lease) : undefined;
  }

  async release(session: string): Promise<void> {
    const { id } = this.#local.describe();
    await this.#redis.eval(releaseScript, 1, ownerKey(session), id, endedMark + id);
  }

  /** The node that has, or lately had, a session. */
  async ownerOf(session: string): Promise<{ id: string; hasEnded: boolean } | undefined> {
    const owner = await this.#read(ownerKey(session));
    return owner ? { id: owner.replace(endedMark, ''), hasEnded: owner.startsWith(endedMark) } : undefined;
  }

  /** Undefined for a dead one. */
  async node(id: string): Promise<Node | undefined> {
    const lease = await this.#read(nodeKey(id));
    return lease ? JSON.parse(lease) : undefined;
  }

  async peers(): Promise<Node[]> {
    const ownId = this.#local.describe().id;
    const ids = (await orUnavailable(this.#redis.smembers(nodesKey))).filter((id) => id !== ownId);
    if (ids.length === 0) return [];
    const leases = await orUnavailable(this.#redis.mget(ids.map(nodeKey)));
    const dead = ids.filter((_, index) => !leases[index]);
    if (dead.length > 0) await orUnavailable(this.#redis.srem(nodesKey, dead));
    return leases.flatMap((lease) => (lease ? [JSON.parse(lease)] : []));
  }

  async leave(): Promise<void> {
    for (const timer of this.#timers) clearInterval(timer);
    const { id } = this.#local.describe();
    // If Redis is away, the lease runs out by itself.
    await Promise.allSettled([this.#redis.del(nodeKey(id)), this.#redis.srem(nodesKey, id)]);
  }

  /** Resolves true if Redis did not list this node. */
  async #writeLease(): Promise<boolean> {
    const node = this.#local.describe();
    const [added] = await Promise.all([
      this.#redis.sadd(nodesKey, node.id),
      this.#redis.set(nodeKey(node.id), JSON.stringify(node), 'PX', leaseMs),
    ]);
    return added === 1;
  }

  /** Just after a restart of Redis, that a key is missing proves nothing. */
  async #read(key: string): Promise<string | undefined> {
    const value = await orUnavailable(this.#redis.get(key));
    if (value === null && performance.now() - this.#reconnectedAt < recoveryMs) throw redisUnavailable();
    return value ?? undefined;
  }
}
