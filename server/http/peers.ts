import type { SessionInfo } from '../../sdk/protocol.ts';
import type { ApiError } from '../errors.ts';
import type { Exchange } from './exchange.ts';

/**
 * What routes need of the other nodes of a cluster. The `pass...` methods resolve true when they have answered the
 * request with another node's reply, and false when it is for this node to answer.
 */
export interface Peers {
  readonly nodeId: string;
  passToOwner(exchange: Exchange, tenant: string, sessionID: string): Promise<boolean>;
  passToNode(exchange: Exchange, id: string | undefined, gone: () => ApiError): Promise<boolean>;
  passStart(exchange: Exchange, sessionID: string, isChosen: boolean, spread?: boolean): Promise<boolean>;
  sessionsElsewhere(exchange: Exchange): Promise<SessionInfo[]>;
  urlOfPeer(id: string): Promise<string | undefined>;
  answerProbe(exchange: Exchange): void;
  shareRevocations(): Promise<void>;
}
