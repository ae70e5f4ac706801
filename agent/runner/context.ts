import type { BaasClient } from '../../sdk/index.ts';
import type { Secrets } from '../base/secrets.ts';
import type { Commands } from '../code/commands.ts';
import type { Knowledge } from '../learning/knowledge/knowledge.ts';
import type { Memory } from '../learning/memory/store.ts';
import type { Models } from '../model/client.ts';
import type { Prompts } from '../model/prompts.ts';
import type { Config } from '../project/config.ts';
import type { RunFolder } from '../results/store/index.ts';
import type { RunEvent } from './events.ts';

/** What the tests of a run share. */
export interface RunContext {
  projectDir: string;
  config: Config;
  client: BaasClient;
  commands: Commands;
  memory: Memory;
  knowledge: Knowledge;
  prompts: Prompts;
  models: Models;
  secrets: Secrets;
  /** The paths of the files in `qa/files`, by name. */
  files: ReadonlyMap<string, string>;
  folder: RunFolder;
  /** Why a login failed, by role and app. It is not tried again, which could lock the account. */
  failedLogins: Map<string, string>;
  /** The end of the last turn at each login. Workers take turns, so that one logs in for all. */
  loginTurns: Map<string, Promise<unknown>>;
  signal: AbortSignal;
  emit(event: RunEvent): void;
}
