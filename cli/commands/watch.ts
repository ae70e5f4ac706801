import { once } from 'node:events';
import type { Command } from 'commander';
import type { WatchedTicket, WatchStatus } from '../../agent/index.ts';
import { type ConnectionOptions, connect, withConnectionOptions } from '../connection.ts';
import { CliError, exitCodes } from '../errors.ts';
import { interruptSignal } from '../interrupt.ts';
import { note, print } from '../terminal.ts';

/** Each flag overrides the environment variable that it maps to. */
const flagsOfSettings = {
  query: 'WATCH_QUERY',
  status: 'WATCH_STATUS',
  label: 'WATCH_LABEL',
  tracker: 'WATCH_TRACKER',
  target: 'WATCH_TARGET',
  every: 'WATCH_EVERY',
  modelCalls: 'WATCH_MODEL_CALLS',
  listen: 'WATCH_LISTEN',
} as const;

type WatchFlags = ConnectionOptions & { once?: boolean } & Partial<Record<keyof typeof flagsOfSettings, string>>;

export function registerWatch(program: Command): void {
  const command = program
    .command('watch')
    .description('test tickets as they reach a status or a label')
    .option('--query <query>', 'the query to poll')
    .option('--status <status>', 'the status that a ticket must have')
    .option('--label <label>', 'the label that a ticket must have')
    .option('--tracker <name>', 'the tracker to poll, such as github, when several are set up')
    .option('--target <name>', 'the app to test: a target of qa/config.yaml, or an address')
    .option('--every <time>', 'the time between polls (default: 2m)')
    .option('--model-calls <count>', 'the most model calls in a day (default: 500)')
    .option('--listen <port>', 'take webhooks, signed with WATCH_SECRET, on this port or HOST:PORT')
    .option('--once', 'poll once, test what is due, and exit');
  withConnectionOptions(command).action(watch);
}

export function describeWatch({ tracker, webhookUrl }: WatchStatus): string {
  return `Watching ${tracker}.${webhookUrl ? ` Webhooks go to ${webhookUrl}` : ''}`;
}

async function watch(flags: WatchFlags): Promise<void> {
  const { oneLine, readWatchSettings, runQa, startWatcher } = await import('../../agent/index.ts');
  const given = Object.entries(flagsOfSettings).map(([flag, name]) => [
    name,
    flags[flag as keyof typeof flagsOfSettings] ?? process.env[name],
  ]);
  const env = { ...process.env, ...Object.fromEntries(given) };
  const settings = readWatchSettings(env);
  if (!settings)
    throw new CliError('There is nothing to watch.', 'Give --query, or --listen with --status or --label.');
  const signal = interruptSignal();
  const { client, close } = await connect(flags);
  const project = { projectDir: process.cwd(), env };
  function onChange({ key, state, verdict, detail = '', runId = '' }: WatchedTicket): void {
    if (state === 'tested') print(oneLine(`${key}: ${verdict}. ${detail} Run ${runId}`));
    else if (state === 'testing' || detail) print(oneLine(`${key}: ${state}. ${detail}`));
  }
  try {
    const watcher = await startWatcher({
      ...{ ...project, settings, onChange },
      run: (options) => runQa({ ...options, ...project, client }),
      onProblem: (problem) => note(`warning: ${problem}`),
    });
    print(describeWatch(await watcher.status()));
    if (!signal.aborted) await Promise.race([once(signal, 'abort'), ...(flags.once ? [watcher.drained()] : [])]);
    const { tickets } = await watcher.status().finally(() => watcher.close());
    if (flags.once && tickets.some(({ state, hasLeft }) => state !== 'tested' && !hasLeft))
      process.exitCode = signal.aborted ? exitCodes.interrupted : exitCodes.couldNotRun;
  } finally {
    await close();
  }
}
