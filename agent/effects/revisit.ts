// A step that brought a page back whole, as reloading, sorting, cancelling or clearing a search does, must still do so.
// It is compared only if that page was as at the first pass: with other data, a filter may rightly hide more.
import { clip } from '../base/text.ts';
import { descendants, frameRoles, liesIn, openDialog, type PageNode, recordOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import type { UnexpectedChange } from '../results/record.ts';
import { digestOf, type EffectKind, type Facts, shapeOf } from './effects.ts';
import { countsOf, stableLinesOf } from './lines.ts';

const visitsTried = 6;
/** Fewer lines outside records may be a notice that has gone by itself. */
const leastLines = 4;
/** Someone else's activity may move a record or two. */
const leastMoves = 3;

interface Line {
  node: PageNode;
  shape: string;
}

function contentOf(view: View, facts: Facts): Line[] {
  return stableLinesOf(view)
    .filter((node) => !liesIn(node, frameRoles))
    .map((node) => ({ node, shape: shapeOf(node.name, facts) }));
}

const digestFor = (lines: Line[]): string => digestOf(lines.map(({ shape }) => shape).join('\n'));

/** The content of the page at the test's last visits, whatever the query was. */
function visitsOf(facts: Facts): Line[][] {
  const pathOf = ({ url }: View): string | undefined => url.split('?')[0];
  if (facts.acts.length === 0 || facts.hasWritten || openDialog(facts.after.page)) return [];
  const visits = facts.sinceWrite.filter((view) => pathOf(view) === pathOf(facts.after) && !openDialog(view.page));
  return visits.slice(-visitsTried).map((view) => contentOf(view, facts));
}

function goneFrom(visit: Line[], facts: Facts): Line[] {
  const has = new Set(descendants(facts.after.page).map(({ name }) => shapeOf(name, facts)));
  return visit.filter(({ node, shape }) => !has.has(shape) && (recordOf(node) || !facts.announced.has(node.name)));
}

/** How often a line now comes before the one that it followed. */
function countMoves(visit: Line[], now: Line[]): number {
  const [had, has] = [visit, now].map((lines) => countsOf(lines.map(({ node }) => node.name)));
  const places = new Map(now.map(({ node }, index) => [node.name, index]));
  const order = visit.flatMap(({ node: { name } }) =>
    had?.get(name) === 1 && has?.get(name) === 1 ? (places.get(name) ?? []) : [],
  );
  return order.filter((place, index) => place < (order[index - 1] ?? 0)).length;
}

function lostLines(visit: Line[], now: Line[], facts: Facts): UnexpectedChange[] {
  const gone = goneFrom(visit, facts);
  const named = gone.find(({ node }) => recordOf(node)) ?? (gone.length >= leastLines ? gone[0] : undefined);
  // What is replaced, or pushed off a full list, leaves the page as long as it was.
  if (!named || now.length > visit.length - gone.length) return [];
  const quoted = `"${clip(named.node.name, 80)}"${gone.length > 1 ? ' and more' : ''}`;
  return [{ sentence: `The page came back without ${quoted}.`, was: 'It came back whole', now: `Without ${quoted}` }];
}

export const revisit: EffectKind = {
  record(facts) {
    const whole = visitsOf(facts).filter((visit) => visit.length >= leastLines && goneFrom(visit, facts).length === 0);
    const [fullest] = whole.toSorted((one, other) => other.length - one.length);
    if (!fullest) return {};
    const keepsOrder = countMoves(fullest, contentOf(facts.after, facts)) === 0;
    return { revisits: digestFor(fullest), keepsOrder: keepsOrder || undefined };
  },

  compare({ revisits, keepsOrder }, facts) {
    const visit = revisits ? visitsOf(facts).find((lines) => digestFor(lines) === revisits) : undefined;
    if (!visit) return [];
    const now = contentOf(facts.after, facts);
    return keepsOrder && countMoves(visit, now) >= leastMoves
      ? [{ sentence: 'The page came back in another order.', was: 'The same order', now: 'Another order' }]
      : lostLines(visit, now, facts);
  },
};
