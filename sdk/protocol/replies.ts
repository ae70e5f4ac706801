// The replies of the routes.

import type { BrowserOptions } from './options.ts';
import type { ProgramOutput } from './output.ts';
import type { Cookie } from './storage.ts';

export interface Meta {
  requestUID: string;
  requestStartedAt: string;
  requestFinishedAt: string;
  /** Nanoseconds. */
  requestTime: number;
  cost: number;
  isAuthorized: boolean;
  error?: string;
}

/** The `result` of `POST /api/process`. */
export interface RunResult extends ProgramOutput {
  error: string | null;
  cookies: Cookie[];
  screenshot?: string;
  /** With `recordVideo`: WebM, in base64. */
  video?: string;
  /** With `recordHar`: the HAR file, in base64. */
  har?: string;
}

/** The reply of `POST /api/process`, and the last line of a held session's stream. */
export interface ProcessReply {
  result: RunResult;
  usedProxy?: string;
  meta: Meta;
}

/** The reply of `POST /api/async/message`. */
export interface MessageReply extends ProgramOutput {
  error?: string;
  sessionID: string;
  requestID: string;
  timestamp: string;
  meta: Meta;
}

/** An entry of `GET /api/async/sessions`. */
export interface SessionInfo {
  ID: string;
  tenant: string;
  /** A script drives it over `/api/cdp`. It can be watched and stopped, and runs no programs. */
  cdp?: true;
  /** The options that it was started with, without anything secret. */
  browserOpts: BrowserOptions;
  createdAt: string;
  expiresAt: string;
  ttlSeconds: number;
}

export type JobStatus =
  | { state: 'queued' | 'running' }
  /** The program ran. Whether it succeeded is in the result. */
  | { state: 'completed'; result: RunResult }
  /** Without a result, no command ran. */
  | { state: 'cancelled'; result?: RunResult }
  /** `failed` never ran a command, and `interrupted` may have. */
  | { state: 'failed' | 'interrupted'; error: Omit<ErrorReply, 'meta'> };

/** An entry of `GET /api/jobs`. */
export interface JobInfo {
  id: string;
  tenant: string;
  state: 'queued' | 'running';
}

/** The body of every reply whose status is not 2xx. */
export interface ErrorReply {
  message: string;
  /** What programs match on, such as `INVALID_REQUEST`. */
  code: string;
  /** What to do about it. */
  hint?: string;
  /** The code's entry in the manual. */
  help?: string;
  meta: Meta;
}

/** The reply of `GET /api/status`. */
export interface StatusReply {
  version: string;
  /** Whether it can run programs now. */
  ready: boolean;
  status: {
    status: 'running';
    browserStatus: 'ready' | 'unavailable' | 'unknown';
    documentTools: 'available' | 'unavailable';
  };
  meta: Meta;
}
