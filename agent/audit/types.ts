// What an audit finds. It is stored as JSON and printed by `--json`, so fields are only ever added.

export type FaultKind =
  'lost-write' | 'refused-write' | 'dropped-field' | 'altered-field' | 'stale-read' | 'altered-read' | 'dead-control';

export interface FaultResult {
  kind: FaultKind;
  /** The step during which it was injected, from 1. */
  step: number;
  description: string;
  caught: boolean;
  /** Why the test stopped, when it caught the fault. */
  reason?: string;
  /** What would close the gap, when it did not. */
  advice?: string;
}

export interface TestAudit {
  name: string;
  location: string;
  /** The share of its faults that it catches, from 0 to 1. Null when it had none, or could not be audited. */
  score: number | null;
  faults: FaultResult[];
  /** Why it could not be audited. */
  problem?: string;
  /** The steps that `--fix` has added to its file. */
  added?: string[];
}

export interface Audit {
  version: 1;
  id: string;
  startedAt: string;
  tests: TestAudit[];
}
