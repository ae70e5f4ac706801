import { describeError } from '../../base/errors.ts';
import { hasPassed, type RunRecord } from '../../results/record.ts';
import type { StoredRun } from '../../results/store/index.ts';
import { TrackerError } from '../tracker/errors.ts';
import type { Tracker } from '../tracker/tracker.ts';
import { connect } from '../trackers.ts';
import { doubtAbout } from './doubts.ts';
import type { Publication } from './publication.ts';
import { publishTest, type TicketTest } from './publish-test.ts';
import { keepReceipt, readReceipt } from './receipts.ts';

export interface PublishOptions {
  env: NodeJS.ProcessEnv;
  /** Reads from the tracker and writes nothing. */
  dryRun?: boolean;
  /** False only comments. */
  transition?: boolean;
  signal?: AbortSignal;
}

/** How long a run that was stopped may take to correct its comment. */
const correctionMs = 15_000;

/** What has become of each of a run's tickets so far. */
export function publicationsOf(run: StoredRun): Promise<Publication[]> {
  return Promise.all(ticketTests(run.record).map(({ source, ticket }) => readReceipt(run, source.kind, ticket.key)));
}

/** The keys of the tickets whose results have not been posted in full. */
export async function ticketsWaiting(run: StoredRun): Promise<string[]> {
  return (await publicationsOf(run)).flatMap(({ key, state }) => (state === 'posted' ? [] : key));
}

/** One for each ticket. Of a ticket that was tested more than once, as in two suites, it is the worst. */
export function ticketTests({ tests }: RunRecord): TicketTest[] {
  const finished = tests.filter(
    (test): test is TicketTest => test.ticket?.url !== undefined && !['skipped', 'cancelled'].includes(test.verdict),
  );
  const worst = new Map<string, TicketTest>();
  for (const test of finished) {
    const identity = `${test.source.kind} ${test.ticket.key}`;
    const other = worst.get(identity);
    if (!other || gravityOf(test) > gravityOf(other)) worst.set(identity, test);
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
  const connections = new Map<string, Promise<Tracker>>();

  async function publish({ ticket, ...test }: TicketTest): Promise<Publication> {
    const [{ key }, { kind }] = [ticket, test.source];
    const before = await readReceipt(run, kind, key);
    if (before.state === 'posted') return { ...before, state: 'posted_before' };
    const connection = connections.get(kind) ?? connect(kind, env, signal);
    connections.set(kind, connection);
    const tracker = await connection;
    // In a record, a part of the address that happens to be a secret is masked.
    if (!ticket.url?.split('<secret>').every((part) => tracker.linkTo(key).includes(part)))
      throw new TrackerError('SETTINGS', `The run tested ${ticket.url}, but the settings are for ${tracker.site}.`);
    const result = await publishTest(
      await tracker.read(key),
      { ...test, ticket: { ...ticket, mayMove: ticket.mayMove && transition } },
      { run, dryRun, readAgain: async () => (await connect(kind, env, AbortSignal.timeout(correctionMs))).read(key) },
    );
    const publication: Publication = { key, state: dryRun ? 'dry_run' : 'posted', ...result };
    await keepReceipt(run, kind, publication);
    return publication;
  }

  const publications: Publication[] = [];
  for (const test of ticketTests(run.record)) {
    try {
      publications.push(await publish(test));
    } catch (cause) {
      const error = signal?.aborted ? 'The run was stopped.' : describeError(cause);
      const failure: Publication = { key: test.ticket.key, state: 'not_posted', error };
      // With no receipt it counts as not posted all the same.
      await keepReceipt(run, test.source.kind, failure).catch(() => undefined);
      publications.push(failure);
    }
  }
  return publications;
}
