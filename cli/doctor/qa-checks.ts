import { existsSync } from 'node:fs';
import { readConfig, services, type TrackerKind } from '../../agent/index.ts';
import type { Finding, Setup } from './checks.ts';

export async function checkTracker(kind: TrackerKind, { env }: Setup): Promise<Finding> {
  const { checkService, trackerService } = await services();
  const { state, detail } = await checkService(trackerService(kind, env));
  return { status: state === 'missing' ? 'skip' : state === 'working' ? 'ok' : 'fail', detail };
}

/** The project's config, and each model that a run could be given. */
export async function checkQaModels({ env, failed }: Setup): Promise<Finding> {
  const config = await readConfig(process.cwd());
  if (failed.has('model') && Object.keys(config.models).length === 0)
    return { status: 'skip', detail: 'Tests would use the model above.' };
  const { checkService, modelServices } = await services();
  const models = [];
  // One at a time, since a local server may hold only one.
  for (const model of modelServices(process.cwd(), config, env)) models.push(await checkService(model));
  const detail = models.map(({ name, detail }) => `${name}: ${detail}`).join('\n');
  const states = models.map(({ state }) => state);
  // With no project here, the model may be meant for the llm* commands alone.
  if (states.includes('faulty')) return { status: existsSync('qa') ? 'fail' : 'warn', detail };
  return { status: states.includes('working') ? 'ok' : 'skip', detail };
}
