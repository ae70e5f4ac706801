// How the project is set up. No reply holds an API key.
import { describeError } from '../base/errors.ts';
import { Models } from '../model/client.ts';
import { type Config, readConfig } from '../project/config.ts';
import { listManualLogins } from '../runner/saved-login.ts';
import { trackers } from '../tickets/trackers.ts';
import type { Handlers, QaSetup } from './handler.ts';
import { checkService, modelServices, trackerService } from './services.ts';
import type { Project, Service } from './types.ts';

export function projectHandlers(setup: QaSetup): Handlers<'project' | 'services'> {
  const { projectDir, env } = setup;
  async function services(): Promise<Service[]> {
    return [
      ...modelServices(projectDir, await readConfig(projectDir), env),
      ...trackers.map((kind) => trackerService(kind, env)),
    ];
  }
  return {
    'get /project': () => describeProject(setup),
    'get /services': services,
    'post /services/check': async () => Promise.all((await services()).map(checkService)),
  };
}

function hasDefaultModel(config: Config, env: NodeJS.ProcessEnv): boolean {
  try {
    return !(new Models(config, env).choose() instanceof Error);
  } catch {
    // The config names one that it does not have, which Setup tells of.
    return false;
  }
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
    return {
      ...known,
      problem: describeError(error),
      targets: [],
      logins: [],
      models: [],
      hasModel: false,
      hasTracker: false,
    };
  }
  return {
    ...known,
    targets: Object.entries(config.targets).map(([name, { url, product }]) => ({ name, url, product })),
    target: config.target,
    logins: Object.keys(config.logins),
    models: Object.keys(config.models),
    hasModel: hasDefaultModel(config, env),
    hasTracker: trackers.some((kind) => trackerService(kind, env).state === 'set'),
  };
}
