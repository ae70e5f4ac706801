import { chooseModel, connectJira, describeError, readConfig, readJiraSettings } from '../../agent/index.ts';
import type { Model } from '../../llm/index.ts';
import type { Finding, Setup } from './checks.ts';

export async function checkJira({ env }: Setup): Promise<Finding> {
  const settings = readJiraSettings(env);
  if (!settings) return { status: 'skip', detail: 'JIRA_URL is not set. Only testing tickets needs it.' };
  const { site, api, isCloud, account } = (await connectJira(settings)).deployment;
  const how = [account && `as ${account}`, !api.startsWith(site) && 'with a scoped token'].filter(Boolean).join(', ');
  const detail = `Jira ${isCloud ? 'Cloud' : 'Data Center'} at ${site} accepted the credentials ${how}`.trim();
  return { status: 'ok', detail };
}

/** The project's config, and the models that it lays over the environment's. */
export async function checkQaModels({ env }: Setup, askReady: (model: Model) => Promise<void>): Promise<Finding> {
  const config = await readConfig(process.cwd());
  const names = Object.keys(config.models);
  if (names.length === 0) return { status: 'skip', detail: 'No qa/config.yaml here names a model of its own.' };
  const lines: string[] = [];
  let status: Finding['status'] = 'ok';
  for (const name of names) {
    try {
      const model = await chooseModel(config, env, name);
      await askReady(model);
      lines.push(`The model "${name}": ${model.name} answered a short question`);
    } catch (error) {
      status = 'fail';
      lines.push(`The model "${name}": ${describeError(error)}`);
    }
  }
  return { status, detail: lines.join('\n') };
}
