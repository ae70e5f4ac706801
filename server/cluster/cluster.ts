import type { SessionInfo } from '../../sdk/protocol.ts';
import { ApiError, shuttingDown } from '../errors.ts';
import type { Exchange } from '../http/exchange.ts';
import type { Peers } from '../http/peers.ts';
import type { Log } from '../log.ts';
import { startAnother } from '../sessions/session.ts';
import { type Sessions, sessionKey } from '../sessions/sessions.ts';
import type { Directory, Node } from './directory.ts';
import { gaveUpHeader, nodeHeader, probe } from './probe.ts';
import { Relay } from './relay.ts';

/** Lets any node answer for any other, by one hop. */
export class Cluster implements Peers {
  #turns = 0;
  readonly #relay: Relay;
  readonly #directory: Directory;
  readonly #sessions: Sessions;

  constructor(
    readonly nodeId: string,
    directory: Directory,
    sessions: Sessions,
    /** Shares this node's revocations, which the other nodes learn at their next heartbeat. */
    readonly shareRevocations: () => Promise<void>,
    log: Log,
  ) {
    this.#directory = directory;
    this.#sessions = sessions;
    this.#relay = new Relay(directory, log);
  }

  /** Throws `SESSION_LOST` only once that is final. */
  async passToOwner(exchange: Exchange, tenant: string, sessionID: string): Promise<boolean> {
    if (await this.#has(tenant, sessionID)) return false;
    const key = sessionKey(tenant, sessionID);
    const lost = new ApiError('SESSION_LOST', `Session "${sessionID}" was lost: the server that had it stopped.`, {
      hint: startAnother,
    });
    const passedTo = relayedTo(exchange);
    if (passedTo === this.nodeId) return false;
    // It was meant for a node that had this address before.
    if (passedTo) throw lost;
    const owner = await this.#directory.ownerOf(key);
    if (owner?.state === 'lost') throw lost;
    if (!owner || owner.id === this.nodeId) return false;

    const node = await this.#directory.node(owner.id);
    if (node && (await this.#tryPass(exchange, node))) return true;
    exchange.signal.throwIfAborted();
    if (!node) await this.#directory.giveUp(key, owner.id);
    else if (!(await this.#giveUpIfDead(key, node))) {
      // The session may be alive and the message may have run. No HTTP status says that, so the connection is broken
      // off.
      exchange.response.destroy();
      return true;
    }
    throw lost;
  }

  answerProbe(exchange: Exchange): void {
    if (relayedTo(exchange) !== this.nodeId) return;
    exchange.response.setHeader(nodeHeader, this.nodeId).setHeader(gaveUpHeader, this.#directory.msSinceGivingUp);
  }

  /** Throws `gone()` if the node is dead. */
  async passToNode(exchange: Exchange, id: string | undefined, gone: () => ApiError): Promise<boolean> {
    if (!id || id === this.nodeId) return false;
    // A request that was passed here for another node was meant for one that had this address before.
    const node = relayedTo(exchange) ? undefined : await this.#directory.node(id);
    if (!node) throw gone();
    await this.#relay.pass(exchange, node).catch(() => Promise.reject(gone()));
    return true;
  }

  /** Undefined unless it is another node, and alive. */
  async urlOfPeer(id: string): Promise<string | undefined> {
    return id === this.nodeId ? undefined : (await this.#directory.node(id))?.url;
  }

  /**
   * Passes a start to the node that already has the id, or from a full node to one with room. Otherwise this node takes
   * the id.
   */
  async passStart(exchange: Exchange, sessionID: string, isChosen: boolean, spread = false): Promise<boolean> {
    const key = sessionKey(exchange.caller.tenant, sessionID);
    if (await this.#has(exchange.caller.tenant, sessionID)) return false;
    // A held session that was passed on would end with this node all the same.
    if (this.#sessions.admission.isClosed) throw shuttingDown();
    const mayPass = !relayedTo(exchange);
    const next = mayPass && spread && !isChosen ? await this.#nextInTurn() : undefined;
    if (next && (await this.#tryPass(exchange, next))) return true;
    if (mayPass && this.#sessions.admission.roomFor(exchange.caller.tenant) === 0) {
      const claim = isChosen ? await this.#directory.ownerOf(key) : undefined;
      for (const node of await this.#nodesToTry(claim?.state === 'open' ? claim.id : undefined)) {
        if (await this.#tryPass(exchange, node)) return true;
      }
    }
    exchange.signal.throwIfAborted();
    const owner = await this.#directory.claim(key);
    if (!owner) return false;
    if (mayPass && (await this.#tryPass(exchange, owner))) return true;
    throw new ApiError('UNAVAILABLE', `The server that has session "${sessionID}" did not answer.`, {
      retryAfterSeconds: 2,
    });
  }

  /** The caller's sessions on the other nodes. Those of a node that does not answer are as good as lost. */
  async sessionsElsewhere(exchange: Exchange): Promise<SessionInfo[]> {
    if (relayedTo(exchange)) return [];
    const peers = await this.#directory.peers();
    const lists = await Promise.all(peers.map((node) => this.#relay.ask(exchange, node).catch(() => [])));
    return lists.flatMap((list) => (Array.isArray(list) ? list : []));
  }

  async close(): Promise<void> {
    await this.#directory.leave();
    this.#relay.close();
  }

  /** Whether the session is here, and no caller has been told that it is lost. */
  async #has(tenant: string, sessionID: string): Promise<boolean> {
    if (!this.#sessions.find(tenant, sessionID)) return false;
    await this.#directory.catchUp();
    return this.#sessions.find(tenant, sessionID) !== undefined;
  }

  /**
   * Undefined when it is this node's turn. Round robin, since the figures of free room lag when many sessions start at
   * once.
   */
  async #nextInTurn(): Promise<Node | undefined> {
    const turn = this.#turns++;
    const peers = (await this.#directory.peers())
      .filter(({ room }) => room > 0)
      .sort((a, b) => a.id.localeCompare(b.id));
    return peers[turn % (peers.length + 1)];
  }

  async #nodesToTry(ownerId: string | undefined): Promise<Node[]> {
    const peers = await this.#directory.peers();
    const owner = peers.find(({ id }) => id === ownerId);
    return owner ? [owner] : peers.filter(({ room }) => room > 0).sort((a, b) => b.room - a.room);
  }

  async #giveUpIfDead(session: string, node: Node): Promise<boolean> {
    if (await probe(node)) return false;
    return this.#directory.giveUp(session, node.id).then(
      () => true,
      () => false,
    );
  }

  #tryPass(exchange: Exchange, node: Node): Promise<boolean> {
    return this.#relay.pass(exchange, node).then(
      () => true,
      () => false,
    );
  }
}

function relayedTo({ request }: Exchange): string | undefined {
  return request.get(nodeHeader);
}
