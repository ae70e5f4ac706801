// What travels over `/api/qa`. The console is compiled against these types too, so they pull in none of the agent's I/O.

import type { Audit, TestAudit } from '../audit/types.ts';
import type { Entry } from '../learning/memory/entry.ts';
import type { RunSummary } from '../results/history/types.ts';
import type { RunRecord } from '../results/record.ts';
import type { Pause, RunEvent } from '../runner/events.ts';

export type { Pause };

import type { Publication } from '../tickets/publish/publication.ts';
import type { WatchStatus } from '../watch/types.ts';

export type * from '../audit/types.ts';
export type * from '../author/studio/types.ts';
export type { KnowledgeItem } from '../learning/knowledge/layout.ts';
export type * from '../results/history/types.ts';
export type * from '../results/record.ts';
export type { WatchedTicket, WatchStatus } from '../watch/types.ts';
export type { Publication };

/** `GET /project` */
export interface Project {
  folder: string;
  /** Why `qa/config.yaml` cannot be read. */
  problem?: string;
  targets: { name: string; url: string; product?: string }[];
  /** For tests that name none. */
  target?: string;
  /** The roles that the config has a test or a program for. */
  logins: string[];
  savedLogins: { id: string; role: string; url: string; savedAt: string }[];
  /** The names of the config's models. */
  models: string[];
  /** Whether a test that names no model gets one. */
  hasModel: boolean;
  hasTracker: boolean;
}

/** An entry of `GET /services`, which reads settings, or of `POST /services/check`, which tries them. */
export interface Service {
  name: string;
  state: 'missing' | 'set' | 'working' | 'faulty';
  detail: string;
}

/** `POST /runs` */
export type RunRequest = {
  url?: string;
  target?: string;
  /** What is written to a ticket: a comment and a change of status by default. */
  jira?: 'comment' | 'nothing';
  model?: string;
  parallel?: boolean;
  /** The address of the build that has a ticket's bug. */
  before?: string;
  /** A request that is sent again with the same id gets the run of the first. */
  requestId?: string;
} & ({ steps: string; name?: string; login?: string } | { ticket: string } | { files: string[] });

export interface ActiveRun {
  runId: string;
  title: string;
  startedAt: string;
}

/** `GET /runs` */
export interface RunList {
  active: ActiveRun[];
  runs: RunSummary[];
  /** The `before` of the next page. */
  next?: string;
}

/** `GET /runs/:id`. While a run `isInReview`, what it has taught may still be added to its record. */
export type RunDetail = { active: ActiveRun } | { record: RunRecord; publications: Publication[]; isInReview: boolean };

/** A line of `GET /runs/:id/events`, which starts from the beginning each time. */
export type RunLine =
  | RunEvent
  | { type: 'paused'; pause: Pause }
  | { type: 'resumed' }
  | { type: 'browserOpened'; sessionId: string }
  | { type: 'runEnded'; problem?: string };

/** The audit that this server began last. */
export interface AuditProgress {
  isRunning: boolean;
  /** The name of the test that it has reached. */
  current?: string;
  tests: TestAudit[];
  /** Once it has ended well. */
  id?: string;
  problem?: string;
}

/** `GET /audits`, newest first. */
export interface AuditList {
  latest?: AuditProgress;
  audits: Audit[];
}

/** `GET /watch` */
export interface Watching {
  watch?: WatchStatus;
}

/** An entry of `GET /test-files`. */
export interface TestFile {
  path: string;
  names: string[];
  suite?: string;
  /** Why it cannot be read. */
  problem?: string;
}

/** An entry of `GET /memory`. A damaged file has no `entry`. */
export interface Remembered {
  id: string;
  product?: string;
  entry?: Entry;
  /** The ids of its other wordings, which are forgotten with it. */
  kin?: string[];
}

/** An entry of `GET /prompts`. */
export interface Prompt {
  role: string;
  purpose: string;
  builtIn: string;
  /** The text of the project's file, if it has one. */
  own?: string;
}

/** The body of a `PUT` of a prompt or of knowledge. `was` is the text that the editor began with: null for no file. */
export interface Edit {
  text: string;
  was: string | null;
}
