import type { BrowserOptions } from '../../sdk/protocol.ts';
import { Secrets } from '../secrets.ts';
import type { BrowserRequest } from './browsers.ts';

/** The credentials among a request's browser options, to be masked like the secrets of its programs. */
export function secretsOf({ browser, upstream }: BrowserRequest, given: Record<string, string> = {}): Secrets {
  const { httpCredentials, openaiToken, ollamaApiKey, azureOpenaiKey } = browser;
  const credentials = [
    httpCredentials?.password,
    upstream?.proxy.credentials?.password,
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
