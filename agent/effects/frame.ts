// The links and buttons of the menu that used to be on the next page too are still there.
import { clip, withoutDigits } from '../base/text.ts';
import { descendants, describeNode, liesIn, type PageNode } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts, shapeOf } from './effects.ts';
import { countsOf, fleetingRoles, isIgnored } from './lines.ts';

const maxControls = 60;
const controlsNamed = 3;
const menuRoles = ['banner', 'navigation'];

interface Control {
  node: PageNode;
  digest: string;
}

/**
 * Those in the page's header or navigation, or above its first heading. The others may be records, which two pages share
 * by chance. One with a count may go when there is nothing to count.
 */
function menuOf(view: View, facts: Facts): Control[] {
  const nodes = descendants(view.page);
  const firstHeading = nodes.findIndex(({ role }) => role === 'heading');
  return nodes
    .filter(
      (node, index) => ['link', 'button'].includes(node.role) && (index < firstHeading || liesIn(node, menuRoles)),
    )
    .filter(({ name }) => name !== '' && withoutDigits(name) === name && !isIgnored(name, view))
    .filter((node) => !liesIn(node, fleetingRoles))
    .map((node) => ({ node, digest: digestOf(shapeOf(node.name, facts)) }));
}

/** With only another query it may be the same list, whose filters come and go with the data. */
function changesPage({ before, after, acts, site }: Facts): boolean {
  const pathOf = ({ url }: View): string | undefined => url.split('?')[0];
  return acts.length > 0 && site.owns(before.url) && site.owns(after.url) && pathOf(before) !== pathOf(after);
}

/** The first run of controls that the new page lacks. One that is replaced, as a rotating offer is, is not lost. */
function lostControls(kept: string[], facts: Facts): Control[] {
  const had = menuOf(facts.before, facts);
  const has = menuOf(facts.after, facts).map(({ digest }) => digest);
  // The link to the current page may have turned into plain text.
  const texts = new Set(descendants(facts.after.page).map(({ name }) => shapeOf(name, facts)));
  const isGone = ({ node: { name }, digest }: Control): boolean =>
    kept.includes(digest) && !texts.has(shapeOf(name, facts)) && !facts.announced.has(name);
  const start = had.findIndex(isGone);
  const end = had.findIndex((control, index) => index > start && !isGone(control));
  const [above, below] = [had[start - 1], had[end]];
  if (!above || !below || !kept.includes(below.digest)) return [];
  const haveClosedUp = has[has.indexOf(above.digest) + 1] === below.digest;
  return haveClosedUp ? had.slice(start, end) : [];
}

export const frame: EffectKind = {
  record(facts) {
    if (!changesPage(facts)) return {};
    const had = menuOf(facts.before, facts).map(({ digest }) => digest);
    const has = menuOf(facts.after, facts).map(({ digest }) => digest);
    // Only what both pages begin with.
    const end = had.findIndex((digest, index) => has[index] !== digest);
    const counts = countsOf(had);
    const shared = (end < 0 ? had : had.slice(0, end)).filter((digest) => counts.get(digest) === 1);
    return { frame: digestsOf(shared, maxControls) };
  },

  compare(baseline, facts) {
    const lost = baseline.frame && changesPage(facts) ? lostControls(digestsIn(baseline.frame), facts) : [];
    if (lost.length === 0) return [];
    const names = lost.slice(0, controlsNamed).map(({ node }) => clip(describeNode(node), 80));
    return [
      { sentence: `The new page lacks the ${names.join(', ')}.`, was: 'On both pages', now: 'Only on the first' },
    ];
  },
};
