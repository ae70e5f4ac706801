// How the project, its models and Jira are set up. Nothing here tells a key.
import { z } from 'zod';
import { type Model, noModelError, readModelSettings } from '../../llm/index.ts';
import { describeError } from '../base/errors.ts';
import { Models } from '../model/client.ts';
import { type Config, readConfig } from '../project/config.ts';
import { listManualLogins } from '../runner/saved-login.ts';
import { connectJira, readJiraSettings } from '../tickets/jira/index.ts';
import type { QaSetup, Routes } from './route.ts';
import type { Project, Service } from './types.ts';

/** `check` makes a real call, and says what answered. */
type Checkable = Service & { check?(): Promise<string> };

const checkWithinMs = 60_000;

export function projectRoutes(setup: QaSetup): Routes {
  async function services(): Promise<Service[]> {
    const { models, jira } = describeServices(await readConfig(setup.projectDir), setup.env);
    return [...models, jira];
  }
  return {
    'get /project': () => describeProject(setup),
    'get /services': services,
    'post /services/check': async () => Promise.all((await services()).map(checkService)),
  };
}

async function describeProject({ projectDir, env }: QaSetup): Promise<Project> {
  const savedLogins = (await listManualLogins(projectDir)).map(({ id, role, landing, savedAt }) => {
    return { id, role, savedAt, url: new URL(landing.url).origin };
  });
  const known = { folder: projectDir, savedLogins };
  let config: Config;
  try {
    config = await readConfig(projectDir);
  } catch (error) {
    return { ...known, problem: describeError(error), targets: [], logins: [], hasModel: false, hasJira: false };
  }
  const { models, jira } = describeServices(config, env);
  return {
    ...known,
    targets: Object.entries(config.targets).map(([name, { url, product }]) => ({ name, url, product })),
    target: config.target,
    logins: Object.keys(config.logins),
    hasModel: models.some(({ state }) => state === 'set'),
    hasJira: jira.state === 'set',
  };
}

function describeServices(config: Config, env: NodeJS.ProcessEnv): { models: Checkable[]; jira: Checkable } {
  const names = Object.keys(config.models);
  const models = (names.length > 0 ? names : [undefined]).map((name) =>
    unlessFaulty(name ? `Model "${name}"` : 'Model', () => describeModel(config, env, name)),
  );
  return { models, jira: unlessFaulty('Jira', () => describeJira(env)) };
}

/** The model of an entry of the config. It throws when that is not set up. */
export function chooseModel(config: Config, env: NodeJS.ProcessEnv, name?: string): Model {
  const chosen = new Models(config, env).choose(name);
  if (chosen instanceof Error) throw chosen;
  return chosen.model;
}

async function checkService({ check, ...service }: Checkable): Promise<Service> {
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

function describeModel(config: Config, env: NodeJS.ProcessEnv, name?: string): Omit<Checkable, 'name'> {
  if (name === undefined && !readModelSettings(env))
    return { state: 'missing', detail: `Literal and remembered steps run without one. ${noModelError().hint}` };
  const model = chooseModel(config, env, name);
  async function check(): Promise<string> {
    await model.ask({
      name: 'ready',
      system: 'You are checking that a connection works.',
      prompt: 'Answer with "ready" set to true.',
      schema: z.object({ ready: z.boolean() }),
      timeoutMs: checkWithinMs,
    });
    return `${model.name} answered a short question.`;
  }
  return { state: 'set', detail: model.name, check };
}

function describeJira(env: NodeJS.ProcessEnv): Omit<Checkable, 'name'> {
  const settings = readJiraSettings(env);
  if (!settings) return { state: 'missing', detail: 'Only tickets need it. Set JIRA_URL, JIRA_EMAIL and JIRA_TOKEN.' };
  const check = async (): Promise<string> => {
    const { site, account } = (await connectJira(settings, AbortSignal.timeout(checkWithinMs))).deployment;
    return `${site} accepted the credentials${account ? ` of ${account}` : ''}.`;
  };
  return { state: 'set', detail: settings.url, check };
}
