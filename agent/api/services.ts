// Whether a run could use the models and the trackers, for the console's Setup and for `baas doctor`. No reply holds an
// API key.
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { askIfReady, noModelError, readModelSettings } from '../../llm/index.ts';
import { describeError } from '../base/errors.ts';
import { Secrets } from '../base/secrets.ts';
import { ModelClient, Models } from '../model/client.ts';
import { Prompts } from '../model/prompts.ts';
import type { Config } from '../project/config.ts';
import { Calibration } from '../step/calibration.ts';
import type { TrackerKind } from '../tickets/tracker/tracker.ts';
import type { Service } from './types.ts';

const trackerLimitMs = 60_000;

/** `check` makes real calls, and says what answered. */
type Checkable = Service & { check?(): Promise<string> };

/** The config's entries, and the environment's model too if that is the one that tests get. */
export function modelServices(projectDir: string, config: Config, env: NodeJS.ProcessEnv): Checkable[] {
  const entries = Object.keys(config.models);
  const isAnEntry = (name = ''): boolean => entries.some((entry) => entry.toLowerCase() === name.toLowerCase());
  const hasDefault = config.model === undefined ? entries.length === 1 : isAnEntry(config.model);
  return [...(hasDefault ? [] : [config.model]), ...entries].map((name) =>
    unlessFaulty(name ? `Model "${name}"` : 'Model', () => {
      if (name === undefined && entries.length === 0 && !readModelSettings(env))
        return { state: 'missing', detail: `Literal and remembered steps run without one. ${noModelError().hint}` };
      const chosen = new Models(config, env).choose(name);
      if (chosen instanceof Error) throw chosen;
      const check = async (): Promise<string> => {
        await askIfReady(chosen.model);
        const prompts = await Prompts.open(join(projectDir, 'qa', 'prompts'));
        const signal = AbortSignal.timeout(config.timeout);
        await requireControl(projectDir, new ModelClient(chosen, { prompts, secrets: new Secrets(env), signal }));
        return `${chosen.model.name} ${chosen.passedControl ? 'judged a sample page rightly' : 'answered a short question'}.`;
      };
      return { state: 'set', detail: chosen.model.name, check };
    }),
  );
}

/** Runs rely on the calibration result stored in `.baas`. Where there is no such folder, none is created. */
async function requireControl(projectDir: string, client: ModelClient): Promise<void> {
  if (existsSync(join(projectDir, '.baas'))) return new Calibration(projectDir).require(client);
  const scratch = await mkdtemp(join(tmpdir(), 'baas-control-'));
  await new Calibration(scratch).require(client).finally(() => rm(scratch, { recursive: true, force: true }));
}

export function trackerService(kind: TrackerKind, env: NodeJS.ProcessEnv): Checkable {
  return unlessFaulty(kind.name, () => {
    const site = kind.site(env);
    if (!site) return { state: 'missing', detail: `Only its tickets need it. ${kind.setupHint}` };
    async function check(): Promise<string> {
      const signal = AbortSignal.timeout(trackerLimitMs);
      try {
        return await (await kind.connect(env, signal)).check();
      } catch (error) {
        throw signal.aborted ? new Error(`${site} did not answer in ${trackerLimitMs / 1000} s.`) : error;
      }
    }
    return { state: 'set', detail: site, check };
  });
}

export async function checkService({ check, ...service }: Checkable): Promise<Service> {
  try {
    return check ? { ...service, state: 'working', detail: await check() } : service;
  } catch (error) {
    return { ...service, state: 'faulty', detail: describeError(error) };
  }
}

function unlessFaulty(name: string, describe: () => Omit<Checkable, 'name'>): Checkable {
  try {
    return { name, ...describe() };
  } catch (error) {
    return { name, state: 'faulty', detail: describeError(error) };
  }
}
