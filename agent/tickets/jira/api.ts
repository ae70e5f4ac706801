import { z } from 'zod';
import { parseJson } from '../../base/files.ts';
import { TrackerError } from '../tracker/errors.ts';
import type { Api } from '../tracker/faults.ts';

const errorBody = z.object({
  errorMessages: z.array(z.string()).catch([]),
  errors: z.record(z.string(), z.string()).catch({}),
  message: z.string().catch(''),
});

export const jiraApi: Api = {
  name: 'Jira',
  // Jira would translate statuses and fields into the account's language, and refuse uploads.
  headers: { 'accept-language': 'en', 'x-force-accept-language': 'true', 'x-atlassian-token': 'no-check' },
  hints: {
    credentials:
      'Check JIRA_TOKEN, which may have expired. Cloud also needs JIRA_EMAIL; Data Center takes the token alone.',
    slow: 'Try again later, or raise JIRA_TIMEOUT.',
    notApi: 'Check JIRA_URL, with its context path, and that no sign-in page stands in front of the API.',
    redirect: 'Credentials are not sent there. If Jira has moved, change JIRA_URL.',
    network: 'Check JIRA_URL and the network.',
  },
  explain(body) {
    const data = parseJson(body, errorBody);
    return data && [...data.errorMessages, ...Object.entries(data.errors).map((pair) => pair.join(': ')), data.message];
  },
  interpret({ status, headers }, said, purpose) {
    // With bad credentials Jira may carry on anonymously, and say so only in this header.
    const login = headers.get('x-seraph-loginreason') ?? '';
    if (login.includes('AUTHENTICATION_DENIED')) {
      const hint = 'Log in to Jira in a browser and answer its CAPTCHA.';
      return new TrackerError('LOCKED', 'Jira has locked the account after failed logins.', hint);
    }
    if (status === 401 && said.toLowerCase().includes('scope')) {
      const hint = 'Make a token with read:jira-work, write:jira-work and read:jira-user.';
      return new TrackerError('SCOPE_MISSING', `The token's scopes do not allow it to ${purpose}.`, hint);
    }
    if (login.includes('AUTHENTICATED_FAILED')) return 401;
    return status === 400 && (said.includes('CONTENT_LIMIT_EXCEEDED') || said.includes('too long')) ? 413 : status;
  },
};
