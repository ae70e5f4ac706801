// How a call names an element, and how it is answered.
import type { ElementObstacle } from '../../../../sdk/protocol.ts';

/** Stands for an element within one document. */
export type Handle = number;

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Query {
  selector: string;
  /** Several visible matches are an error. */
  strict?: boolean;
  /** Takes this one of all the matches, in place of the first visible one. */
  index?: number;
  /** Puts the matches that are behind a modal dialog last. */
  frontFirst?: boolean;
}

export type ObstacleCode =
  | 'INVALID_ARGUMENT'
  | 'INVALID_SELECTOR'
  | 'ELEMENT_NOT_FOUND'
  | 'ELEMENT_NOT_READY'
  | 'WRONG_ELEMENT'
  | 'AMBIGUOUS_SELECTOR'
  | 'STALE_REF';

export type Answer<T> =
  | { value: T }
  /** The call is to be repeated after `linkEditors`. */
  | { needsEditors: true }
  | { obstacle: { code: ObstacleCode; reason: string; final: boolean; kind?: ElementObstacle } };

/** How the trace names an element. */
export interface Naming {
  /** A stable selector, if it was acted on or was the only match. */
  target?: string;
  /** Its ref, if a snapshot has given it one. */
  ref?: string;
}

/** A value read from an element. */
export interface Reading<T> extends Naming {
  value: T;
}

/** Something read from each visible match. */
export interface Matches<T> extends Reading<T[]> {
  /** How many others there are. */
  hidden: number;
  /** The texts of the first few, when a strict query has several. */
  firstTexts: string[];
}
