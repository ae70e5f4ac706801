import { join } from 'node:path';
import { z } from 'zod';
import { providerNames } from '../../llm/index.ts';
import { SetupError } from '../base/errors.ts';
import { readTextIfAny } from '../base/files.ts';
import { placeholdersIn, secretNamed } from '../base/placeholders.ts';
import { screenFields, viewport } from './screens.ts';
import { count, duration, flag, list, parseYaml, phrases, settings, text, validate } from './yaml-file.ts';

const webAddress = text.transform((value, context) => {
  const url = parseWebAddress(value);
  if (!url) context.addIssue('expected an address such as https://staging.example');
  return url ?? value;
});

/** Empty text is refused, since a check for it would pass on every page. */
export const variables = z.record(
  z.string(),
  z.string('expected text').refine((value) => value.trim() !== '', 'it is empty. Give it a value, or remove it'),
);

/** A product's name becomes a folder in `qa/knowledge`, so it must not clash with the folders there. */
const product = text
  .toLowerCase()
  .regex(/^[a-z\d][a-z\d_-]{0,39}$/, 'expected a name of letters, digits and dashes, such as web-shop')
  .refine(
    (name) => !['learned', 'documents', 'procedures'].includes(name),
    'that is the name of a folder of qa/knowledge',
  );

/** What a test or a suite may set for itself. */
export const limits = {
  timeout: duration.optional(),
  commandTimeout: duration.optional(),
  maxActions: count.optional(),
  maxModelCalls: count.optional(),
};

const withSecrets = text.refine(
  (value) => placeholdersIn(value).every(secretNamed),
  'only {{secret:NAME}} can stand here',
);

/** How a browser gets through to an app. */
const access = settings({
  proxy: withSecrets.optional(),
  basicAuth: settings({ username: withSecrets, password: withSecrets }).optional(),
  headers: z.record(z.string(), withSecrets, 'expected lines such as X-Name: value').optional(),
  /** The origins that get `basicAuth` and `headers`, besides the app's own. */
  credentialOrigins: list.pipe(z.array(webAddress)).optional(),
  ignoreHTTPSErrors: flag.optional(),
});

/** Where the app's mail arrives: at our own SMTP inbox, unless Mailpit or an IMAP folder is named. */
const mail = settings({
  host: text.optional(),
  port: count.refine((port) => port < 65_536, 'expected a port').optional(),
  mailpit: webAddress.optional(),
  imap: text
    .refine(
      (url) => /^imaps?:\/\/[^@]+$/.test(url) && URL.canParse(url),
      'expected an address such as imaps://mail.example',
    )
    .optional(),
  user: withSecrets.optional(),
  password: withSecrets.optional(),
  /** Each test's address is this one with a +tag. */
  address: text.regex(/^[^\s@]+@[^\s@]+$/, 'expected an address such as qa@example.com').optional(),
  /** How long a step waits for a message. */
  timeout: duration.optional(),
})
  .refine(
    ({ host, port, mailpit, imap }) => [host ?? port, mailpit, imap].filter(Boolean).length <= 1,
    'give only one of port, mailpit and imap',
  )
  .refine(
    ({ imap, user, password, address }) => !imap || (user && password && address),
    'imap needs user, password and address',
  );

const target = settings({
  url: webAddress,
  /** Targets of one product share memory and knowledge. */
  product: product.optional(),
  /** The role of tests that name none. */
  login: text.optional(),
  /** Other origins of the app, such as those of its API, sign-in or payment. */
  origins: list.pipe(z.array(webAddress)).default([]),
  variables: variables.default({}),
  ignoreErrors: phrases.default([]),
  access: access.optional(),
  mail: mail.optional(),
  ...screenFields,
  /** The selectors, and the parts of addresses, whose changes fail no step. */
  ignoreChanges: settings({ regions: phrases.default([]), requests: phrases.default([]) }).prefault({}),
  /** False leaves the status of the tickets that are tested here as it is. */
  transition: flag.optional(),
  /** The build on which a ticket's test must fail: an address, or another target. */
  before: text.optional(),
});

const login = settings({ test: text.optional(), program: text.optional(), check: text.optional() }).refine(
  ({ test, program }) => (test === undefined) !== (program === undefined),
  'give either test or program',
);

const model = settings({
  provider: z.enum(providerNames).optional(),
  model: text.optional(),
  url: webAddress.optional(),
  /** The environment variable that holds the key. */
  keyVariable: text.optional(),
  vision: flag.optional(),
  /** False allows a model that has failed the control question. */
  control: flag.optional(),
});

