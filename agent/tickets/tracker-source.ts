import { SetupError } from '../base/errors.ts';
import type { SourceContext, Test, TestSource } from '../tests/test.ts';
import { testOfTicket } from './ticket-test.ts';
import { isTrackerError } from './tracker/errors.ts';
import type { Tracker } from './tracker/tracker.ts';
import { connect, recognize, requireOnSite } from './trackers.ts';

const connections = new WeakMap<SourceContext, Map<string, Promise<Tracker>>>();

/** A ticket, by its key or by the address of its page. */
export const trackerSource: TestSource = {
  async load(argument, context) {
    const { kind, key } = recognize(argument, context.env) ?? {};
    if (!kind || !key) return undefined;
    requireOnSite(argument, kind, await trackerOf(kind.id, context));
    return [await loadTicket(kind.id, key, context)];
  },
};

/** The tests of every Jira ticket that a query finds. */
export async function loadQuery(jql: string, context: SourceContext): Promise<Test[]> {
  if (jql.trim() === '') throw new SetupError('The query is empty.', `Give one such as 'status = "In QA"'.`);
  const tests: Test[] = [];
  for (const key of await (await trackerOf('jira', context)).search(jql)) {
    try {
      tests.push(await loadTicket('jira', key, context));
    } catch (error) {
      // The search index lags, and may list a ticket that is gone.
      if (!isTrackerError(error, 'NOT_FOUND')) throw error;
      context.warn(error.message);
    }
  }
  return tests;
}

function trackerOf(id: string, context: SourceContext): Promise<Tracker> {
  const known = connections.get(context) ?? new Map<string, Promise<Tracker>>();
  const tracker = known.get(id) ?? connect(id, context.env, context.signal);
  connections.set(context, known.set(id, tracker));
  return tracker;
}

async function loadTicket(id: string, key: string, context: SourceContext): Promise<Test> {
  const tracker = await trackerOf(id, context);
  const { ticket, warnings } = await tracker.read(key);
  for (const warning of warnings) context.warn(warning);
  return testOfTicket(ticket, { source: { kind: id, location: ticket.key }, url: tracker.linkTo(ticket.key) }, context);
}
