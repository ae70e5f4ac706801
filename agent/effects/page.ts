// What a step does to the page: that it does something, and what it leaves alone.
import { createHash } from 'node:crypto';
import { clip, withoutDigits } from '../base/text.ts';
import {
  descendants,
  describeNode,
  fieldRoles,
  looksTheSame,
  type PageNode,
  recordOf,
  signatureOf,
  toggleRoles,
} from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import type { UnexpectedChange } from '../results/record.ts';
import type { EffectKind, Facts } from './effects.ts';
import { countRecords, countsOf, isIgnored, lastingLinesOf } from './lines.ts';

const maxLeftAlone = 200;
const textsNamed = 3;

function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, 5);
}

/** Counts, times and ids may change without a text having gone. */
function keyOf(text: string, { named }: Facts): string {
  return withoutDigits(named(text));
}

/** The texts that the page had just once at the last visit. One that repeats cannot be followed. */
function followedTexts(facts: Facts): { line: PageNode; digest: string; isKept: boolean }[] {
  const { lastVisit, after, announced } = facts;
  const lines = (lastVisit ? lastingLinesOf(lastVisit) : []).map((line) => ({ line, key: keyOf(line.name, facts) }));
  const counts = countsOf(lines.map(({ key }) => key));
  const now = new Set(descendants(after.page).flatMap(({ name, value }) => [keyOf(name, facts), keyOf(value, facts)]));
  return lines
    .filter(({ line, key }) => counts.get(key) === 1 && (recordOf(line) || !announced.has(line.name)))
    .map(({ line, key }) => ({ line, digest: digestOf(key), isKept: now.has(key) }));
}

/**
 * A text that gives way to another, or is pushed off a full list, is not lost. So a loss counts only when more went
 * than came in at or above that place, and for a record only when there are fewer of them.
 */
function areLost(gone: PageNode[], lastVisit: View, facts: Facts): boolean {
  const keysOf = (lines: PageNode[]): string[] => lines.map(({ name }) => keyOf(name, facts));
  const earlier = lastingLinesOf(lastVisit);
  const [had, has] = [keysOf(earlier), keysOf(lastingLinesOf(facts.after))];
  const unmatched = countsOf(had);
  const next = had
    .slice(earlier.findLastIndex((line) => gone.includes(line)))
    .find((key) => unmatched.get(key) === 1 && has.includes(key));
  const came = has.slice(0, next === undefined ? undefined : has.lastIndexOf(next)).filter((key) => {
    const left = unmatched.get(key) ?? 0;
    unmatched.set(key, left - 1);
    return left <= 0;
  });
  const roles = gone.flatMap((line) => recordOf(line)?.role ?? []);
  return (
    gone.length > came.length && roles.every((role) => countRecords(facts.after, role) < countRecords(lastVisit, role))
  );
}

function lostTexts(leaves: string[], facts: Facts): UnexpectedChange[] {
  const gone = followedTexts(facts).flatMap(({ line, digest, isKept }) =>
    !isKept && leaves.includes(digest) ? line : [],
  );
  if (!facts.lastVisit || gone.length === 0 || !areLost(gone, facts.lastVisit, facts)) return [];
  const named = gone.slice(0, textsNamed).map(({ name }) => `"${clip(name, 80)}"`);
  const texts = named.join(', ') + (gone.length > textsNamed ? ' and more' : '');
  return [{ sentence: `The step also removed ${texts}.`, was: `${texts} stayed`, now: 'Gone from the page' }];
}

/** The fields that held something before the step, and that the page has once before and after it. */
function followedFields({
  before,
  after,
  named,
}: Facts): { field: string; was: string; now: string; digest: string }[] {
  const valuesOn = (view: View): Map<string, string> => {
    const fields = descendants(view.page).filter(
      ({ role, name }) => name !== '' && (fieldRoles.has(role) || toggleRoles.has(role)) && !isIgnored(name, view),
    );
    const counts = countsOf(fields.map(describeNode));
    const contentOf = ({ value, states, children }: PageNode): string =>
      value || (states.checked ? 'checked' : (children.find((option) => option.states.selected)?.name ?? ''));
    return new Map(
      fields.flatMap((one) => (counts.get(describeNode(one)) === 1 ? [[describeNode(one), contentOf(one)]] : [])),
    );
  };
  const later = valuesOn(after);
  return [...valuesOn(before)].flatMap(([field, was]) => {
    const now = later.get(field);
    return was === '' || now === undefined ? [] : { field, was, now, digest: digestOf(named(`${field}=${was}`)) };
  });
}

function didNothing({ before, after, requests }: Facts): boolean {
  const isStill = before.url === after.url && looksTheSame(before.page, after.page);
  return isStill && requests.length === 0 && after.appeared.length === 0 && before.tabs.length === after.tabs.length;
}

/** What only goes, or only counts on, may have done so by itself. */
function broughtSomething({ before, after }: Facts): boolean {
  const signatures = ({ page }: View): string[] =>
    descendants(page).map((node) => withoutDigits(signatureOf({ ...node, value: '' })));
  const had = new Set(signatures(before));
  return signatures(after).some((signature) => !had.has(signature));
}

export const page: EffectKind = {
  record(facts) {
    if (facts.acts.length === 0) return {};
    const kept = [
      ...followedFields(facts).filter(({ was, now }) => was === now),
      ...followedTexts(facts).filter(({ isKept }) => isKept),
    ];
    const digests = kept.slice(0, maxLeftAlone).map(({ digest }) => digest);
    return {
      changesPage: (facts.hasTriggered && broughtSomething(facts)) || undefined,
      leaves: digests.sort().join(' ') || undefined,
    };
  },

  compare({ changesPage, leaves = '' }, facts) {
    if (changesPage && didNothing(facts))
      return [{ sentence: 'The step did nothing at all.', was: 'The page changed', now: 'No change, and no request' }];
    const digests = leaves.split(' ');
    const changed = followedFields(facts).filter(({ was, now, digest }) => was !== now && digests.includes(digest));
    return [
      ...lostTexts(digests, facts),
      ...changed.map(({ field, was, now }) => ({
        sentence: `The step also ${now ? 'changed' : 'cleared'} the ${field}.`,
        was: `It kept "${clip(was, 80)}"`,
        now: now ? `"${clip(now, 80)}"` : 'Empty',
      })),
    ];
  },
};
