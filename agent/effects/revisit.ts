// A step that brought a page back whole, as reloading, sorting, cancelling or clearing a search does, must still do so.
// It is compared only if that page was as at the first pass: with other data, a filter may rightly hide more.
import { clip, unique } from '../base/text.ts';
import { descendants, frameRoles, liesIn, openDialog, type PageNode, recordOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import type { UnexpectedChange } from '../results/record.ts';
import { digestOf, type EffectKind, type Facts, shapeOf } from './effects.ts';
import { countsOf, stableLinesOf } from './lines.ts';

const visitsTried = 6;
/** Fewer lines outside records may be a notice that has gone by itself. */
const leastLines = 4;
/** Someone else may delete a record meanwhile, or move one or two. */
const leastRecords = 2;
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

const shapesOn = ({ page }: View, facts: Facts): Set<string> =>
  new Set(descendants(page).map(({ name }) => shapeOf(name, facts)));

/** The lines that are not among `shapes`, but for messages, which go by themselves. */
function goneFrom(visit: Line[], shapes: Set<string>, { announced }: Facts): Line[] {
  return visit.filter(({ node, shape }) => !shapes.has(shape) && (recordOf(node) || !announced.has(node.name)));
}

const textsOf = (lines: Line[]): string[] => lines.map(({ node }) => node.name);

/** How often a line now comes before the one that it followed. */
function countMoves(visit: Line[], now: Line[]): number {
  const [had, has] = [countsOf(textsOf(visit)), countsOf(textsOf(now))];
  const places = new Map(textsOf(now).map((text, index) => [text, index]));
  const order = textsOf(visit)
    .filter((text) => had.get(text) === 1 && has.get(text) === 1)
    .map((text) => places.get(text) ?? 0);
  return order.filter((place, index) => place < (order[index - 1] ?? 0)).length;
}

/** Where a text has changed, as a score or a price does, the order may rightly follow it. */
function isReordered(visit: Line[], now: Line[]): boolean {
  const had = new Set(textsOf(visit));
  return textsOf(now).every((text) => had.has(text)) && countMoves(visit, now) >= leastMoves;
}

function lostLines(visit: Line[], now: Line[], facts: Facts): UnexpectedChange[] {
  const gone = goneFrom(visit, shapesOn(facts.after, facts), facts);
  const inRecords = gone.filter(({ node }) => recordOf(node));
  const records = unique(inRecords.map(({ node }) => recordOf(node)));
  const isEnough = records.length >= leastRecords || gone.length - inRecords.length >= leastLines;
  // What is replaced, or pushed off a full list, leaves the page as long as it was.
  const isShorter = now.length <= visit.length - gone.length;
  const first = inRecords[0] ?? gone[0];
  if (!first || !isEnough || !isShorter) return [];
  const quoted = `"${clip(first.node.name, 80)}" and more`;
  return [{ sentence: `The page came back without ${quoted}.`, was: 'It came back whole', now: `Without ${quoted}` }];
}

/** A control that left the page as it was may be a filter, such as "Overdue", which hides more on another day. */
function mayBeIdleFilter(now: Line[], facts: Facts): boolean {
  const usedControl = facts.acts.some(({ locator }) => locator !== undefined);
  return usedControl && !openDialog(facts.before.page) && digestFor(contentOf(facts.before, facts)) === digestFor(now);
}

export const revisit: EffectKind = {
  record(facts) {
    const visits = visitsOf(facts).filter((visit) => visit.length >= leastLines);
    if (visits.length === 0) return {};
    const [now, shapes] = [contentOf(facts.after, facts), shapesOn(facts.after, facts)];
    const whole = visits.filter((visit) => goneFrom(visit, shapes, facts).length === 0);
    const [fullest] = whole.toSorted((one, other) => other.length - one.length);
    if (!fullest || mayBeIdleFilter(now, facts)) return {};
    return { revisits: digestFor(fullest), keepsOrder: countMoves(fullest, now) === 0 || undefined };
  },

  compare({ revisits, keepsOrder }, facts) {
    const visit = revisits ? visitsOf(facts).find((lines) => digestFor(lines) === revisits) : undefined;
    if (!visit) return [];
    const now = contentOf(facts.after, facts);
    return keepsOrder && isReordered(visit, now)
      ? [{ sentence: 'The page came back in another order.', was: 'The same order', now: 'Another order' }]
      : lostLines(visit, now, facts);
  },
};
