import type { ElementObstacle } from '../../../sdk/protocol.ts';
import type { ObstacleCode } from './contract.ts';

/** Why a call cannot do its work. The server calls again later, unless waiting cannot help. */
export class Obstacle extends Error {
  constructor(
    readonly code: ObstacleCode,
    reason: string,
    readonly final: boolean,
    readonly kind?: ElementObstacle,
  ) {
    super(reason);
  }
}

export function notYet(code: ObstacleCode, reason: string): Obstacle {
  return new Obstacle(code, reason, false);
}

export function notReady(kind: ElementObstacle, reason: string): Obstacle {
  return new Obstacle('ELEMENT_NOT_READY', reason, false, kind);
}

export function refusal(code: ObstacleCode, reason: string): Obstacle {
  return new Obstacle(code, reason, true);
}
