import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { BaasClient } from '../../sdk/client.ts';
import { SetupError } from '../base/errors.ts';
import { namesIn } from '../base/files.ts';
import { Server } from '../driver/server.ts';
import { Baselines } from '../effects/baselines.ts';
import { Knowledge } from '../learning/knowledge/knowledge.ts';
import { Memory, type MemoryMode } from '../learning/memory/store.ts';
import { Mailboxes } from '../mail/mailboxes.ts';
import { type CallBudget, Models } from '../model/client.ts';
import { Prompts } from '../model/prompts.ts';
import { type Config, readConfig } from '../project/config.ts';
import { projectSecrets, secretsForRun } from '../project/named-secrets.ts';
import { memoryFolder, productsOf, requireProduct, strayFiles } from '../project/products.ts';
import type { ShardRecord } from '../results/record.ts';
import { createRunFolder } from '../results/store/index.ts';
import { Calibration } from '../step/calibration.ts';
import type { Test } from '../tests/test.ts';
import { trackerKeys } from '../tickets/trackers.ts';
import type { RunContext } from './context.ts';
import { onEachScreen } from './devices.ts';
import type { RunEvent } from './events.ts';
import { readHooks } from './hooks.ts';
import { grouped, type Job, requireOneBrowser } from './jobs.ts';
import { riskToSecrets } from './known-apps.ts';
import { loadTests } from './load-tests.ts';
import { roleOf } from './login.ts';
import { needsOf } from './needs.ts';
import type { OnFailure } from './pause.ts';
import { requireOldBuilds } from './prove-fix.ts';
import { manualLoginFor } from './saved-login.ts';
import { byProduct, byTags, productOf, quarantineOf, type Selection, targetOf } from './select.ts';
import { type Shard, shardOf } from './shards.ts';

export interface QaOptions extends Selection {
  /** The folder that holds `qa/` and `.baas/`. */
  projectDir: string;
  /** Test files, suites and folders, from `projectDir`, and the keys or addresses of tickets. */
  targets: string[];
  /** A query for more tickets. */
  jql?: string;
  /** A query that finds nothing is no error. */
  allowEmpty?: boolean;
  /** False comments on tickets and leaves their status as it is. */
  transition?: boolean;
  /** The build that has the tickets' bugs: an address, or a target of the config. */
  before?: string;
  /** Adds each ticket's test that has shown its fix to `qa/tests`. */
  keep?: boolean;
  /** The model calls that the whole run may still make. It is counted down. */
  budget?: CallBudget;
  /** Writes nothing to a tracker. */
  dryRun?: boolean;
  client: BaasClient;
  /** Where secrets and the model's settings come from. */
  env: NodeJS.ProcessEnv;
  /** For a caller who is not at this machine's shell: tests get only the secrets that the files of `qa/` name. */
  namedSecretsOnly?: boolean;
  /** For a model, or a caller who is no admin: secrets are used only on the apps of the config. */
  knownAppsOnly?: boolean;
  /** A model entry of the config, for tests that name none. */
  model?: string;
  /** Runs each test on each of these, unless it names its own. */
  devices?: string[];
  /** They win over those of the config and of the tests. */
  variables?: Record<string, string>;
  /** It holds for learned knowledge too. */
  memory?: MemoryMode;
  retries?: number;
  /** Runs as many tests and suites at once as the config's `workers`. */
  parallel?: boolean;
  /** Runs this many at once. */
  workers?: number;
  failOnHealed?: boolean;
  /** Runs only this part of the tests. */
  shard?: Shard;
  /** Called when a step does not succeed, with its browser still open. */
  onFailure?: OnFailure;
  /** False leaves nothing for `reviewRuns` to do about this run. */
  learn?: boolean;
  /** Stops the run, whose reports are still written. */
  signal?: AbortSignal;
  onEvent?(event: RunEvent): void;
}

export interface Prepared {
  run: RunContext;
  jobs: Job[];
  product?: string;
  shard?: ShardRecord;
  warnings: string[];
}

