import { SetupError } from '../base/errors.ts';
import { duration } from '../project/yaml-file.ts';
import { chooseTracker, trackers } from '../tickets/trackers.ts';

export const watchSettings = [
  { name: 'WATCH_QUERY', description: 'The query that is polled for tickets to test.' },
  { name: 'WATCH_STATUS', description: 'The status that a ticket must have, such as In QA.' },
  { name: 'WATCH_LABEL', description: 'The label that a ticket must have.' },
  { name: 'WATCH_TRACKER', description: `When several are set up, one of ${trackers.map(({ id }) => id).join(', ')}.` },
  { name: 'WATCH_TARGET', description: 'The app to test: a target of qa/config.yaml, or an address.' },
  { name: 'WATCH_EVERY', description: 'The time between polls.', default: '2m' },
  { name: 'WATCH_MODEL_CALLS', description: 'The model calls that it may make in a day (UTC).', default: '500' },
  { name: 'WATCH_LISTEN', description: 'Where it takes webhooks: a port on this machine alone, or HOST:PORT.' },
  { name: 'WATCH_SECRET', description: 'The secret that webhooks are signed with.' },
];

export type WatchSettings = NonNullable<ReturnType<typeof readWatchSettings>>;

/** `undefined` when nothing is to be watched. */
export function readWatchSettings(env: NodeJS.ProcessEnv) {
  const read = (name: string): string | undefined =>
    env[`WATCH_${name}`]?.trim() || watchSettings.find((one) => one.name === `WATCH_${name}`)?.default;
  const refuse = (name: string, hint: string): never => {
    throw new SetupError(`WATCH_${name} (--${name.toLowerCase().replace('_', '-')}) is "${read(name)}".`, hint);
  };
  const [query, status, label, listen, secret] = ['QUERY', 'STATUS', 'LABEL', 'LISTEN', 'SECRET'].map(read);
  if (!query && !status && !label && !listen) return undefined;
  if (!query && !(listen && (status || label)))
    throw new SetupError(
      'It is not clear which tickets to test.',
      'Give a query to poll, or a port for webhooks with a status or a label.',
    );
  if (listen && !secret)
    throw new SetupError('Webhooks must be signed.', 'Set WATCH_SECRET, and give the tracker the same secret.');
  const everyMs = duration.safeParse(read('EVERY')).data ?? 0;
  if (everyMs < 1_000) refuse('EVERY', 'Give a time from 1s to 24h, such as 2m.');
  if (!/^\d{1,9}$/.test(read('MODEL_CALLS') ?? '')) refuse('MODEL_CALLS', 'Give a whole number.');
  const [, host = '127.0.0.1', port] = /^(?:\[?(.+?)\]?:)?(\d{1,5})$/.exec(listen ?? '') ?? [];
  if (listen && !(Number(port) < 65_536)) refuse('LISTEN', 'Give one such as 8091 or 0.0.0.0:8091.');
  return {
    ...{ query, status, label, everyMs },
    kind: chooseTracker(env, read('TRACKER')),
    target: read('TARGET'),
    callsPerDay: Number(read('MODEL_CALLS')),
    webhooks: listen && secret ? { host, port: Number(port), secret } : undefined,
  };
}
