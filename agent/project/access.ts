import type { BrowserOptions } from '../../sdk/protocol.ts';
import { placeholder, secretNamed } from '../base/placeholders.ts';
import type { Secrets } from '../base/secrets.ts';
import type { Target } from './config.ts';

/** `spell` writes a secret that is only a part of the text. */
export function withSecretValues(text: string, secrets: Secrets, spell = (value: string): string => value): string {
  return text.replace(placeholder, (all, inner: string) => {
    const name = secretNamed(inner) ?? '';
    secrets.load(name);
    const value = secrets.byName[name] ?? '';
    return all === text ? value : spell(value);
  });
}

/** What a browser needs to reach a target. It holds secrets, so it goes into no record. */
export function accessTo({ url, access = {} }: Target, secrets: Secrets): BrowserOptions {
  const { proxy, basicAuth, headers, credentialOrigins = [], ignoreHTTPSErrors } = access;
  const filled = (text: string, spell?: (value: string) => string): string => withSecretValues(text, secrets, spell);
  return {
    ignoreHTTPSErrors,
    useProxy: proxy && filled(proxy, encodeURIComponent),
    httpCredentials: basicAuth && { username: filled(basicAuth.username), password: filled(basicAuth.password) },
    headers: headers && Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, filled(value)])),
    credentialOrigins: (basicAuth ?? headers) && [url, ...credentialOrigins].map((one) => new URL(one).origin),
  };
}
