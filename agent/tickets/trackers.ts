import { SetupError } from '../base/errors.ts';
import { isWebAddress } from '../project/config.ts';
import { gitea } from './gitea/index.ts';
import { github } from './github/index.ts';
import { jira } from './jira/index.ts';
import { invalid } from './tracker/settings.ts';
import type { Tracker, TrackerKind } from './tracker/tracker.ts';

export const trackers: TrackerKind[] = [jira, github, gitea];

/** The variables that hold their credentials, which no test is given. */
export const trackerKeys = trackers.flatMap(({ settings }) =>
  settings.flatMap(({ name, isKey }) => (isKey ? name : [])),
);

const either = (kinds: TrackerKind[]): string => kinds.map(({ name }) => name).join(' or ');

function notSetUp(kinds: TrackerKind[]): Error {
  const hint = `${kinds.map(({ setupHint }) => setupHint).join(' ')} See docs/guides/tickets.md.`;
  return invalid(`${either(kinds)} is not set up.`, hint);
}

/** The tracker of this name, or else the only one that is set up. */
export function chooseTracker(env: NodeJS.ProcessEnv, name?: string): TrackerKind {
  const named = trackers.filter(({ id }) => name === undefined || id === name.toLowerCase());
  const ids = (kinds: TrackerKind[]): string => kinds.map(({ id }) => id).join(', ');
  if (named.length === 0) throw new SetupError(`There is no tracker "${name}".`, `There are: ${ids(trackers)}.`);
  const [only, ...others] = named.filter((kind) => kind.site(env));
  if (!only) throw notSetUp(named);
  if (others.length > 0)
    throw new SetupError('Several trackers are set up.', `Name one of: ${ids([only, ...others])}.`);
  return only;
}

export function connect(id: string, env: NodeJS.ProcessEnv, signal?: AbortSignal): Promise<Tracker> {
  return chooseTracker(env, id).connect(env, signal);
}

/** The key of a ticket, whether or not its tracker is set up. */
export function keyByForm(argument: string): string | undefined {
  return trackers.map((kind) => kind.recognize(argument)).find(Boolean);
}

/** The ticket that a key or an address names. `undefined` when it has the form of none. */
export function recognize(argument: string, env: NodeJS.ProcessEnv): { kind: TrackerKind; key: string } | undefined {
  const byForm = trackers.filter((kind) => kind.recognize(argument));
  const setUp = byForm.filter((kind) => kind.site(env));
  const isAddress = isWebAddress(argument);
  // With no tracker for it, "step-2" is more likely a file's name that was mistyped.
  if (setUp.length === 0 && !byForm.some((kind) => isAddress || kind.recognize(argument) === argument))
    return undefined;
  if (setUp.length === 0) throw notSetUp(byForm);
  const isAtSite = (kind: TrackerKind): boolean => URL.parse(kind.site(env) ?? '')?.host === new URL(argument).host;
  const atSite = isAddress ? setUp.filter(isAtSite) : setUp;
  const [kind, other] = atSite.length > 0 ? atSite : setUp;
  if (other && !isAddress)
    throw new SetupError(`${argument} could be on ${either(setUp)}.`, "Give the address of the ticket's page.");
  const key = kind?.recognize(argument);
  return kind && key ? { kind, key } : undefined;
}

/** Its credentials are for its own site, where the same key would be another ticket. */
export function requireOnSite(argument: string, kind: TrackerKind, { site }: Tracker): void {
  if (!isWebAddress(argument) || new URL(argument).host === new URL(site).host) return;
  throw new SetupError(
    `${argument} is not on ${site}, the site that is set up for ${kind.name}.`,
    'The credentials are for that site alone. To name the app to test, use --url.',
  );
}
