// What a step asks of the app's server: writes that go missing, and requests that are now refused.
import type { NetworkRequest } from '../../sdk/protocol.ts';

import { isWrite, pathPatternOf } from '../driver/activity.ts';
import type { UnexpectedChange } from '../results/record.ts';
import { type EffectKind, type Facts, listOf } from './effects.ts';
import { wasSoAlready } from './outcome.ts';

const maxOtherCalls = 12;

/** Such as `POST /orders/*`. */
export function endpointIn({ method, url }: NetworkRequest, { named }: Facts): string {
  return `${method} ${pathPatternOf(url, (segment) => named(segment) !== segment)}`;
}

/** A request that the page itself gave up, as it does when it is left, has not failed. */
export function refusalOf({ status, failure, hasErrorReply }: NetworkRequest): string | undefined {
  if (status >= 400) return `answered ${status}`;
  if (hasErrorReply) return 'answered with an error';
  return failure && !failure.includes('ERR_ABORTED') ? `failed with ${failure}` : undefined;
}

function callsOf({ requests }: Facts): NetworkRequest[] {
  return requests.filter(
    ({ type, method }) => type === 'xhr' || type === 'fetch' || (type === 'document' && method !== 'GET'),
  );
}

/** Requests from scripts after a navigation has begun belong to the new page or the old one, not to the action. */
export function ownWrites(facts: Facts): NetworkRequest[] {
  const load = facts.requests.find(({ type, sequence }) => type === 'document' && facts.caused.has(sequence));
  return callsOf(facts).filter(
    (request) =>
      isWrite(request) &&
      facts.caused.has(request.sequence) &&
      (request.type === 'document' || !load || request.sequence < load.sequence),
  );
}

/** The last answer counts, since an app may renew its session and try again. */
function refusals(facts: Facts): Map<string, string | undefined> {
  // Today's data may have a record that lacks something, such as a user without a picture.
  const isAbsence = (request: NetworkRequest): boolean =>
    request.method === 'GET' && request.status === 404 && endpointIn(request, facts).includes('*');
  const calls = callsOf(facts).filter((request) => !isAbsence(request));
  return new Map(calls.map((request) => [endpointIn(request, facts), refusalOf(request)]));
}

export const requests: EffectKind = {
  record(facts) {
    const refused = callsOf(facts).flatMap((request) => (refusalOf(request) ? endpointIn(request, facts) : []));
    const answered = (some: NetworkRequest[]): string[] =>
      some.flatMap((one) => (one.status > 0 ? endpointIn(one, facts) : [])).filter((one) => !refused.includes(one));
    const writes = answered(ownWrites(facts));
    const others = answered(callsOf(facts)).filter((endpoint) => !writes.includes(endpoint));
    return { writes: listOf(writes), alsoCalls: listOf(others)?.slice(0, maxOtherCalls) };
  },

  compare(baseline, facts) {
    const { writes = [], alsoCalls = [] } = baseline;
    const answers = refusals(facts);
    const changes = [...writes, ...alsoCalls].flatMap((endpoint): UnexpectedChange[] => {
      const now = answers.get(endpoint);
      return now
        ? [{ sentence: `${endpoint} ${now}, and used to succeed.`, was: 'It succeeded', now: `It ${now}` }]
        : [];
    });
    // A write that has moved to another address is still sent.
    const sent = new Set(
      [...callsOf(facts), ...facts.ignoredRequests].flatMap((request) =>
        isWrite(request) ? endpointIn(request, facts) : [],
      ),
    );
    const isReplaced = [...sent].some(
      (endpoint) => ![...writes, ...alsoCalls].includes(endpoint) && !answers.get(endpoint),
    );
    for (const endpoint of isReplaced || wasSoAlready(baseline, facts) ? [] : writes.filter((one) => !sent.has(one)))
      changes.push({
        sentence: `The step no longer sends ${endpoint}.`,
        was: `${endpoint} was sent`,
        now: 'It is not sent',
      });
    return changes;
  },
};
