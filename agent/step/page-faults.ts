import type { NetworkRequest } from '../../sdk/protocol.ts';
import { StepFailure } from '../base/failure.ts';
import { wordsOf } from '../base/text.ts';
import { endpointOf, isWrite } from '../driver/activity.ts';

import { literalCheck } from '../tests/words/literal.ts';
import { literalParts } from './literal.ts';
import { readingOf } from './reader.ts';
import { entriesFor } from './recall.ts';
import type { Step } from './step.ts';

/** After a failed request the page is watched, untouched, for as long as it goes on repeating it. */
const longestPauseMs = 6_000;
const longestRetryMs = 8_000;
const unreachable = ['CONNECTION_REFUSED', 'NAME_NOT_RESOLVED', 'ADDRESS_UNREACHABLE', 'TUNNEL_CONNECTION'];

function isOutage({ status, failure = '' }: NetworkRequest): boolean {
  return [502, 503, 504].includes(status) || unreachable.some((code) => failure.includes(code));
}

/** Ends the step if the page threw an error, or if a request that the step caused met a fault of the app's server. */
export async function endOnPageFaults(step: Step): Promise<void> {
  const { driver, limits } = step.context;
  const { site, activity } = driver;
  const isIgnored = (text: string): boolean =>
    limits.ignoreErrors.some((part) => text.toLowerCase().includes(part.toLowerCase()));
  const describe = (request: NetworkRequest): string =>
    `${request.method} ${site.pathOf(request.url)} answered ${request.failure ?? request.status}`;
  const counted = activity.current.network.filter((request) => !isIgnored(`${describe(request)} ${request.url}`));

  // Only a warning, since a test may mean to be refused, and some hosts serve a working app with a 404.
  const page = counted.findLast(({ type, url }) => type === 'document' && url === driver.view.url.split('#')[0]);
  if (page && page.status >= 400 && page.status < 500)
    step.warn(`The page came with an error status: ${describe(page)}.`);

  const faulty = counted.filter((request) => site.owns(request.url) && (request.status >= 500 || isOutage(request)));
  const caused: NetworkRequest[] = [];
  for (const request of faulty.toSorted((a, b) => Number(isWrite(b)) - Number(isWrite(a)))) {
    if (request.status >= 500 && (await expectsError(step, request.status))) continue;
    if (caused.length > 0 || !(await isPolling(step, request))) caused.push(request);
    else step.warn(`In the background, ${describe(request)}.`);
  }
  const outage = caused.find(isOutage);
  if (outage) throw new StepFailure('APP_UNAVAILABLE', `The app is not available: ${describe(outage)}.`);
  if (caused[0]) throw new StepFailure('SERVER_ERROR', `${describe(caused[0])}.`);

  const thrown = activity.current.pageErrors.find((text) => !isIgnored(text));
  if (thrown && !(await expectsError(step)))
    throw new StepFailure('PAGE_ERROR', `The page threw an error: ${thrown.split('\n')[0]}`);
}

/** By the step's reading, or by a literal check that quotes the status. What an action leads to is often said in the next step. */
async function expectsError(step: Step, status?: number): Promise<boolean> {
  const { context, next } = step;
  for (const one of next ? [step, next] : [step]) {
    const literal = literalParts(one);
    const [entry] = entriesFor(one);
    const isUnread = !literal && !entry && context.model.isAvailable;
    const reading = isUnread ? await readingOf(one) : context.history.readings.get(one.text);
    if (one !== step && (literal?.action || entry?.program || reading?.phases[0]?.action)) continue;
    const quoted = (literal?.checks ?? []).flatMap(({ claim }) => literalCheck(claim, one.wordingOptions) ?? []);
    // The status must stand alone, so that "Total $500" does not expect a 500.
    const quotesStatus = quoted.some(
      ({ kind, text }) =>
        kind === 'shown' &&
        text.split(' ').some((word) => word.startsWith(`${status}`) && wordsOf(word).join() === `${status}`),
    );
    if (quotesStatus || (reading ?? entry)?.expectsError) return true;
  }
  return false;
}

async function isPolling(
  { context: { driver }, action, hasBaseline }: Step,
  request: NetworkRequest,
): Promise<boolean> {
  const { activity, view } = driver;
  const endpoint = endpointOf(request);
  if (activity.polled.has(endpoint)) return true;
  if (!['xhr', 'fetch', 'eventsource', 'ping', 'other'].includes(request.type)) return false;
  const sent = (): NetworkRequest[] => activity.current.network.filter((other) => endpointOf(other) === endpoint);
  const isKnownRead = activity.earlier.has(endpoint) && !isWrite(request);
  const [seen, start] = [sent().length, Date.now()];
  let lastRepeat = start;
  // An app also retries what a user asked for, but that stops.
  const isSure = (): boolean => lastRepeat - start > longestRetryMs || (isKnownRead && sent().length > seen);
  while (!isSure() && Date.now() - lastRepeat < longestPauseMs) {
    const count = sent().length;
    await driver.look(500);
    if (sent().length > count) lastRepeat = Date.now();
  }
  // The checks still to come are about the page as the action left it.
  driver.view = view;
  // An endless retry sends the same body again from the same document. With a baseline, the step's own writes are
  // already known.
  const isSameAgain = new Set(sent().map(({ fingerprint }) => fingerprint)).size === 1;
  const mayBeRetry =
    isWrite(request) && isSameAgain && !action?.loadedPage && !hasBaseline && !activity.earlier.has(endpoint);
  if (isSure() && !mayBeRetry) activity.polled.add(endpoint);
  return activity.polled.has(endpoint);
}
