// What is wrong with the look of a page. Each counts at the step that brings it.
import { clip } from '../base/text.ts';
import { descendants, describeNode, recordOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import type { Facts, Trouble } from './effects.ts';
import { isIgnored, linesOf } from './lines.ts';

/** Such as "Loading…". A text that was cut short is longer, or stands in a record. */
const waitingWords = /^\p{L}+(?: \p{L}+)?(?:…|\.\.\.)$/u;

function flawsOn(view: View, { site, before, ignoredRequests }: Facts): Trouble[] {
  const nodes = descendants(view.page).filter(({ name }) => name === '' || !isIgnored(name, view));
  const unreadable = view.flaws.unreadable.find((text) => !isIgnored(text, view));
  // A single text may only be too long for its place.
  const [overprinted, another] = view.flaws.overprinted.filter((text) => !isIgnored(text, view));
  const picture = view.flaws.brokenPictures.find(
    (url) => site.owns(url) && !ignoredRequests.some((request) => request.url === url),
  );
  const hidden = descendants(before.page).filter(({ states }) => states.type === 'password');
  const revealed = nodes.find(
    ({ role, name, value, states }) =>
      role === 'textbox' && !states.type && (value || states.filled) && hidden.some((one) => one.name === name),
  );
  const waiting =
    linesOf(view).find((line) => line.role !== 'link' && !recordOf(line) && waitingWords.test(line.name)) ??
    nodes.find(({ states }) => states.busy);
  const flaw = (kind: string, sentence: string, now: string): Trouble => ({ kind, sentence, was: `No ${kind}`, now });
  return [
    unreadable &&
      flaw('unreadable text', `"${clip(unreadable, 80)}" has the colour of its background.`, 'It cannot be read'),
    another &&
      flaw(
        'overlapping text',
        `Texts are printed over each other, as at "${clip(overprinted ?? '', 80)}".`,
        'They overlap',
      ),
    picture && flaw('broken picture', `A picture is broken: ${clip(site.pathOf(picture), 120)}.`, 'It did not load'),
    revealed && {
      ...flaw('revealed password', `The ${describeNode(revealed)} shows its password.`, 'It can be read'),
      mayBeMeant: true,
    },
    waiting && {
      ...flaw('endless wait', `The page is still waiting: ${describeNode(waiting)}.`, describeNode(waiting)),
      mayBeMeant: true,
    },
  ].flatMap((one) => one || []);
}

export function flawsIn(facts: Facts): Trouble[] {
  const had = facts.isFirst ? [] : flawsOn(facts.before, facts).map(({ kind }) => kind);
  return flawsOn(facts.after, facts).filter(({ kind }) => !had.includes(kind));
}
