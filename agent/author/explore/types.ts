// What an exploration finds. It is printed by `--json`, so fields are only ever added.

export interface Finding {
  kind: 'error' | 'failed-request' | 'dead-link' | 'dead-control' | 'accessibility' | 'suspected-bug';
  text: string;
  /** The paths of the pages where it was met. */
  pages: string[];
}

export interface Exploration {
  version: 1;
  id: string;
  url: string;
  modelCalls: number;
  pages: { path: string; login: string }[];
  findings: Finding[];
  tests: { name: string; file: string; steps: number }[];
  /** The tests that were thought of and are not proposed. */
  dropped: { name: string; reason: string }[];
  warnings: string[];
}
