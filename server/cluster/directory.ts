import type { Redis } from 'ioredis';
import { z } from 'zod';
import { within } from '../browser/progress.ts';
import type { Log } from '../log.ts';
import { probe } from './probe.ts';
import { keyPrefix, orUnavailable, redisUnavailable } from './redis.ts';

export interface Node {
  id: string;
  url: string;
  /** How many more sessions it takes. */
  room: number;
}

const nodeRecord = z.object({ id: z.string(), url: z.url(), room: z.number() });
const maxValueBytes = 4_096;
const maxNodes = 1_000;

export const heartbeatMs = 2_000;
const leaseMs = 10_000;
/** A Redis that has not answered by then may have stopped, and the other nodes are asked as well. */
const redisPatienceMs = 250;
/** How long the other nodes get to register again after Redis comes back. */
const recoveryMs = 4_000;
/** A dead node's sessions answer 410 for up to this long, and 404 afterwards. */
const claimMs = 3_600_000;
const claimRenewalMs = claimMs / 4;

const nodesKey = `${keyPrefix}:nodes`;
const nodeKey = (id: string): string => `${keyPrefix}:node:${id}`;
const ownerKey = (session: string): string => `${keyPrefix}:session:${session}`;

/** Outlasts a node's lease, so that it can be asked whether it is really dead. */
const addressKey = (id: string): string => `${keyPrefix}:address:${id}`;
/** The sessions of a node that callers have been told are lost. It ends them if it ever comes back. */
const lostKey = (id: string): string => `${keyPrefix}:lost:${id}`;

/** Takes a session's id unless another node has it, and answers with that node if so. A mark has a colon. */
const claimScript = `
  local owner = redis.call('GET', KEYS[1])
  if owner and owner ~= ARGV[1] and not string.find(owner, ':') then return owner end
  redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
  redis.call('SREM', KEYS[2], ARGV[3])`;

const lostMark = 'lost:';
const giveUpScript = `
  if redis.call('GET', KEYS[1]) ~= ARGV[1] then return end
  redis.call('SET', KEYS[1], ARGV[2], 'KEEPTTL')
  redis.call('SADD', KEYS[2], ARGV[3])
  redis.call('PEXPIRE', KEYS[2], ARGV[4])`;
/** As long as any session can last. */
const lostMs = 25 * 86_400_000;

/** Frees the id of a session that has ended, but keeps which node can say why. */
const endedMark = 'ended:';
const releaseScript = `
  if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('SET', KEYS[1], ARGV[2], 'KEEPTTL') end`;

interface LocalNode {
  describe(): Node;
  sessionKeys(): Iterable<string>;
  lose(session: string): void;
  onHeartbeat(): Promise<void>;
}

/**
 * Which nodes are alive, and which owns each session. The nodes are the source of truth, and restore it if Redis loses
 * it.
 */
