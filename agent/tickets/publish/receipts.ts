// What a run has posted, in a file for each tracker. It keeps a second `publish` from closing a ticket that someone
// has reopened, and tells the console what happened.

import { join } from 'node:path';
import { z } from 'zod';
import { writeAtomically } from '../../../util/write-atomically.ts';
import { parseJson, readTextIfAny } from '../../base/files.ts';
import { safeFileName } from '../../results/store/files.ts';
import type { StoredRun } from '../../results/store/index.ts';
import type { Publication } from './publication.ts';

const published = z.object({ comment: z.string().optional(), movedTo: z.string().optional(), status: z.string() });

const receipts = z.object({
  version: z.literal(1),
  /** Posted in full. */
  tickets: z.record(z.string(), published),
  /** How the last try ended, for the others. */
  waiting: z
    .record(
      z.string(),
      z.union([
        z.object({ state: z.literal('dry_run'), status: z.string() }),
        z.object({ state: z.literal('not_posted'), error: z.string() }),
      ]),
    )
    .default({}),
});

function pathOf(run: StoredRun, tracker: string): string {
  return join(run.path, `${safeFileName(tracker)}.json`);
}

async function read(run: StoredRun, tracker: string): Promise<z.output<typeof receipts>> {
  const text = (await readTextIfAny(pathOf(run, tracker))) ?? '';
  return parseJson(text, receipts) ?? { version: 1, tickets: {}, waiting: {} };
}

export async function readReceipt(run: StoredRun, tracker: string, key: string): Promise<Publication> {
  const { tickets, waiting } = await read(run, tracker);
  const posted = tickets[key];
  if (posted) return { key, state: 'posted', ...posted };
  return { key, ...(waiting[key] ?? { state: 'not_posted', error: 'The result has not been posted.' }) };
}

export async function keepReceipt(run: StoredRun, tracker: string, publication: Publication): Promise<void> {
  const { version, tickets, waiting } = await read(run, tracker);
  const { key, state } = publication;
  const { [key]: _, ...others } = waiting;
  const kept =
    state === 'posted'
      ? { version, tickets: { ...tickets, [key]: publication }, waiting: others }
      : { version, tickets, waiting: { ...others, [key]: publication } };
  await writeAtomically(pathOf(run, tracker), `${JSON.stringify(receipts.parse(kept), null, 2)}\n`);
}