const schema = settings({
  version: z.literal('1', 'this version of baas reads version 1').optional(),
  target: text.optional(),
  targets: z.record(z.string(), target).default({}),
  model: text.optional(),
  models: z.record(z.string(), model).default({}),
  logins: z.record(z.string(), login).default({}),
  variables: variables.default({}),
  ignoreErrors: phrases.default([]),
  viewport: viewport.default({ width: 1280, height: 800 }),
  locale: text.refine((locale) => intlAccepts(locale, 'UTC'), 'expected a locale such as en-GB').default('en-US'),
  timezone: text
    .refine((zone) => intlAccepts('en', zone), 'expected a time zone such as Europe/Paris')
    .transform((timeZone) => new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone)
    .default('UTC'),
  timeout: duration.default(600_000),
  commandTimeout: duration.default(5_000),
  maxActions: count.default(30),
  maxModelCalls: count.default(30),
  /** How many tests run at once with `--parallel`. */
  workers: count.default(3),
  /** The names, paths or ticket keys of tests whose failures do not fail a run. */
  quarantine: phrases.default([]),
  /** False records no video, which saves some CPU. */
  video: flag.default(true),
  /** False skips the review that follows a run. */
  learn: flag.default(true),
});

export type Config = z.output<typeof schema>;
export type Target = z.output<typeof target> & { name?: string };
export type MailSettings = z.output<typeof mail>;
export type Login = z.output<typeof login>;
export type ModelEntry = z.output<typeof model>;

export async function readConfig(projectDir: string): Promise<Config> {
  for (const file of ['qa/config.yaml', 'qa/config.yml']) {
    const text = await readTextIfAny(join(projectDir, file));
    if (text === undefined) continue;
    const [document = {}, ...others] = parseYaml({ file, text });
    if (others.length > 0)
      throw new SetupError(`${file} holds several YAML documents.`, 'Remove the "---" between them.');
    return validate(schema, document, { file, text });
  }
  return schema.parse({});
}

/** The app that a test runs against. `url` replaces the address of the target and keeps its other settings. */
export function chooseTarget(config: Config, { name, url }: { name?: string; url?: string }): Target {
  const address = url === undefined ? undefined : requireWebAddress(url);
  const wanted = name ?? config.target;
  if (wanted && isWebAddress(wanted)) return chooseTarget({ ...config, target: undefined }, { url: url ?? wanted });
  const targets = Object.fromEntries(Object.entries(config.targets).map(([name, one]) => [name, { ...one, name }]));
  const all = Object.values(targets);
  const isMeant = (one: Target): boolean =>
    all.length === 1 || new URL(one.url).origin === URL.parse(address ?? '')?.origin;
  const chosen = wanted && (all.length > 0 || !address) ? named(targets, wanted, 'target') : all.find(isMeant);
  // A target's credentials are sent to another origin only if the target was asked for by name.
  const isElsewhere = address && chosen && !name && new URL(address).origin !== new URL(chosen.url).origin;
  if (chosen) return { ...chosen, url: address ?? chosen.url, ...(isElsewhere && { access: undefined }) };
  const product = all.every((one) => one.product === all[0]?.product) ? all[0]?.product : undefined;
  if (address)
    return {
      url: address,
      product,
      origins: [],
      variables: {},
      ignoreErrors: [],
      ignoreChanges: { regions: [], requests: [] },
    };
  const names = Object.keys(targets).join(', ');
  if (names) throw new SetupError('It is not clear which app to test.', `Pass --target with one of: ${names}.`);
  throw new SetupError(
    'There is no app to test.',
    'Pass --url http://localhost:3000, or name a target in qa/config.yaml.',
  );
}

/** An entry of the config, by a name in any letter case. */
export function named<Entry>(entries: Record<string, Entry>, name: string, kind: string): Entry {
  const found = Object.entries(entries).find(([key]) => key.toLowerCase() === name.toLowerCase());
  if (found) return found[1];
  const known = Object.keys(entries).join(', ');
  const hint = known ? `It has: ${known}.` : `Add it under "${kind}s".`;
  throw new SetupError(`qa/config.yaml has no ${kind} "${name}".`, hint);
}

export function requireWebAddress(given: string): string {
  const url = parseWebAddress(given);
  if (!url) throw new SetupError(`"${given}" is not a web address.`, 'Give one such as http://localhost:3000.');
  return url;
}

function parseWebAddress(given: string): string | undefined {
  const scheme = /^(localhost|[\d.]+|\[.*\])(:\d+)?(\/|$)|^[\w.-]+:\d+(\/|$)/i.test(given) ? 'http://' : 'https://';
  const lacksScheme = scheme === 'http://' || /^[\w-]+(\.[\w-]+)+(\/|$)/.test(given);
  const address = lacksScheme ? scheme + given : given;
  return isWebAddress(address) ? new URL(address).href : undefined;
}

export function isWebAddress(given: string): boolean {
  return ['http:', 'https:'].includes(URL.parse(given)?.protocol ?? '');
}

function intlAccepts(locale: string, timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat(locale, { timeZone }));
  } catch {
    return false;
  }
}
