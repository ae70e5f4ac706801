// The state that a step leaves a page in: what it cleared away is gone, and what could be used still can.
import { clip, withoutDigits } from '../base/text.ts';
import { textsOf } from '../code/selectors.ts';
import { descendants, describeNode, dialogRoles, type PageNode, recordOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import type { UnexpectedChange } from '../results/record.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts } from './effects.ts';
import { isIgnored } from './lines.ts';

const maxDigests = 30;

/** Dialogs and error messages, by their digests, as a sentence would name them. */
function obstaclesOn(view: View, { named }: Facts): Map<string, string> {
  const dialogs = descendants(view.page)
    .filter(({ role }) => dialogRoles.has(role))
    .map(describeNode);
  const errors = view.errors.flatMap(({ text }) => (isIgnored(text, view) ? [] : `error "${clip(text, 120)}"`));
  return new Map([...dialogs, ...errors].map((one) => [digestOf(withoutDigits(named(one))), one]));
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

/** A busy button often has other words, so any that is newly disabled may be it. */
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
    return { clears: digestsOf(cleared, maxDigests), staysUsable: staysUsable || undefined };
  },

  compare({ clears, staysUsable }, facts) {
    const [earlier, later] = [obstaclesOn(facts.before, facts), obstaclesOn(facts.after, facts)];
    const stayed = digestsIn(clears).flatMap((digest) => (earlier.has(digest) && later.get(digest)) || []);
    return [
      ...stayed.map((one) => ({ sentence: `The ${one} is still there.`, was: 'It went away', now: 'It stayed' })),
      ...(staysUsable ? stuckButton(facts) : []),
    ];
  },
};
