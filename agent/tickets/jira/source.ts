import { SetupError } from '../../base/errors.ts';
import { isWebAddress } from '../../project/config.ts';
import { type SourceContext, type Test, type TestSource, ticketKey } from '../../tests/test.ts';
import { testOfTicket } from '../ticket-test.ts';
import type { Jira } from './client.ts';
import { connectJira } from './connect.ts';
import { isJiraError } from './errors.ts';
import { hasField, readTicket } from './read-ticket.ts';
import { readJiraSettings, requireJiraSettings } from './settings.ts';

const connections = new WeakMap<SourceContext, Promise<Jira>>();

/** A ticket, by its key or by the address of its page. */
export const jiraSource: TestSource = {
  async load(argument, context) {
    const url = isWebAddress(argument) ? URL.parse(argument) : null;
    const key = (url ? [url.searchParams.get('selectedIssue'), ...url.pathname.split('/').reverse()] : [argument])
      .map((part) => part?.trim().toUpperCase() ?? '')
      .find((part) => ticketKey.test(part));
    if (!key) return undefined;
    // Without Jira, "step-2" is more likely a file's name that was mistyped.
    if (!url && key !== argument && !readJiraSettings(context.env)) return undefined;
    const jira = await jiraOf(context);
    if (url && url.host !== new URL(jira.deployment.site).host) {
      throw new SetupError(
        `${argument} is not on ${jira.deployment.site}, the site of JIRA_URL.`,
        'The credentials are for that site alone. To name the app to test, use --url.',
      );
    }
    return [await loadTicket(jira, key, context)];
  },
};

/** The tests of every ticket that a query finds. */
export async function loadQuery(jql: string, context: SourceContext): Promise<Test[]> {
  if (jql.trim() === '') throw new SetupError('The query is empty.', `Give one such as 'status = "In QA"'.`);
  const jira = await jiraOf(context);
  const tests: Test[] = [];
  for (const key of await jira.search(jql)) {
    try {
      tests.push(await loadTicket(jira, key, context));
    } catch (error) {
      // The search index lags, and may list a ticket that is gone.
      if (!isJiraError(error, 'NOT_FOUND')) throw error;
      context.warn(error.message);
    }
  }
  return tests;
}

function jiraOf(context: SourceContext): Promise<Jira> {
  const jira = connections.get(context) ?? connectJira(requireJiraSettings(context.env), context.signal);
  connections.set(context, jira);
  return jira;
}

async function loadTicket(jira: Jira, key: string, context: SourceContext): Promise<Test> {
  const { ticket, issue } = await readTicket(jira, key);
  const { criteriaField } = jira.deployment.settings;
  if (criteriaField && !hasField(issue, criteriaField))
    context.warn(`${ticket.key} has no field "${criteriaField}" (JIRA_CRITERIA_FIELD).`);
  const origin = { source: { kind: 'jira', location: ticket.key }, url: jira.linkTo(ticket.key) };
  return testOfTicket(ticket, origin, context);
}
