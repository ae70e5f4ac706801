import type { NetworkRequest } from '../../sdk/index.ts';
import { StepEnd } from '../base/errors.ts';
import { endpointOf, isWrite } from '../driver/activity.ts';
import { stepText } from '../tests/test.ts';
import { isNegated } from '../tests/words/language.ts';
import type { Step } from './step.ts';

/** How long the page is watched, untouched, to learn whether it repeats a failed request by itself. */
const pollingWatchMs = 6_000;

function isOutage({ status, failure = '' }: NetworkRequest): boolean {
  return (
    [502, 503, 504].includes(status) ||
    /CONNECTION_REFUSED|NAME_NOT_RESOLVED|ADDRESS_UNREACHABLE|TUNNEL_CONNECTION/.test(failure)
  );
}

/** Ends the step if the page threw an error, or if a request that the step caused met a fault of the app's server. */
export async function endOnPageFaults(step: Step): Promise<void> {
  const { browser, site, ignoredErrors } = step.stage;
  const isIgnored = (text: string): boolean =>
    ignoredErrors.some((part) => text.toLowerCase().includes(part.toLowerCase()));
  const describe = (request: NetworkRequest): string =>
    `${request.method} ${site.pathOf(request.url)} answered ${request.failure ?? request.status}`;

  // Only a warning, since a test may mean to be refused, and some hosts serve a working app with a 404.
  const page = browser.activity.current.network.findLast(
    ({ type, url }) => type === 'document' && url === browser.view.url.split('#')[0],
  );
  if (page && page.status >= 400 && page.status < 500 && !isIgnored(`${describe(page)} ${page.url}`))
    step.record.warnings.push(`The page came with an error status: ${describe(page)}.`);

  const faulty = browser.activity.current.network.filter(
    (request) =>
      site.owns(request.url) &&
      (request.status >= 500 || isOutage(request)) &&
      !isIgnored(`${describe(request)} ${request.url}`),
  );
  const caused: NetworkRequest[] = [];
  for (const request of faulty.toSorted((a, b) => Number(isWrite(b)) - Number(isWrite(a)))) {
    if (
      expects(
        step,
        new RegExp(
          `(\\b(http|status|error|code) ${request.status}\\b|\\b${request.status} (error|status|page|response|internal))|\\b5xx\\b|\\bserver error`,
          'i',
        ),
      )
    )
      continue;
    if (caused.length > 0 || !(await isPolling(step, request))) caused.push(request);
    else if (!step.record.warnings.includes(`In the background, ${describe(request)}.`))
      step.record.warnings.push(`In the background, ${describe(request)}.`);
  }
  const outage = caused.find(isOutage);
  if (outage) {
    const advice = outage.failure && outage.type === 'document' ? ' Start the app, or correct its address.' : '';
    throw new StepEnd('broken', `The app is not available: ${describe(outage)}.${advice}`);
  }
  if (caused[0]) throw new StepEnd('failed', `${describe(caused[0])}.`);
  const thrown = browser.activity.current.pageErrors.find((text) => !isIgnored(text));
  if (thrown && !expects(step, /\b(uncaught|javascript|script) (error|exception)/i)) {
    throw new StepEnd('failed', `The page threw an error: ${thrown.split('\n')[0]}`);
  }
}

/** What is expected of an action is often said in the next step. */
function expects(step: Step, mention: RegExp): boolean {
  const next = step.isObjective ? undefined : step.stage.test.steps[step.number];
  const texts = [
    step.text,
    next && (!next.action || /^(verify|check|expect)\b/i.test(next.action)) ? stepText(next) : '',
  ];
  return texts.some(
    (text) => mention.test(text) && !isNegated(text) && !/\b(instead of|rather than|used to)\b/i.test(text),
  );
}

async function isPolling({ stage: { browser } }: Step, request: NetworkRequest): Promise<boolean> {
  const { activity } = browser;
  const endpoint = endpointOf(request);
  if (activity.polled.has(endpoint)) return true;
  if (!/^(xhr|fetch|eventsource|ping|other)$/.test(request.type)) return false;
  const wasSeenEarlier = activity.earlier.has(endpoint);
  const countOf = (): number => activity.current.network.filter((other) => endpointOf(other) === endpoint).length;
  const seen = countOf();
  // Apps also retry what a user asked for. That stops, and it is never a write that nothing sent before.
  if (isWrite(request) && !wasSeenEarlier) return false;
  const needed = wasSeenEarlier && !isWrite(request) ? 2 : 4;
  const view = browser.view;
  for (const end = Date.now() + pollingWatchMs; Date.now() < end && countOf() - seen < needed; )
    await browser.look(500);
  // The checks still to come are about the page as the action left it.
  browser.view = view;
  const repeats = countOf() - seen;
  if (repeats >= needed || (repeats > 0 && wasSeenEarlier && !isWrite(request))) activity.polled.add(endpoint);
  return activity.polled.has(endpoint);
}
