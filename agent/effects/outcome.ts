// A step that changed the page at its first pass must still do so, unless there is nothing to do.
import { wordsOf } from '../base/text.ts';
import { descendants, looksTheSame, recordOf, signatureOf } from '../driver/snapshot.ts';
import { passingTexts, type View } from '../driver/view.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts, type StepEffects, shapeOf } from './effects.ts';
import { linesOf } from './lines.ts';

const maxDigests = 12;
const maxLinesOfAMessage = 3;

/** Digests of the page's elements, ignoring numbers and the values of fields. */
function partsOf({ page }: View, facts: Facts): Set<string> {
  return new Set(descendants(page).map((node) => digestOf(shapeOf(signatureOf({ ...node, value: '' }), facts))));
}

function difference(one: Set<string>, other: Set<string>): string | undefined {
  return digestsOf(
    [...one].filter((part) => !other.has(part)),
    maxDigests,
  );
}

/** An earlier run may have left the form filled in, or the messages read. An app then has nothing to send or to change. */
export function wasSoAlready({ brings, takes }: StepEffects, facts: Facts): boolean {
  const parts = partsOf(facts.before, facts);
  const hadSome = (digests?: string): boolean => digestsIn(digests).some((digest) => parts.has(digest));
  return facts.hasEdited === false || hadSome(brings) || (takes !== undefined && !hadSome(takes));
}

function leftPageAsItWas({ before, after }: Facts): boolean {
  const isStill = before.url === after.url && looksTheSame(before.page, after.page);
  return isStill && after.appeared.length === 0 && before.tabs.length === after.tabs.length;
}

/** The texts outside records that a page has gained since the step's write. */
function gainedBy(view: View, facts: Facts): string[] {
  const { lastVisit, hasWritten } = facts;
  if (!lastVisit || !hasWritten) return [];

  const had = new Set(linesOf(lastVisit).map(({ name }) => shapeOf(name, facts)));
  const has = linesOf(view).flatMap((line) => (recordOf(line) ? [] : shapeOf(line.name, facts)));
  return has.filter((shape) => !had.has(shape) && wordsOf(shape).length > 0).map(digestOf);
}

/** A reworded message counts, and so does one that was already showing. */
function hasFallenSilent(says: string[], facts: Facts): boolean {
  const { after, lastVisit, hasWritten } = facts;
  const texts = descendants(after.page).map(({ name }) => name);
  const shown = [...texts, ...after.appeared].map((text) => digestOf(shapeOf(text, facts)));
  const isKnown = (digest: string): boolean => says.includes(digest);
  const hasNoOther = gainedBy(after, facts).every(isKnown) && passingTexts(after, lastVisit).length === 0;
  return lastVisit !== undefined && hasWritten && hasNoOther && says.some((digest) => !shown.includes(digest));
}

export const outcome: EffectKind = {
  record(facts) {
    if (!facts.hasTriggered) return {};
    const [before, after] = [partsOf(facts.before, facts), partsOf(facts.after, facts)];
    const says = gainedBy(facts.settled, facts);
    // A page that has gained more than that was rebuilt, and its content may depend on the data.
    const isMessage = says.length <= maxLinesOfAMessage;
    return {
      brings: difference(after, before),
      takes: difference(before, after),
      says: isMessage ? digestsOf(says, maxDigests) : undefined,
    };
  },

  // A step that only removed things is not compared, since they may have gone by themselves.
  compare(baseline, facts) {
    if (!baseline.brings || wasSoAlready(baseline, facts)) return [];
    if (leftPageAsItWas(facts) && facts.requests.length === 0)
      return [{ sentence: 'The step did nothing at all.', was: 'The page changed', now: 'No change, and no request' }];
    if (leftPageAsItWas(facts) && facts.hasWritten)
      return [{ sentence: 'The page did not change after the write.', was: 'The page changed', now: 'No change' }];
    return hasFallenSilent(digestsIn(baseline.says), facts)
      ? [{ sentence: 'The page no longer confirms the step.', was: 'A message came', now: 'No message' }]
      : [];
  },
};
