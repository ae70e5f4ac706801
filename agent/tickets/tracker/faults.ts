// What a tracker's answers mean to the user.

import { retryAfterMs } from '../../../util/http.ts';
import { oneLine } from '../../results/reports/text.ts';
import { asClause, TrackerError } from './errors.ts';

/** How one tracker's API differs from the others. */
export interface Api {
  name: string;
  /** Sent with every request. */
  headers: Record<string, string>;
  /** What to do next. */
  hints: Record<'credentials' | 'slow' | 'notApi' | 'redirect' | 'network', string>;
  /** The sentences of an error in the API's own shape. */
  explain(body: Buffer): string[] | undefined;
  /** The status that the others would have answered with, or a fault that only this one has. */
  interpret(response: Response, said: string, purpose: string): number | TrackerError;
}

/** `undefined` for a good answer. */
export function faultOf(api: Api, response: Response, body: Buffer, purpose: string): TrackerError | undefined {
  const said = response.ok ? '' : explanationIn(body, api);
  const status = api.interpret(response, said, purpose);
  if (status instanceof TrackerError) return status;
  if (status === 401) return badCredentials(api);
  if (response.ok) return undefined;

  const what = `${purpose} (${response.status}${said && `: ${said}`})`;
  const waitMs = retryAfterMs(response.headers) ?? (status === 429 ? msUntilReset(response.headers) : undefined);
  if (status === 429) {
    const hint = `Try again ${waitMs ? `in ${Math.ceil(waitMs / 1000)} s` : 'later'}.`;
    const message = `${api.name}'s rate limit was reached while trying to ${what}.`;
    return new TrackerError('RATE_LIMITED', message, hint, waitMs);
  }
  if (status >= 500 || status === 408) {
    const hint = 'The fault is on its side. Try again later.';
    return new TrackerError(status === 504 ? 'TIMEOUT' : 'UNAVAILABLE', `${api.name} failed to ${what}.`, hint, waitMs);
  }
  const code = status === 413 ? 'TOO_LARGE' : status === 404 || status === 410 ? 'NOT_FOUND' : 'REFUSED';
  const hint = status === 403 ? "Check the permissions of the token's account." : undefined;
  return new TrackerError(code, `${api.name} refused to ${what}.`, hint);
}

export function badCredentials({ name, hints }: Api): TrackerError {
  return new TrackerError('UNAUTHORIZED', `${name} did not accept the credentials.`, hints.credentials);
}

/** Gateways and proxies answer in other shapes than the tracker does. */
function explanationIn(body: Buffer, api: Api): string {
  const page = body.toString('utf8', 0, 4096);
  const parts = api.explain(body) ?? [page.includes('<') ? (/<title>([^<]*)/i.exec(page)?.[1] ?? '') : page];
  return asClause(oneLine(parts.join(' ')).slice(0, 300));
}

/** The time at which the rate limit starts afresh comes with every answer, as a date or in seconds since 1970. */
function msUntilReset(headers: Headers): number | undefined {
  const given = headers.get('x-ratelimit-reset');
  if (!given) return undefined;
  const at = Number(given) >= 0 ? Number(given) * 1000 : Date.parse(given);
  return Number.isNaN(at) ? undefined : Math.max(0, at - Date.now());
}
