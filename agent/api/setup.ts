export interface QaSetup {
  /** The folder that holds `qa/` and `.baas/`. */
  projectDir: string;
  /** Where secrets and the settings of the model and of Jira come from. */
  env: NodeJS.ProcessEnv;
  /** The server whose browser runs the tests. */
  server: { url: string; apiKey: string };
}
