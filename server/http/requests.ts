import { z } from 'zod';
import { isObject } from '../../util/json.ts';
import type { ServerConfig } from '../config.ts';
import type { RunRequest } from '../sessions/runs.ts';
import { requireFewSecrets } from '../sessions/secret-limits.ts';
import { chooseUpstream, type UpstreamChoice } from '../sessions/upstream.ts';
import { browserFields } from './browser-fields.ts';
import type { Exchange } from './exchange.ts';
import { duration, fields, text, timeLimit, unsetWhen } from './fields.ts';
import { isLocal } from './locality.ts';
import { withStrays } from './unknown-fields.ts';

export const defaultProgramTimeoutMs = 30_000;

const strings = z.record(z.string(), z.string());
const sessionID = z.string().min(1).max(200);
const useRandomProxy = z.boolean().optional().describe("Uses the server's PROXY_HOST, unless useProxy is set.");

/** `ProgramOptions` of sdk/protocol/options.ts. */
const programFields = {
  operationTimeout: duration.describe('The limit of each command: 20s by default.'),
  errorOnOperationTimeout: z
    .boolean()
    .optional()
    .describe('When false, a command that runs out of time is only logged.'),
  onError: unsetWhen('', z.enum(['stop', 'continue'])),
  strict: z.boolean().optional().describe('Makes several visible matches of a selector an error.'),
  secrets: strings.optional().describe('Read by getSecret, and masked everywhere but in value.'),
  values: strings.optional().describe('Read by getValue.'),
};

const runFields = {
  browser: fields({ program: z.string().regex(/\S/, 'must not be blank'), ...programFields, ...browserFields }),
  maxAttempts: unsetWhen(0, z.int().min(1)).describe('Tries in all when the browser itself fails: 3 by default.'),
  useRandomProxy,
};

const each = (names: string[], advice: string): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, advice]));

// Established clients send one structure to start a session and to run a program.
const ofSessions = { tolerated: each(['sessionID', 'hold'], 'has no effect here: it is for POST /api/async/start') };
const inEachMessage = 'has no effect in a start. Send it with each message';

export const processBody = withStrays(alsoFlat(fields(runFields)), ofSessions);

export const jobBody = withStrays(
  alsoFlat(
    fields({
      ...runFields,
      retryIfInterrupted: z
        .boolean()
        .default(false)
        .describe('Runs the program again from its start if its node dies.'),
    }),
  ),
  ofSessions,
);

export const startBody = withStrays(
  alsoFlat(
    fields({
      browser: fields({ ...browserFields, secrets: strings.optional() }),
      sessionID: unsetWhen('', sessionID).describe('An id of your choice.'),
      hold: z.boolean().default(true).describe('Keeps the reply open, and ends the session when it is closed.'),
      spread: z.boolean().optional().describe('In a cluster, such sessions go to the nodes in turn.'),
      useRandomProxy,
    }),
  ),
  {
    refused: each(['strict', 'onError'], inEachMessage),
    tolerated: {
      ...each(['program', 'operationTimeout', 'errorOnOperationTimeout', 'values'], inEachMessage),
      maxAttempts: 'has no effect on a session',
    },
  },
);

export const messageBody = withStrays(
  fields({
    sessionID,
    program: z.string().default(''),
    requestID: unsetWhen('', z.string().max(1_000)).describe('Echoed in the reply.'),
    timeout: timeLimit.describe('The limit of this program: 30s by default.'),
    stopSession: z.boolean().optional().describe('Ends the session without running the program.'),
    ...programFields,
  }),
  {
    refused: each(
      ['browser', 'useRandomProxy', ...Object.keys(browserFields)],
      'has no effect in a message. Send it with POST /api/async/start',
    ),
  },
);

export const cancelBody = fields({ sessionID, requestID: z.string().min(1).max(1_000).describe("The message's.") });

export const stopBody = fields({
  sessionID,
  requestID: unsetWhen('', z.string().max(1_000)),
  tenant: text.describe('With the key: the tenant that has the session.'),
});

export const checkBody = fields({ program: z.string(), sessionID: unsetWhen('', sessionID) });

/** Lets the fields of `browser` stand beside it too. Those inside it win. */
function alsoFlat<Body>(schema: z.ZodType<Body>): z.ZodType<Body> {
  return z.preprocess((body) => {
    if (!isObject(body)) return body;
    const key = Object.keys(body).findLast((name) => name.toLowerCase() === 'browser') ?? 'browser';
    const nested = body[key] ?? {};
    if (!isObject(nested)) return body;
    const given = Object.entries(nested).filter(([, value]) => value !== null && value !== '');
    return { ...body, [key]: { ...body, ...Object.fromEntries(given) } };
  }, schema);
}

/** Established clients ask for a random proxy by default, so a server without one cannot refuse them. */
export function upstreamOf(
  exchange: Exchange,
  config: ServerConfig,
  wish: { useProxy?: string; useRandomProxy?: boolean },
): UpstreamChoice | undefined {
  const upstream = chooseUpstream(config, wish);
  if (wish.useRandomProxy && !upstream)
    exchange.warn('useRandomProxy has no effect, since the server has no PROXY_HOST: no proxy is used.');
  return upstream;
}

/** More attempts would only keep a failing browser busy. */
const mostAttempts = 10;

export function toRunRequest(body: z.output<typeof processBody>, exchange: Exchange, config: ServerConfig): RunRequest {
  const {
    program,
    operationTimeout,
    errorOnOperationTimeout,
    onError = config.onError,
    strict,
    secrets,
    values,
    ...browser
  } = body.browser;
  requireFewSecrets(Object.values(secrets ?? {}));
  return {
    tenant: exchange.caller.tenant,
    isLocal: isLocal(exchange),
    browser,
    upstream: upstreamOf(exchange, config, { useProxy: browser.useProxy, useRandomProxy: body.useRandomProxy }),
    program,
    options: { operationTimeout, errorOnOperationTimeout, onError, strict, secrets, values },
    timeoutMs: browser.timeout ?? defaultProgramTimeoutMs,
    maxAttempts: Math.min(body.maxAttempts ?? 3, mostAttempts),
  };
}
