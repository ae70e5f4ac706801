import { join } from 'node:path';
import { z } from 'zod';
import { describeError } from '../../base/errors.ts';
import { parseJson, readTextIfAny, writeAtomically } from '../../base/files.ts';
import { hasPassed, type RunRecord } from '../../results/record.ts';
import type { StoredRun } from '../../results/store/index.ts';
import type { Jira } from './client.ts';
import { connectJira } from './connect.ts';
import { JiraError } from './errors.ts';
import { type Published, published, publishTest, type TicketTest } from './publish-test.ts';
import { requireJiraSettings } from './settings.ts';
import { doubtAbout } from './transition.ts';

/** What became of one ticket's result. */
export type Publication = { key: string } & (
  | ({ state: 'posted' | 'posted_before' | 'dry_run' } & Published)
  | { state: 'not_posted'; error: string }
);

export interface PublishOptions {
  env: NodeJS.ProcessEnv;
  /** Reads from Jira and writes nothing. */
  dryRun?: boolean;
  /** False only comments. */
  transition?: boolean;
  signal?: AbortSignal;
}

/** What has been posted in full. It keeps a second `publish` from closing a ticket that someone has reopened. */
const receipts = z.object({ version: z.literal(1), tickets: z.record(z.string(), published) });
const receiptsFile = 'jira.json';

async function readReceipts(run: StoredRun): Promise<z.output<typeof receipts>['tickets']> {
  return parseJson((await readTextIfAny(join(run.path, receiptsFile))) ?? '', receipts)?.tickets ?? {};
}

/** The keys of the tickets whose results have not been posted in full. */
export async function ticketsWaiting(run: StoredRun): Promise<string[]> {
  const posted = await readReceipts(run);
  return ticketTests(run.record).flatMap(({ ticket }) => (posted[ticket.key] ? [] : [ticket.key]));
}

/** One for each ticket. Of a ticket that was tested more than once, as in two suites, it is the worst. */
export function ticketTests({ tests }: RunRecord): TicketTest[] {
  const finished = tests.filter(
    (test): test is TicketTest => test.ticket?.url !== undefined && !['skipped', 'cancelled'].includes(test.verdict),
  );
  const worst = new Map<string, TicketTest>();
  for (const test of finished) {
    const other = worst.get(test.ticket.key);
    if (!other || gravityOf(test) > gravityOf(other)) worst.set(test.ticket.key, test);
  }
  return [...worst.values()];
}

function gravityOf(test: TicketTest): number {
  if (test.verdict === 'failed') return 3;
  if (!hasPassed(test)) return 2;
  return !test.ticket.mayMove || doubtAbout(test) ? 1 : 0;
}

/** Posts a run's results to their tickets. One ticket's trouble does not stop the others, and nothing is thrown. */
export async function publishRun(run: StoredRun, options: PublishOptions): Promise<Publication[]> {
  const { env, dryRun, transition = true, signal } = options;
  const path = join(run.path, receiptsFile);
  const tickets = await readReceipts(run);
  let connection: Promise<Jira> | undefined;

  async function publish({ ticket, ...test }: TicketTest): Promise<Publication> {
    const { key } = ticket;
    const before = tickets[key];
    if (before) return { key, state: 'posted_before', ...before };
    connection ??= connectJira(requireJiraSettings(env), signal);
    const jira = await connection;
    // In a record, a part of the address that happens to be a secret is masked.
    if (!ticket.url?.split('<secret>').every((part) => jira.linkTo(key).includes(part))) {
      throw new JiraError('SETTINGS', `The run tested ${ticket.url}, but JIRA_URL is ${jira.deployment.site}.`);
    }
    const mayMove = ticket.mayMove && transition;
    const result = await publishTest(jira, { ...test, ticket: { ...ticket, mayMove } }, run, dryRun);
    if (dryRun) return { key, state: 'dry_run', ...result };
    tickets[key] = result;
    await writeAtomically(path, `${JSON.stringify({ version: 1, tickets }, null, 2)}\n`);
    return { key, state: 'posted', ...result };
  }

  const publications: Publication[] = [];
  for (const test of ticketTests(run.record)) {
    try {
      publications.push(await publish(test));
    } catch (cause) {
      const error = signal?.aborted ? 'The run was stopped.' : describeError(cause);
      publications.push({ key: test.ticket.key, state: 'not_posted', error });
    }
  }
  return publications;
}
