import { z } from 'zod';
import { providerNames } from '../../llm/index.ts';
import {
  clockTime,
  origin,
  permission,
  pixels,
  position,
  sameSite,
  storedDatabase,
} from '../browser/environment/schemas.ts';
import { deviceNames } from '../browser/index.ts';
import { fields, headers, headerValue, text, timeLimit, unsetWhen } from './fields.ts';

const side = unsetWhen(0, pixels);

/** A limit on secrets, since each is masked in a dozen spellings. No site takes a longer one. */
const longestCredential = 8192;
const credential = z.string().max(longestCredential);
const mostHeaderBytes = 64 * 1024;
/** Each costs a page load before the program starts. */
const mostStoredOrigins = 200;

const cookie = fields({
  name: z.string(),
  value: z.string(),
  domain: z.string().min(1),
  path: text,
  httpOnly: z.boolean().optional(),
  secure: z.boolean().optional(),
  sameSite: unsetWhen('', sameSite),
  expires: z.number().optional().describe('Seconds since 1970, or -1 for a cookie that ends with the session.'),
});

const storageItems = z.array(fields({ name: z.string(), value: z.string() }));

const storageState = fields({
  cookies: z.array(cookie).default([]),
  origins: z
    .array(
      fields({
        origin,
        localStorage: storageItems.default([]),
        sessionStorage: storageItems.optional(),
        indexedDB: z.array(storedDatabase).optional(),
      }),
    )
    .max(mostStoredOrigins)
    .default([]),
});

const device = z.preprocess(
  (name) => deviceNames.find((known) => typeof name === 'string' && known.toLowerCase() === name.toLowerCase()) ?? name,
  z.enum(deviceNames),
);

const locale = z
  .string()
  .overwrite((tag) => tag.replaceAll('_', '-'))
  .refine((tag) => isAccepted(() => new Intl.Locale(tag)), 'must be a language tag, such as en-GB');

const timezone = z
  .string()
  .refine(
    (timeZone) => isAccepted(() => new Intl.DateTimeFormat('en', { timeZone })),
    'must be a time zone, such as Europe/Paris',
  );

const recordingWords = 'must be true or false: the recording comes back in the reply, not in a folder';

/** `BrowserOptions` of sdk/protocol/options.ts. */
export const browserFields = {
  timeout: timeLimit.describe('The limit of a run (30s), or the lifetime of a session (1h).'),
  idleTimeout: timeLimit.describe('Ends a session that gets no message for this long: 5m, unless timeout is given.'),
  returnScreenshot: z.boolean().optional().describe('Adds screenshot to the result, taken at the end.'),
  recordVideo: z.boolean(recordingWords).optional().describe('Adds video to the result, and allows saveVideo.'),
  recordHar: z.boolean(recordingWords).optional().describe('Adds har to the result, and allows saveHar.'),
  width: side,
  height: side,
  device: unsetWhen('', device),
  userAgent: unsetWhen('', headerValue.max(longestCredential)),
  locale: unsetWhen('', locale),
  timezone: unsetWhen('', timezone),
  colorScheme: unsetWhen('', z.enum(['light', 'dark'])),
  clock: unsetWhen('', clockTime).describe("The time at which the pages' clock starts, as for setClock."),
  geolocation: fields(position).optional().describe('The position that pages are told, and are allowed to ask for.'),
  permissions: z.array(permission).max(100).optional().describe('Granted to every origin.'),
  offline: z.boolean().optional().describe('Starts without a network, until setOffline(false).'),
  faultInjection: z.boolean().optional().describe('Allows takeExchanges and injectFault. It slows every request.'),
  inspectWrites: z.boolean().optional().describe('Adds fingerprint and hasErrorReply to the records of writes.'),
  testIdAttribute: z
    .string()
    .regex(/^[a-z_][\w:.-]{0,99}$/i, 'must be the name of an attribute')
    .optional()
    .describe('The attribute that testid= reads: data-testid by default.'),
  trackTimers: z.boolean().optional().describe('Lets waitForSettled end at once on a page with nothing scheduled.'),
  headers: headers
    .refine((given) => Buffer.byteLength(Object.entries(given).join()) <= mostHeaderBytes, 'must have 64 KB at most')
    .optional()
    .describe('Sent to credentialOrigins, or else to the first site that is opened.'),
  cookies: z.array(cookie).optional(),
  storageState: storageState.optional().describe('What getStorageState() returned.'),
  httpCredentials: fields({ username: credential, password: credential, origin: origin.optional() }).optional(),
  credentialOrigins: z.array(origin).min(1).optional().describe('The origins that get headers and httpCredentials.'),
  allowedOrigins: z
    .array(origin)
    .min(1, 'must name an origin. Leave it out to allow all')
    .optional()
    .describe('The only origins that a tab may navigate to.'),
  ignoreHTTPSErrors: z.boolean().optional().describe('Accepts any certificate, such as a self-signed one.'),
  useProxy: unsetWhen('', credential).describe('An upstream proxy: host:port, or an http:// or socks5:// URL.'),
  llmClient: unsetWhen('', z.enum(providerNames)),
  openaiToken: unsetWhen('', credential),
  openaiOrganization: text,
  openaiModel: text,
  ollamaUrl: text,
  ollamaApiKey: unsetWhen('', credential),
  ollamaModel: text,
  azureOpenaiEndpoint: text,
  azureOpenaiKey: unsetWhen('', credential),
  azureOpenaiDeploymentName: text,
  azureOpenaiApiVersion: text,
};

function isAccepted(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}
