// What Jira's answers, and the lack of one, mean to the user.

import { z } from 'zod';
import { parseJson } from '../../base/files.ts';
import { oneLine } from '../../results/reports/text.ts';
import { asClause, JiraError } from './errors.ts';

const errorBody = z.object({
  errorMessages: z.array(z.string()).catch([]),
  errors: z.record(z.string(), z.string()).catch({}),
  message: z.string().catch(''),
});

/** What to do next. */
export const hints = {
  locked: 'Log in to Jira in a browser and answer its CAPTCHA.',
  scope: 'Make a token with read:jira-work, write:jira-work and read:jira-user.',
  credentials:
    'Check JIRA_TOKEN, which may have expired. Cloud also needs JIRA_EMAIL; Data Center takes the token alone.',
  permissions: "Check the permissions of the token's account.",
  outage: 'The fault is on its side. Try again later.',
  slow: 'Try again later, or raise JIRA_TIMEOUT.',
  notJira: 'Check JIRA_URL, with its context path, and that no sign-in page stands in front of the API.',
  noApi: 'Check JIRA_URL. On Data Center it includes any context path, such as /jira.',
  redirect: 'Credentials are not sent there. If Jira has moved, change JIRA_URL.',
  network: 'Check JIRA_URL and the network.',
};

/** `undefined` for a good answer. */
export function faultOf({ ok, status, headers }: Response, body: Buffer, purpose: string): JiraError | undefined {
  // With bad credentials Jira may carry on anonymously, and say so only in this header.
  const login = headers.get('x-seraph-loginreason') ?? '';
  if (login.includes('AUTHENTICATION_DENIED'))
    return new JiraError('LOCKED', 'Jira has locked the account after failed logins.', hints.locked);
  const said = ok ? '' : explanationIn(body);
  if (status === 401 && said.toLowerCase().includes('scope'))
    return new JiraError('SCOPE_MISSING', `The token's scopes do not allow it to ${purpose}.`, hints.scope);
  if (status === 401 || login.includes('AUTHENTICATED_FAILED')) return badCredentials();
  if (ok) return undefined;

  const what = `${purpose} (${status}${said && `: ${said}`})`;
  const waitMs = waitAskedFor(headers);
  if (status === 429) {
    const hint = `Try again ${waitMs ? `in ${Math.ceil(waitMs / 1000)} s` : 'later'}.`;
    return new JiraError('RATE_LIMITED', `Jira's rate limit was reached while trying to ${what}.`, hint, waitMs);
  }
  if (status >= 500 || status === 408)
    return new JiraError(status === 504 ? 'TIMEOUT' : 'UNAVAILABLE', `Jira failed to ${what}.`, hints.outage, waitMs);
  const isTooLarge = status === 413 || said.includes('CONTENT_LIMIT_EXCEEDED') || said.includes('too long');
  const code = isTooLarge ? 'TOO_LARGE' : status === 404 ? 'NOT_FOUND' : 'REFUSED';
  return new JiraError(code, `Jira refused to ${what}.`, status === 403 ? hints.permissions : undefined);
}

export function badCredentials(): JiraError {
  return new JiraError('UNAUTHORIZED', 'Jira did not accept the credentials.', hints.credentials);
}

export function unreachable(error: unknown, origin: string, purpose: string): JiraError {
  const { message, hint } = Object(error);
  return new JiraError('UNAVAILABLE', `Could not reach ${origin} to ${purpose} (${message}).`, hint ?? hints.network);
}

/** Gateways and proxies answer in other shapes than Jira does. */
function explanationIn(body: Buffer): string {
  const data = parseJson(body, errorBody);
  const page = body.toString('utf8', 0, 4096);
  const parts = data
    ? [...data.errorMessages, ...Object.entries(data.errors).map((pair) => pair.join(': ')), data.message]
    : [page.includes('<') ? (/<title>([^<]*)/i.exec(page)?.[1] ?? '') : page];
  return asClause(oneLine(parts.join(' ')).slice(0, 300));
}

function waitAskedFor(headers: Headers): number | undefined {
  const given = headers.get('retry-after') ?? headers.get('x-ratelimit-reset') ?? '';
  const ms = given && Number(given) >= 0 ? Number(given) * 1000 : Date.parse(given) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}
