export interface Bug {
  name: string;
  /**
   * The test, and the step that has to fail, counted from 1. A ticket's steps are planned by the model,
   * so there it is a pattern for the step's words.
   */
  caughtBy: { test: string; step: number | RegExp };
}

export interface RunningApp extends AsyncDisposable {
  url: string;
  /** For a bug that is put in from outside: whether it has changed anything. */
  hasStruck?(): boolean;
}

/** What is switched on for one trial, by name. */
export interface Changes {
  bug?: string;
  redesign?: string;
  regression?: string;
  harmless?: string[];
}

/** What the agent is evaluated on. */
export interface App {
  name: string;
  /** Each test's or ticket's path from the project's folder, by its file's name without the extension. */
  tests: ReadonlyMap<string, string>;
  /** Those that need no model. */
  literalTests: string[];
  bugs: Bug[];
  redesigns: { name: string }[];
  /** Bugs that no test's words cover. Each names the step at which it first shows. */
  regressions: Bug[];
  /** Changes that leave every expectation true and every control's label as it is. */
  harmless: { name: string }[];
  secrets: Record<string, string>;
  /** Copies its qa/ into a folder, without any memory. */
  copyProject(projectDir: string): Promise<void>;
  /** Gives one trial an app of its own, with fresh data. */
  start(options: Changes & { seed: number }): Promise<RunningApp>;
  /** Ends what it kept between trials. */
  close?(): Promise<void>;
}
