import type { DocumentLimits } from '../documents/limits.ts';
import type { ApiErrorCode } from '../errors.ts';
import type { TaskName } from './tasks.ts';

export interface Request {
  task: TaskName;
  input: unknown;
  limits: DocumentLimits;
}

export interface Refusal {
  code: ApiErrorCode;
  message: string;
  hint?: string;
  cause?: string;
}

export type Reply = { residentBytes: number } & ({ output: unknown } | { refusal: Refusal });

export interface WatchdogSettings {
  parentPid: number;
  maxMemoryBytes: number;
}

/** A worker's last words on stderr. V8 says the same when the heap is full. */
export const outOfMemory = 'out of memory';
