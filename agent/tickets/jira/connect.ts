import { posix } from 'node:path';
import { z } from 'zod';
import { isRefusal, isTrackerError, TrackerError } from '../tracker/errors.ts';
import { badCredentials } from '../tracker/faults.ts';
import { TrackerHttp } from '../tracker/http.ts';
import { jiraApi } from './api.ts';
import { Jira } from './client.ts';
import { isAtlassianHost, type JiraSettings, siteOf } from './settings.ts';

const noApiHint = 'Check JIRA_URL. On Data Center it includes any context path, such as /jira.';

const serverInfo = z.object({ deploymentType: z.string().optional(), baseUrl: z.string().optional() });
const user = z.object({ displayName: z.string().optional(), name: z.string().optional() });

/** Finds out which kind of Jira and token the settings are for, and checks the credentials. */
export async function connectJira(settings: JiraSettings, signal?: AbortSignal): Promise<Jira> {
  const { url, email, token, gateway, timeoutMs } = settings;
  const authorization = email ? `Basic ${Buffer.from(`${email}:${token}`).toString('base64')}` : `Bearer ${token}`;
  const httpTo = (root: string): TrackerHttp =>
    new TrackerHttp(jiraApi, { origin: new URL(root).origin, authorization, timeoutMs, signal });

  const isGateway = posix.dirname(new URL(url).pathname).endsWith('/ex/jira');
  const info = isAtlassianHost(url) ? { deploymentType: 'Cloud' } : await describeServer(httpTo(url), url);
  const isCloud = isGateway || (info ? info.deploymentType === 'Cloud' : email !== undefined);
  const site = isGateway && info?.baseUrl ? siteOf(info.baseUrl, 'The address that Jira gives') : url;

  async function signIn(root: string): Promise<Jira> {
    const http = httpTo(root);
    const api = `${root}/rest/api/${isCloud ? 3 : 2}`;
    return new Jira(http, { api, site, isCloud, account: await accountAt(http, api), settings });
  }

  try {
    return await signIn(url);
  } catch (error) {
    // A scoped token counts as anonymous at the site's own address.
    if (!isTrackerError(error, 'UNAUTHORIZED') || !isCloud || isGateway || !gateway) throw error;
    const anonymous = new TrackerHttp(jiraApi, { origin: new URL(url).origin, timeoutMs, signal });
    const request = { purpose: 'name the site', url: `${url}/_edge/tenant_info` };
    const { cloudId } = await anonymous.json(request, z.object({ cloudId: z.string() })).catch(() => {
      throw error;
    });
    return signIn(`${gateway}/ex/jira/${encodeURIComponent(cloudId)}`);
  }
}

async function describeServer(http: TrackerHttp, root: string): Promise<z.output<typeof serverInfo> | undefined> {
  try {
    return await http.json({ purpose: 'describe itself', url: `${root}/rest/api/2/serverInfo` }, serverInfo);
  } catch (error) {
    if (isRefusal(error) || isTrackerError(error, 'UNAUTHORIZED')) return undefined;
    throw error;
  }
}

/** Other calls can succeed anonymously, and would make a wrong token look like a missing ticket. */
async function accountAt(http: TrackerHttp, api: string): Promise<string | undefined> {
  try {
    const { displayName, name } = await http.json({ purpose: 'name the account', url: `${api}/myself` }, user);
    return displayName ?? name;
  } catch (error) {
    if (isTrackerError(error, 'NOT_FOUND'))
      throw new TrackerError('NOT_API', `There is no Jira API at ${api}.`, noApiHint);
    // Only a valid token is told that it lacks a scope, and no other call needs this one.
    if (isTrackerError(error, 'SCOPE_MISSING')) return undefined;
    throw isTrackerError(error, 'REFUSED') ? badCredentials(jiraApi) : error;
  }
}