export class Directory {
  readonly #redis: Redis;
  readonly #local: LocalNode;
  readonly #timers: NodeJS.Timeout[];
  #reconnectedAt = -Infinity;
  /** When this node last learnt from Redis which of its sessions had been given up. */
  #caughtUpAt = performance.now();
  #gaveUpAt = -Infinity;
  /** As Redis last listed them. */
  #knownPeers: Node[] = [];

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
      setInterval(
        () =>
          inBackground(Promise.all([this.#endLostSessions(), this.renewLease(), this.peers(), local.onHeartbeat()])),
        heartbeatMs,
      ),
      setInterval(() => inBackground(this.register()), claimRenewalMs),
    ];
  }

  async register(): Promise<void> {
    const { id, url } = this.#local.describe();
    await this.#endLostSessions();
    const claims = this.#redis.pipeline().set(addressKey(id), url, 'PX', claimMs);
    for (const session of this.#local.sessionKeys()) claims.set(ownerKey(session), id, 'PX', claimMs);
    await Promise.all([this.#writeLease(), claims.exec(), this.peers()]);
  }

  /** Also tells the others how much room this node has. */
  async renewLease(): Promise<void> {
    const wasForgotten = await this.#writeLease();
    if (wasForgotten) await this.register();
  }

  /** Resolves with the live node that has the id already, or else takes it for this one. */
  async claim(session: string): Promise<Node | undefined> {
    const { id } = this.#local.describe();
    for (;;) {
      const owner = await orUnavailable(
        this.#redis.eval(claimScript, 2, ownerKey(session), lostKey(id), id, claimMs, session),
      );
      if (typeof owner !== 'string') return undefined;
      const node = await this.node(owner);
      if (node) return node;
      await this.giveUp(session, owner);
    }
  }

  /** Makes it final that a node's session is lost. Call it before saying so. */
  async giveUp(session: string, nodeId: string): Promise<void> {
    const keys = [ownerKey(session), lostKey(nodeId)];
    await orUnavailable(this.#redis.eval(giveUpScript, 2, ...keys, nodeId, lostMark + nodeId, session, lostMs));
    this.#gaveUpAt = performance.now();
  }

  /** How long ago this node gave up a session of another. */
  get msSinceGivingUp(): number {
    return performance.now() - this.#gaveUpAt;
  }

  /**
   * Ends the sessions of this node that a caller has been told are lost. Call it before serving one. Without Redis, it
   * takes the word of all the other nodes that there are none, and throws `UNAVAILABLE` if it cannot get that.
   */
  async catchUp(): Promise<void> {
    const fromRedis = this.#endLostSessions();
    if (
      await within(
        redisPatienceMs,
        fromRedis.then(
          () => true,
          () => false,
        ),
      )
    )
      return;
    await Promise.any([fromRedis, this.#requireNoneGivenUp()]).catch(() => fromRedis);
  }

  async release(session: string): Promise<void> {
    const { id } = this.#local.describe();
    await this.#redis.eval(releaseScript, 1, ownerKey(session), id, endedMark + id);
  }

  /** The node that has, or lately had, a session. */
  async ownerOf(session: string): Promise<{ id: string; state: 'open' | 'ended' | 'lost' } | undefined> {
    const owner = await this.#read(ownerKey(session));
    if (!owner) return undefined;
    const state = owner.startsWith(endedMark) ? 'ended' : owner.startsWith(lostMark) ? 'lost' : 'open';
    return { id: owner.slice(owner.indexOf(':') + 1), state };
  }

  /** Undefined for a dead one. A lease also runs out when Redis pauses or is cut off, so the node itself is asked. */
  async node(id: string): Promise<Node | undefined> {
    const leased = parseLease(await this.#read(nodeKey(id)));
    const url = leased ? undefined : await this.#read(addressKey(id));
    if (!url) return leased;
    const node = { id, url, room: 0 };
    if (await probe(node)) return node;
    // It may have been too busy to answer, and have renewed its lease meanwhile.
    const renewed = parseLease(await this.#read(nodeKey(id)));
    // A dead machine is slow to ask. If it comes back, it registers again.
    if (!renewed) await orUnavailable(Promise.all([this.#redis.del(addressKey(id)), this.#redis.srem(nodesKey, id)]));
    return renewed;
  }

  async peers(): Promise<Node[]> {
    const ownId = this.#local.describe().id;
    const ids = (await orUnavailable(this.#redis.srandmember(nodesKey, maxNodes))).filter((id) => id !== ownId);
    const leases = await Promise.all(ids.map(async (id) => parseLease(await this.#get(nodeKey(id)))));
    const dead = ids.filter((_, index) => !leases[index]);
    if (dead.length > 0) await orUnavailable(this.#redis.srem(nodesKey, dead));
    this.#knownPeers = leases.flatMap((lease) => lease ?? []);
    return [...this.#knownPeers];
  }

  async leave(): Promise<void> {
    for (const timer of this.#timers) clearInterval(timer);
    const { id } = this.#local.describe();
    // If Redis is away, the lease runs out by itself.
    await Promise.allSettled([
      this.#redis.del(nodeKey(id), addressKey(id), lostKey(id)),
      this.#redis.srem(nodesKey, id),
    ]);
  }

  async #requireNoneGivenUp(): Promise<void> {
    const ages = await Promise.all(this.#knownPeers.map(async (peer) => (await probe(peer))?.msSinceGivingUp ?? 0));
    if (ages.some((ms) => ms <= performance.now() - this.#caughtUpAt)) throw redisUnavailable();
  }

  async #endLostSessions(): Promise<void> {
    const askedAt = performance.now();
    const key = lostKey(this.#local.describe().id);
    const lost = await orUnavailable(this.#redis.smembers(key));
    for (const session of lost) this.#local.lose(session);
    this.#caughtUpAt = Math.max(askedAt, this.#caughtUpAt);
    if (lost.length > 0) await orUnavailable(this.#redis.srem(key, lost));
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
    const value = await this.#get(key);
    if (!value && performance.now() - this.#reconnectedAt < recoveryMs) throw redisUnavailable();
    return value;
  }

  async #get(key: string): Promise<string | undefined> {
    return (await orUnavailable(this.#redis.getrange(key, 0, maxValueBytes))) || undefined;
  }
}

function parseLease(text: string | undefined): Node | undefined {
  try {
    return nodeRecord.parse(JSON.parse(text ?? ''));
  } catch {
    return undefined;
  }
}
