/** What one session's programs may use. A program cannot catch the error of passing one. */
export interface Limits {
  /** For each run. A step is one expression or statement, or a like amount of work in a built-in. */
  steps: number;
  callDepth: number;
  /** In UTF-16 code units. */
  stringLength: number;
  arrayLength: number;
  /** The estimated size of all that the session's variables and the running program can reach. */
  memoryBytes: number;
}

export const defaultLimits: Readonly<Limits> = {
  steps: 50_000_000,
  callDepth: 10_000,
  stringLength: 50_000_000,
  arrayLength: 2_000_000,
  memoryBytes: 128 * 1024 * 1024,
};

// These are fixed, since they keep our own recursion within Node's stack and a single parse short.
export const maxTokens = 500_000;
export const maxNesting = 128;
export const maxTreeDepth = 600;
export const maxDataDepth = 1_000;
export const maxPatternLength = 10_000;