/** Reads the project and the tests, and refuses what cannot run. The run's folder is made below `home`. */
export async function prepare(options: QaOptions, home: string): Promise<Prepared> {
  const { projectDir, client, env, signal = new AbortController().signal, memory = 'read-write', jql } = options;
  const config = await readConfig(projectDir);
  const named = options.namedSecretsOnly ? await projectSecrets(projectDir, { anyFolder: true }) : undefined;
  const secrets = secretsForRun(config, env, trackerKeys, named);
  const warnings: string[] = [];
  const emit = (event: RunEvent): void => options.onEvent?.(secrets.maskAll(event));
  const warn = (message: string): void => {
    warnings.push(message);
    emit({ type: 'warning', message });
  };

  const models = new Models({ ...config, model: options.model ?? config.model }, env);
  const wanted = options.product === undefined ? undefined : requireProduct(config, options.product);
  const all = await loadTests(options.targets, { projectDir, config, env, client, memory, secrets, signal, warn }, jql);
  if (jql !== undefined && all.length === 0 && !options.allowEmpty)
    throw new SetupError('No ticket matches the query.', 'If that is to be expected, add --allow-empty.');
  const groups = byTags(byProduct(grouped(all), config, wanted), options);
  const qa = join(projectDir, 'qa');
  const server = await Server.connect(client, await filesIn(join(qa, 'files')));
  const jobs = await jobsOf(groups, config, server, { ...options, product: wanted });
  const entries = jobs.flatMap((job) => job.entries);
  const product = productOf(entries) ?? wanted;
  for (const job of jobs) requireOneBrowser(job);
  requireOldBuilds(entries, config, options);
  const risk = options.knownAppsOnly && riskToSecrets(jobs, config, options);
  if (risk) secrets.withhold(risk);
  for (const { test, target } of entries) {
    const role = roleOf(test, target);
    if (role !== undefined) await manualLoginFor(role, target, { projectDir, config });
    models.choose(test.model);
  }
  for (const message of product ? await strayFiles(projectDir, config, product) : []) warn(message);

  const project = {
    ...{ projectDir, config, server, models, secrets, signal, emit, product, memoryMode: memory },
    onFailure: options.onFailure,
    isParallel: options.parallel || (options.workers ?? 1) > 1 || undefined,
    mailboxes: new Mailboxes(secrets),
    budget: options.budget,
    calibration: new Calibration(projectDir),
    memory: await Memory.open(memoryFolder(projectDir, product), { mode: memory, warn }),
    baselines: new Baselines(projectDir, product, { mode: memory, warn }),
    knowledge: await Knowledge.open(projectDir, { product, products: productsOf(config), mode: memory, warn }),
    prompts: await Prompts.open(join(qa, 'prompts')),
    logins: { failed: new Map(), turns: new Map() },
  };
  for (const job of jobs) {
    for (const { test, target } of job.entries) {
      // What is wrong with one ticket should not keep the others from being tested.
      const readsMail = !test.ticket && (await needsOf(test, project)).readsMail;
      // An app whose mail has nowhere to go may fail a test that never reads it.
      job.readsMail ||= readsMail || (target.mail !== undefined && !target.mail.mailpit && !target.mail.imap);
    }
  }
  const run: RunContext = { ...project, folder: await createRunFolder(home) };
  return { run, jobs, product, warnings, ...(options.shard && shardOf(jobs, options.shard)) };
}

async function jobsOf(groups: Test[][], config: Config, server: Server, options: QaOptions): Promise<Job[]> {
  const project = { projectDir: options.projectDir, server };
  const jobs: Job[] = [];

  for (const tests of groups) {
    const suite = tests[0]?.suite;
    const job: Job = { suite, hooks: suite ? await readHooks(suite, suite.location, project) : {}, entries: [] };
    const firstNamed = tests.find((test) => test.target !== undefined)?.target;
    for (const loaded of tests) {
      const target = targetOf({ ...loaded, target: loaded.target ?? firstNamed }, config, options);
      const mayMove = options.transition !== false && target.transition !== false;
      const test: Test = {
        ...loaded,
        variables: { ...loaded.variables, ...options.variables },
        quarantine: quarantineOf(loaded, config),
        ticket: loaded.ticket && { ...loaded.ticket, mayMove: mayMove && loaded.ticket.mayMove },
      };
      job.entries.push({ index: 0, test, target, hooks: await readHooks(test, test.source.location, project) });
    }
    jobs.push(...onEachScreen(job, config, options.devices));
  }
  for (const [index, entry] of jobs.flatMap((job) => job.entries).entries()) entry.index = index;
  return jobs;
}

async function filesIn(folder: string): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  for (const name of await namesIn(folder, { recursive: true })) {
    if (!`/${name}`.includes('/.') && (await stat(join(folder, name)).catch(() => undefined))?.isFile())
      files.set(name, join(folder, name));
  }
  return files;
}
