import { z } from 'zod';
import { isWebAddress } from '../../project/config.ts';
import { ticketKey } from '../../tests/test.ts';
import type { TrackerKind } from '../tracker/tracker.ts';
import { jiraSettings, readJiraSettings, setupHint } from './settings.ts';

const event = z.object({ issue: z.object({ key: z.string().regex(ticketKey) }) });

export const jira: TrackerKind = {
  id: 'jira',
  name: 'Jira',
  settings: jiraSettings,
  setupHint,
  site: (env) => readJiraSettings(env)?.url,
  recognize(argument) {
    const url = isWebAddress(argument) ? URL.parse(argument) : null;
    return (url ? [url.searchParams.get('selectedIssue'), ...url.pathname.split('/').reverse()] : [argument])
      .map((part) => part?.trim().toUpperCase() ?? '')
      .find((part) => ticketKey.test(part));
  },
  connect: async (env, signal) => (await import('./tracker.ts')).jiraTracker(env, signal),
  webhook: { signatureHeader: 'x-hub-signature', keyIn: (payload) => event.safeParse(payload).data?.issue.key },
};
