// The state that a step leaves a page in: what it dismissed is gone, there are no more errors, and what was usable
// still is.
import { clip, wordsOf } from '../base/text.ts';
import { textsOf } from '../code/selectors.ts';
import { descendants, describeNode, dialogRoles, type PageNode, recordOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import type { UnexpectedChange } from '../results/record.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts, shapeOf } from './effects.ts';
import { isIgnored, linesOf } from './lines.ts';

const maxDigests = 30;

/** Dialogs and error messages, by their digests, as a sentence would name them. */
function obstaclesOn(view: View, facts: Facts): Map<string, string> {
  const dialogs = descendants(view.page)
    .filter(({ role }) => dialogRoles.has(role))
    .map(describeNode);
  const errors = view.errors.flatMap(({ text }) => (isIgnored(text, view) ? [] : `error "${clip(text, 120)}"`));
  return new Map([...dialogs, ...errors].map((one) => [digestOf(shapeOf(one, facts)), one]));
}

/** The lines of the page's error messages, by their digests. */
function complaintsOn(facts: Facts): Map<string, string> {
  const { after } = facts;
  const isInError = (name: string): boolean => after.errors.some(({ text }) => text.includes(name));
  const lines = linesOf(after).filter(({ name }) => wordsOf(name).length > 2 && isInError(name));
  return new Map(lines.map(({ name }) => [digestOf(shapeOf(name, facts)), name]));
}

/** A new error message counts only if all the old ones are still there. Otherwise it may be an old one, reworded. */
function moreComplaints(known: string[], facts: Facts): UnexpectedChange[] {
  const now = complaintsOn(facts);
  const earlier = facts.before.errors.map(({ text }) => text).join();
  const [, added] = [...now].find(([digest, text]) => !known.includes(digest) && !earlier.includes(text)) ?? [];
  if (!added || known.length === 0 || !known.every((digest) => now.has(digest)) || facts.isExpected(added)) return [];
  const quoted = `"${clip(added, 160)}"`;
  return [{ sentence: `The page shows one more error: ${quoted}`, was: 'Not that error', now: quoted }];
}

function buttonsOn({ page }: View, state: 'enabled' | 'disabled'): PageNode[] {
  const isDisabled = state === 'disabled';
  return descendants(page).filter(
    (node) => node.role === 'button' && !recordOf(node) && Boolean(node.states.disabled) === isDisabled,
  );
}

function canClickAgain({ acts, after }: Facts): boolean {
  const last = acts.at(-1);
  const names = [last?.node?.name, ...textsOf(last?.locator ?? '')];
  return buttonsOn(after, 'enabled').some(({ name }) => names.includes(name));
}

/** A busy button often changes its label, so any newly disabled button may be the one. */
function stuckButton(facts: Facts): UnexpectedChange[] {
  const earlier = buttonsOn(facts.before, 'disabled').map(({ name }) => name);
  const stuck = buttonsOn(facts.after, 'disabled').find(({ name }) => !earlier.includes(name));
  if (!stuck || canClickAgain(facts) || isIgnored(stuck.name, facts.after)) return [];
  return [{ sentence: `The step left the ${describeNode(stuck)} disabled.`, was: 'It could be used', now: 'Disabled' }];
}

export const leftovers: EffectKind = {
  record(facts) {
    if (!facts.hasTriggered) return {};
    const later = [facts.settled, facts.after].flatMap((view) => [...obstaclesOn(view, facts).keys()]);
    const cleared = [...obstaclesOn(facts.before, facts).keys()].filter((digest) => !later.includes(digest));
    const staysUsable = facts.hasWritten && canClickAgain(facts);
    return {
      clears: digestsOf(cleared, maxDigests),
      complains: digestsOf([...complaintsOn(facts).keys()], maxDigests),
      staysUsable: staysUsable || undefined,
    };
  },

  compare({ clears, complains, staysUsable }, facts) {
    const [earlier, later] = [obstaclesOn(facts.before, facts), obstaclesOn(facts.after, facts)];
    const stayed = digestsIn(clears).flatMap((digest) => (earlier.has(digest) && later.get(digest)) || []);
    return [
      ...stayed.map((one) => ({ sentence: `The ${one} is still there.`, was: 'It went away', now: 'It stayed' })),
      ...moreComplaints(digestsIn(complains), facts),
      ...(staysUsable ? stuckButton(facts) : []),
    ];
  },
};
