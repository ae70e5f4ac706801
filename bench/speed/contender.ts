import type { Browser } from 'playwright-core';

export type Action = { click: string } | { type: string; into: string };

export interface JobResult {
  heading: string;
  png: Buffer;
  /** Settles when the contender has cleaned up, which its caller need not wait for. */
  disposed: Promise<unknown>;
}

export interface OpenPage {
  act(actions: Action[]): Promise<unknown>;
  evaluate(source: string): Promise<unknown>;
  title(): Promise<string>;
  snapshot?(): Promise<string>;
  /** The text of the link with this role and name. */
  linkText?(name: string): Promise<string>;
  close(): Promise<unknown>;
}

/** One way of driving the same browser binary. */
export interface Contender {
  name: string;
  /** Fresh state, navigate, read the heading, take a PNG of the window. */
  job(url: string): Promise<JobResult>;
  /** Missing when it would only repeat another contender. */
  open?(url: string): Promise<OpenPage>;
  /** A browser for a Playwright script, which closes it. */
  browserForScript?(): Promise<Browser>;
  /** Runs qa/tests/chores.md, with a picture of each step written to `folder`. Gives how many steps passed. */
  testChores?(url: string, folder: string): Promise<number>;
  close(): Promise<unknown>;
}
