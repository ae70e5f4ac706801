// The links and buttons that a step used to take along to the next page, such as the menu, are still taken along.
import { clip } from '../base/text.ts';
import { descendants, describeNode, liesIn, type PageNode } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts, shapeOf } from './effects.ts';
import { countsOf, fleetingRoles, isIgnored } from './lines.ts';

const maxControls = 60;
const controlsNamed = 3;

interface Control {
  node: PageNode;
  digest: string;
}

function controlsOn(view: View, facts: Facts): Control[] {
  return descendants(view.page)
    .filter(({ role, name }) => (role === 'link' || role === 'button') && name !== '' && !isIgnored(name, view))
    .filter((node) => !liesIn(node, fleetingRoles))
    .map((node) => ({ node, digest: digestOf(shapeOf(node.name, facts)) }));
}

function changesPage({ before, after, acts, site }: Facts): boolean {
  return acts.length > 0 && site.owns(before.url) && site.owns(after.url) && before.url !== after.url;
}

export const frame: EffectKind = {
  record(facts) {
    if (!changesPage(facts)) return {};
    const [had, has] = [facts.before, facts.after].map((view) => controlsOn(view, facts).map(({ digest }) => digest));
    // The frame is what both pages begin with. Further down they may have a record in common by chance.
    const end = had?.findIndex((digest, index) => has?.[index] !== digest) ?? 0;
    const counts = countsOf(had ?? []);
    const shared = (had ?? []).slice(0, end < 0 ? undefined : end).filter((digest) => counts.get(digest) === 1);
    return { frame: digestsOf(shared, maxControls) };
  },

  // One that is replaced, as a rotating offer is, is not lost: its neighbours must have closed up.
  compare(baseline, facts) {
    const kept = digestsIn(baseline.frame);
    if (kept.length === 0 || !changesPage(facts)) return [];
    const had = controlsOn(facts.before, facts);
    const has = controlsOn(facts.after, facts).map(({ digest }) => digest);
    const texts = new Set(descendants(facts.after.page).map(({ name }) => digestOf(shapeOf(name, facts))));
    const isGone = ({ node, digest }: Control): boolean =>
      kept.includes(digest) && !texts.has(digest) && !facts.announced.has(node.name);
    const first = had.findIndex(isGone);
    const next = had.findIndex((control, index) => index > first && !isGone(control));
    const [above, below] = [had[first - 1]?.digest, had[next]?.digest ?? ''];
    if (first < 0 || !above || !kept.includes(below) || has[has.indexOf(above) + 1] !== below) return [];
    const gone = had
      .slice(first, next)
      .slice(0, controlsNamed)
      .map(({ node }) => clip(describeNode(node), 80))
      .join(', ');
    return [{ sentence: `The new page lacks the ${gone}.`, was: 'On both pages', now: 'Only on the first' }];
  },
};
