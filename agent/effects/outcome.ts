// That a step does something, unless there is nothing to do.
import { withoutDigits } from '../base/text.ts';
import { descendants, looksTheSame, signatureOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import { digestOf, type EffectKind, type Facts, type StepEffects } from './effects.ts';

const maxDigests = 12;

/** Without what only counts on, and without the values of fields. */
function partsOf({ page }: View, { named }: Facts): Set<string> {
  return new Set(descendants(page).map((node) => digestOf(withoutDigits(named(signatureOf({ ...node, value: '' }))))));
}

function difference(one: Set<string>, other: Set<string>): string | undefined {
  return (
    [...one]
      .filter((part) => !other.has(part))
      .slice(0, maxDigests)
      .sort()
      .join(' ') || undefined
  );
}

/** An earlier run may have left the form filled in, or the messages read. An app then has nothing to send or to change. */
export function wasSoAlready({ brings, takes }: StepEffects, facts: Facts): boolean {
  const parts = partsOf(facts.before, facts);
  const hadSome = (digests = ''): boolean => digests.split(' ').some((digest) => parts.has(digest));
  return facts.hasEdited === false || hadSome(brings) || (takes !== undefined && !hadSome(takes));
}

function didNothing({ before, after, requests }: Facts): boolean {
  const isStill = before.url === after.url && looksTheSame(before.page, after.page);
  return isStill && requests.length === 0 && after.appeared.length === 0 && before.tabs.length === after.tabs.length;
}

export const outcome: EffectKind = {
  record(facts) {
    if (!facts.hasTriggered) return {};
    const [before, after] = [partsOf(facts.before, facts), partsOf(facts.after, facts)];
    return { brings: difference(after, before), takes: difference(before, after) };
  },

  // What only goes may have gone by itself.
  compare: (baseline, facts) =>
    baseline.brings && didNothing(facts) && !wasSoAlready(baseline, facts)
      ? [{ sentence: 'The step did nothing at all.', was: 'The page changed', now: 'No change, and no request' }]
      : [],
};
