// What a tracker must do. When to comment and when to close is decided in publish/, for all of them.

import type { Ticket } from '../ticket.ts';
import type { Block } from './blocks.ts';

/** A kind of tracker. To add one, give it a folder and list it in `../trackers.ts`. */
export interface TrackerKind {
  /** In lower case. It is stored with a run. */
  id: string;
  name: string;
  settings: { name: string; description: string; default?: string; isKey?: boolean }[];
  setupHint: string;
  /** Its address, or `undefined` when it is not set up. It throws when a setting is wrong. */
  site(env: NodeJS.ProcessEnv): string | undefined;
  /** The key of the ticket that an argument names, by its form alone. */
  recognize(argument: string): string | undefined;
  /** Called only when it is set up. */
  connect(env: NodeJS.ProcessEnv, signal?: AbortSignal): Promise<Tracker>;
  webhook: {
    /** Holds `sha256=` and the HMAC of the body. */
    signatureHeader: string;
    /** The ticket that an event is about. */
    keyIn(payload: unknown): string | undefined;
  };
}

export interface Tracker {
  /** The base of links for people. */
  site: string;
  linkTo(key: string): string;
  /** Tries the credentials, and says what answered. */
  check(): Promise<string>;
  /** The keys of all the tickets that match. */
  search(query: string): Promise<string[]>;
  read(key: string): Promise<TrackedTicket>;
}

/** A ticket as it is now, and what can be done to it. No write is made twice, also when its answer is lost. */
export interface TrackedTicket {
  ticket: Ticket;
  status: string;
  labels: string[];
  isClosed: boolean;
  /** Present for a pull request. */
  headCommit?: string;
  /** Our own comments, oldest first. */
  reports: Report[];
  warnings: string[];
  /** Where the evidence is, when files cannot be attached. */
  evidenceUrl?: string;
  fits(blocks: Block[]): boolean;
  /** Adds a run's comment, or rewrites `earlier`. */
  comment(mark: Mark, blocks: Block[], earlier?: Report): Promise<Report>;
  /** A file of that name that is there already is not sent again. */
  attach?(file: File): Promise<Attached>;
  /** The verdicts for which a move is set up. */
  movesWhen: Outcome[];
  planMove(outcome: Outcome): Promise<Move | NoMove>;
}

export type Outcome = 'passed' | 'failed';

/** What a comment of ours is known again by. */
export interface Mark {
  runId: string;
  startedAt?: string;
  /** One word. A pull request has a comment for each topic, such as each job of a workflow. */
  topic?: string;
}

export interface Report extends Mark {
  id: string;
  url: string;
  /** When it was last written. */
  date: string;
  /** False when another account wrote it. */
  isEditable: boolean;
}

export interface Attached {
  name: string;
  url: string;
}

export interface Move {
  to: string;
  /** Gives the status that the ticket then has, which a workflow's own rules may have changed again. */
  make(): Promise<string | undefined>;
}

export interface NoMove {
  /** In words that can follow "because". */
  why: string;
}
