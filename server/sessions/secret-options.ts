import type { BrowserOptions } from '../../sdk/protocol.ts';
import { isCredentialHeader } from '../browser/requests/credential-scope.ts';
import { Secrets } from '../secrets.ts';
import type { BrowserRequest } from './browsers.ts';

/** Without its scheme, such as "Bearer". A short one would mask ordinary words and numbers. */
function credentialIn(header: string, value: string): string | undefined {
  const credential = value.trim().split(' ').at(-1) ?? '';
  return isCredentialHeader(header) && credential.length >= 8 ? credential : undefined;
}

/** The credentials among a request's browser options, to be masked like the secrets of its programs. */
export function secretsOf({ browser, upstream }: BrowserRequest, given: Record<string, string> = {}): Secrets {
  const { headers = {}, httpCredentials, openaiToken, ollamaApiKey, azureOpenaiKey } = browser;
  const credentials = [
    httpCredentials?.password,
    upstream?.proxy.credentials?.password,
    ...Object.entries(headers).map(([name, value]) => credentialIn(name, value)),
    openaiToken,
    ollamaApiKey,
    azureOpenaiKey,
  ];
  const secrets = new Secrets();
  secrets.add([...Object.values(given), ...credentials.flatMap((credential) => credential || [])]);
  return secrets;
}

/** Names what may be listed, so that an option added later stays private until it is named here. */
export function publicOptions({ browser, upstream }: BrowserRequest, secrets: Secrets): BrowserOptions {
  const { timeout, idleTimeout, returnScreenshot, width, height, device, locale, timezone, colorScheme, llmClient } =
    browser;
  return {
    ...{ timeout, idleTimeout, returnScreenshot, width, height, device, locale, timezone, colorScheme, llmClient },
    userAgent: browser.userAgent && secrets.mask(browser.userAgent),
    allowedOrigins: browser.allowedOrigins?.map((origin) => secrets.mask(origin)),
    useProxy: upstream?.proxy.display,
  };
}
