import type { TestVerdict } from '../results/record.ts';

/** What the watcher knows of a ticket. It is stored, so fields are only ever added. */
export interface WatchedTicket {
  key: string;
  url: string;
  summary: string;
  /** Changes with what the ticket says, and with the commits of a pull request. */
  version: string;
  /** `unposted`, `deferred` (for want of model calls) and `stalled` are taken up again. */
  state: 'testing' | 'tested' | 'unposted' | 'deferred' | 'stalled';
  at: string;
  /** What became of it, or what holds it up. */
  detail?: string;
  runId?: string;
  verdict?: TestVerdict;
  /** The runs of this version that the app's or the model's absence has broken. */
  outages?: number;
  wasClosed?: boolean;
  /** It has been seen without the status or label, or outside the query. */
  hasLeft?: boolean;
}

export interface WatchStatus {
  tracker: string;
  query?: string;
  status?: string;
  label?: string;
  everyMs: number;
  /** Where it takes webhooks. */
  webhookUrl?: string;
  queue: 'file' | 'redis';
  callsToday: number;
  callsPerDay: number;
  lastPoll?: { at: string; problem?: string };
  /** The latest first. */
  tickets: WatchedTicket[];
}

/** A reason to look at a ticket. `isListed` is whether a poll found it. */
export interface Look {
  key: string;
  isListed?: boolean;
}

/** The watcher's memory and queue. Both outlast a restart. */
export interface WatchStore {
  kind: WatchStatus['queue'];
  tickets(): Promise<WatchedTicket[]>;
  keep(ticket: WatchedTicket): Promise<void>;
  callsOn(day: string): Promise<number>;
  spend(day: string, calls: number): Promise<void>;
  /** A ticket that is waiting already is not added again. */
  add(look: Look): Promise<void>;
  /** Hands out one look at a time. One that is rejected stays in the queue for the next start. */
  work(handle: (look: Look) => Promise<void>): void;
  /** Resolves when nothing is waiting or under way. */
  drained(): Promise<void>;
  close(): Promise<void>;
}
