import type { StepRecord } from '../../results/record.ts';

export interface StudioStep {
  id: number;
  text: string;
  /** From the browser that is open. A step that calls a procedure has several, and one that has not run none. */
  records: StepRecord[];
  /** Why it could not begin. */
  problem?: string;
}

export interface StudioMessage {
  from: 'person' | 'agent';
  text: string;
  /** The id of the step that was last when it was said, or 0. */
  after: number;
}

export interface StudioState {
  id: string;
  name: string;
  url: string;
  login?: string;
  /** The test's own browser, while it is open. */
  sessionId?: string;
  /** The browser of the latest step, which may be another user's. */
  lastSessionId?: string;
  steps: StudioStep[];
  messages: StudioMessage[];
  /** What it is busy with: words, or the id of a step. */
  doing?: string | number;
  /** An edit or a stop has left the browser where the steps would not have. */
  needsReplay: boolean;
  /** The file that has the steps as they are now. */
  savedAs?: string;
}

export interface Point {
  x: number;
  y: number;
}

/** What a person did in the live view, or their answer to the last `Question`. */
export type Gesture =
  ({ kind: 'click' | 'check' } & Point) | { kind: 'press'; key: string } | { kind: 'answer'; value: string };

/** A click on a field needs a value before it is a step. */
export interface Question {
  field: string;
  /** The type of an `<input>`, such as `password` or `date`. */
  type: string;
  /** Of a list. */
  options?: string[];
}
