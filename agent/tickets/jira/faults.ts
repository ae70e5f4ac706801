// What Jira's answers, and the lack of one, mean to the user.

import { z } from 'zod';
import { oneLine } from '../../results/reports/text.ts';
import { asClause, JiraError } from './errors.ts';

const errorBody = z.object({
  errorMessages: z.array(z.string()).catch([]),
  errors: z.record(z.string(), z.string()).catch({}),
  message: z.string().catch(''),
});

export function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}

/** With bad credentials Jira may carry on anonymously, and say so only in this header. */
export function isFault({ ok, headers }: Response): boolean {
  const login = headers.get('x-seraph-loginreason') ?? '';
  return !ok || login.includes('AUTHENTICATED_FAILED') || login.includes('AUTHENTICATION_DENIED');
}

export function faultOf({ status, headers }: Response, body: Buffer, purpose: string): JiraError {
  const login = headers.get('x-seraph-loginreason') ?? '';
  const said = explanationIn(body);
  const answer = `(${status}${said && `: ${said}`})`;
  const retryAfterMs = waitAskedFor(headers);
  if (login.includes('AUTHENTICATION_DENIED')) {
    return new JiraError('LOCKED', 'Jira has locked the account after failed logins.', {
      hint: 'Log in to Jira in a browser and answer its CAPTCHA.',
    });
  }
  if (status === 401 && said.toLowerCase().includes('scope')) {
    return new JiraError('SCOPE_MISSING', `The token's scopes do not allow it to ${purpose}.`, {
      hint: 'Make a token with read:jira-work, write:jira-work and read:jira-user.',
    });
  }
  if (status === 401 || login.includes('AUTHENTICATED_FAILED')) return badCredentials();
  if (status === 429) {
    const wait = retryAfterMs ? `in ${Math.ceil(retryAfterMs / 1000)} s` : 'later';
    return new JiraError('RATE_LIMITED', `Jira's rate limit was reached while trying to ${purpose} ${answer}.`, {
      hint: `Try again ${wait}.`,
      retryAfterMs,
    });
  }
  if (status >= 500 || status === 408) {
    return new JiraError(status === 504 ? 'TIMEOUT' : 'UNAVAILABLE', `Jira failed to ${purpose} ${answer}.`, {
      hint: 'The fault is on its side. Try again later.',
      retryAfterMs,
    });
  }
  const isTooLarge = status === 413 || said.includes('CONTENT_LIMIT_EXCEEDED') || said.includes('too long');
  const code = isTooLarge ? 'TOO_LARGE' : status === 404 ? 'NOT_FOUND' : 'REFUSED';
  const hint = status === 403 ? "Check the permissions of the token's account." : undefined;
  return new JiraError(code, `Jira refused to ${purpose} ${answer}.`, { hint });
}

export function badCredentials(): JiraError {
  return new JiraError('UNAUTHORIZED', 'Jira did not accept the credentials.', {
    hint: 'Check JIRA_TOKEN, which may have expired. Cloud also needs JIRA_EMAIL; Data Center takes the token alone.',
  });
}

export function unreachable(error: unknown, origin: string, purpose: string): JiraError {
  const { cause } = Object(error);
  const why = String(Object(cause).code ?? Object(cause).message ?? Object(error).message);
  const hint =
    why.includes('CERT') || why.includes('SIGNATURE')
      ? "Name your organisation's certificate in NODE_EXTRA_CA_CERTS."
      : 'Check JIRA_URL and the network.';
  return new JiraError('UNAVAILABLE', `Could not reach ${origin} to ${purpose} (${why}).`, { hint });
}

/** Gateways and proxies answer in other shapes than Jira does. */
function explanationIn(body: Buffer): string {
  const { data } = errorBody.safeParse(parseJson(body));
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
