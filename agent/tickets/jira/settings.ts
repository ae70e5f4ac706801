import { addressOf, invalid, timeoutIn, tokenIn } from '../tracker/settings.ts';

export const jiraSettings = [
  { name: 'JIRA_URL', description: 'The Jira site, such as https://acme.atlassian.net, with any context path.' },
  { name: 'JIRA_EMAIL', description: "The token's account, on Jira Cloud. Leave it out on Data Center." },
  {
    name: 'JIRA_TOKEN',
    description: 'An API token, classic or scoped, or a personal access token of Data Center.',
    isKey: true,
  },
  {
    name: 'JIRA_DONE_STATUS',
    description: 'The status or transition for a ticket that has passed. Without it, the only one that means done.',
  },
  {
    name: 'JIRA_FAILED_STATUS',
    description: 'The status or transition for a ticket that has failed. Without it, the ticket stays where it is.',
  },
  {
    name: 'JIRA_RESOLUTION',
    description: 'The resolution to set where a transition asks for one. Without it, Done, Fixed or the like.',
  },
  {
    name: 'JIRA_CRITERIA_FIELD',
    description: 'The name or id of the field with the acceptance criteria, if it is not called that.',
  },
  { name: 'JIRA_TIMEOUT', description: 'How long one request to Jira may take.', default: '30s' },
  {
    name: 'JIRA_GATEWAY_URL',
    description: "Where scoped tokens are used. For a site on Atlassian's domains it is https://api.atlassian.com.",
  },
];

export type JiraSettings = NonNullable<ReturnType<typeof readJiraSettings>>;

export const setupHint = 'For Jira, set JIRA_URL and JIRA_TOKEN, and on Cloud JIRA_EMAIL too.';

export function isAtlassianHost(url: string): boolean {
  return ['.atlassian.net', '.jira.com'].some((domain) => new URL(url).hostname.endsWith(domain));
}

/** `undefined` when Jira is not set up at all. */
export function readJiraSettings(env: NodeJS.ProcessEnv) {
  const read = (name: string): string | undefined => env[`JIRA_${name}`]?.trim() || undefined;
  const [address, token, gateway] = [read('URL'), tokenIn(env, 'JIRA_TOKEN'), read('GATEWAY_URL')];
  if (!address && !token) return undefined;
  if (!address || !token) throw invalid(`JIRA_${address ? 'TOKEN' : 'URL'} is not set.`, setupHint);
  const url = siteOf(address, 'JIRA_URL');
  const usualGateway = isAtlassianHost(url) ? 'https://api.atlassian.com' : undefined;
  return {
    url,
    email: read('EMAIL'),
    token,
    gateway: gateway ? siteOf(gateway, 'JIRA_GATEWAY_URL') : usualGateway,
    doneStatus: read('DONE_STATUS'),
    failedStatus: read('FAILED_STATUS'),
    resolution: read('RESOLUTION'),
    criteriaField: read('CRITERIA_FIELD'),
    timeoutMs: timeoutIn(env, 'JIRA_TIMEOUT'),
  };
}

export function requireJiraSettings(env: NodeJS.ProcessEnv): JiraSettings {
  const settings = readJiraSettings(env);
  if (!settings) throw invalid('Jira is not set up.', setupHint);
  return settings;
}

/** With no slash at the end. People paste the address of whichever page of Jira they have open. */
export function siteOf(address: string, name: string): string {
  const url = addressOf(address, name, 'https://acme.atlassian.net');
  if (isAtlassianHost(url.href)) return `https://${url.host}`;
  return url.origin + url.pathname.replace(/\/(rest|browse|secure|projects|issues)(\/.*)?$|\/+$/, '');
}
