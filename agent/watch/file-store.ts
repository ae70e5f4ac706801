import { rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { writeAtomically } from '../../util/write-atomically.ts';
import { SetupError } from '../base/errors.ts';
import { parseJson, readTextIfAny } from '../base/files.ts';
import { hasEnded } from '../results/store/journal.ts';
import { keepOutOfGit } from '../results/store/run-folder.ts';
import type { Look, WatchedTicket, WatchStore } from './types.ts';

const stored = z.object({
  version: z.literal(1),
  tickets: z.array(z.custom<WatchedTicket>((one) => typeof Object(one).key === 'string')),
  waiting: z.array(z.object({ key: z.string(), isListed: z.boolean().optional() })),
  spent: z.object({ day: z.string(), calls: z.number() }),
});

const owner = z.object({ host: z.string(), pid: z.int().positive() });

/** For one watcher on one machine. `name` tells trackers apart. */
export async function openFileStore(projectDir: string, name: string): Promise<WatchStore> {
  const path = join(projectDir, '.baas', 'watch', `${name}.json`);
  await keepOutOfGit(projectDir);
  const text = await readTextIfAny(path);
  const blank: z.output<typeof stored> = { version: 1, tickets: [], waiting: [], spent: { day: '', calls: 0 } };
  const state = text === undefined ? blank : parseJson(text, stored);
  if (!state)
    throw new SetupError(
      `${path} is damaged, or from a later version of baas.`,
      'Without it, each ticket is tested again.',
    );
  await claim(`${path}.lock`);

  let saving = Promise.resolve();
  const write = (): Promise<void> => writeAtomically(path, JSON.stringify(state));
  const save = (): Promise<void> => (saving = saving.then(write, write));
  let handle: ((look: Look) => Promise<void>) | undefined;
  let active: Look | undefined;
  let working = Promise.resolve();

  /** The look that is under way stays first in the file, so that a killed process loses nothing. */
  const drain = async (): Promise<void> => {
    for (active = state.waiting[0]; active && handle; active = state.waiting[0]) {
      await handle(active);
      state.waiting.shift();
      await save();
    }
  };
  const wake = (): void => {
    working = working.then(drain).catch(() => undefined);
  };

  return {
    kind: 'file',
    tickets: async () => state.tickets,
    keep(ticket) {
      state.tickets = [ticket, ...state.tickets.filter(({ key }) => key !== ticket.key)];
      return save();
    },
    callsOn: async (day) => (state.spent.day === day ? state.spent.calls : 0),
    spend(day, calls) {
      state.spent = { day, calls: calls + (state.spent.day === day ? state.spent.calls : 0) };
      return save();
    },
    async add(look) {
      const same = state.waiting.find((one) => one.key === look.key && one !== active);
      if (same) same.isListed = look.isListed ?? same.isListed;
      else state.waiting.push(look);
      await save();
      wake();
    },
    work(given) {
      handle = given;
      wake();
    },
    drained: () => working,
    async close() {
      handle = undefined;
      await working;
      await rm(`${path}.lock`, { force: true });
    },
  };
}

/** Two watchers would test each ticket twice. */
async function claim(path: string): Promise<void> {
  const other = parseJson((await readTextIfAny(path)) ?? '', owner);
  if (other?.host === hostname() && other.pid !== process.pid && !hasEnded(other.pid))
    throw new SetupError(`Process ${other.pid} is watching already.`, `Stop it. If it is no watcher, delete ${path}.`);
  await writeAtomically(path, JSON.stringify({ host: hostname(), pid: process.pid }));
}
