import { type Response, Router } from 'express';
import { describeError } from '../base/errors.ts';
import { type Config, readConfig } from '../project/config.ts';
import { listManualLogins } from '../runner/saved-login.ts';
import { checkServices, describeServices } from './services.ts';
import type { QaSetup } from './setup.ts';
import type { Project } from './types.ts';

export function projectRoutes(setup: QaSetup): Router {
  const { projectDir, env } = setup;
  return Router()
    .get('/project', async (_request, response: Response<Project>) => response.json(await describeProject(setup)))
    .get('/services', async (_request, response) => response.json(describeServices(await readConfig(projectDir), env)))
    .post('/services/check', async (_request, response) =>
      response.json(await checkServices(await readConfig(projectDir), env)),
    );
}

async function describeProject({ projectDir, env }: QaSetup): Promise<Project> {
  const saved = await listManualLogins(projectDir);
  const known = {
    folder: projectDir,
    savedLogins: saved.map(({ id, role, landing, savedAt }) => ({
      id,
      role,
      savedAt,
      url: new URL(landing.url).origin,
    })),
  };
  let config: Config;
  try {
    config = await readConfig(projectDir);
  } catch (error) {
    return { ...known, problem: describeError(error), targets: [], logins: [], hasModel: false, hasJira: false };
  }
  const [jira, ...models] = describeServices(config, env).reverse();
  return {
    ...known,
    targets: Object.entries(config.targets).map(([name, { url, product }]) => ({ name, url, product })),
    target: config.target,
    logins: Object.keys(config.logins),
    hasModel: models.some(({ state }) => state === 'set'),
    hasJira: jira?.state === 'set',
  };
}
