// A forge is a home of repositories with GitHub's manners. Its tickets are called `owner/repo#12`.

import { z } from 'zod';
import { isWebAddress } from '../../project/config.ts';
import type { TrackerKind } from '../tracker/tracker.ts';

const name = String.raw`(?!\.\.?[/#])[\w.-]+`;
const shortForm = new RegExp(String.raw`^(${name}/${name})#([1-9]\d*)$`);
const pagePath = new RegExp(String.raw`/(${name}/${name})/(?:issues|pulls?)/([1-9]\d*)(?:/|$)`);

export function forgeKey(argument: string): string | undefined {
  const match = isWebAddress(argument) ? pagePath.exec(new URL(argument).pathname) : shortForm.exec(argument.trim());
  return match ? `${match[1]}#${match[2]}` : undefined;
}

export function partsOf(key: string): { repository: string; number: string } {
  const [repository = '', number = ''] = key.split('#');
  return { repository, number };
}

const numbered = z.object({ number: z.int() }).nullish();
const event = z.object({ repository: z.object({ full_name: z.string() }), issue: numbered, pull_request: numbered });

export const forgeWebhook: TrackerKind['webhook'] = {
  signatureHeader: 'x-hub-signature-256',
  keyIn(payload) {
    const { repository, issue, pull_request } = event.safeParse(payload).data ?? {};
    return forgeKey(`${repository?.full_name}#${(issue ?? pull_request)?.number}`);
  },
};
