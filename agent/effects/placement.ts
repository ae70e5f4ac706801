// A record that a step edits in its place stays there. A list may be sorted by the edited value, so the step is compared
// only when it starts on the same page as at its first pass.
import { clip, wholePart } from '../base/text.ts';
import { descendants, liesIn, type PageNode, recordOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts, shapeOf } from './effects.ts';
import { countsOf, fleetingRoles, isIgnored, oncePerView } from './lines.ts';
import { gistOf } from './lists.ts';

const maxEdits = 12;

interface Edit {
  /** A new text with something that the test entered. */
  text: string;
  digest: string;
  /** Some text has gone from between the same two neighbours. */
  isInPlace: boolean;
}

const contentOf = ({ name, value }: PageNode): string => value || name;

/** With the names of controls, which stand for the cells of a grid that has no roles. */
const leavesOf = oncePerView((view): PageNode[] =>
  descendants(view.page).filter(
    (node) =>
      node.children.length === 0 &&
      contentOf(node) !== '' &&
      !liesIn(node, fleetingRoles) &&
      !isIgnored(contentOf(node), view),
  ),
);

/** The shapes that each page has once, in the order of each. Those of the step's own record are left out. */
function landmarksOf(start: View, own: PageNode[], facts: Facts): [had: string[], has: string[]] {
  const records = new Set(own.flatMap((node) => recordOf(node) ?? []));
  const isOwn = (node: PageNode): boolean =>
    own.includes(node) || records.has(recordOf(node) ?? node) || facts.words.includes(contentOf(node));
  const shapesOf = (nodes: PageNode[]): string[] => nodes.map((node) => shapeOf(contentOf(node), facts));
  const [had, has] = [shapesOf(leavesOf(start)), shapesOf(leavesOf(facts.after))];
  const [countsThen, countsNow] = [countsOf(had), countsOf(has)];
  const ownShapes = new Set(shapesOf(leavesOf(facts.after).filter(isOwn)));
  const isLandmark = (shape: string): boolean =>
    countsThen.get(shape) === 1 && countsNow.get(shape) === 1 && !ownShapes.has(shape);
  return [had.filter(isLandmark), has.filter(isLandmark)];
}

/** For each text of a page, the last landmark before it. */
function placesOn(view: View, landmarks: Set<string>, facts: Facts): Map<PageNode, string> {
  let place = '';
  return new Map(
    leavesOf(view).map((node) => {
      const [own, shape] = [place, shapeOf(contentOf(node), facts)];
      if (landmarks.has(shape)) place = shape;
      return [node, own];
    }),
  );
}

function editsOf(facts: Facts): Edit[] {
  const { after, entered, named } = facts;
  const start = facts.lastVisit ?? facts.start;
  // A generated name or a date sorts into another place in each run.
  if (!start || !facts.hasTriggered || entered.some((text) => named(text) !== text)) return [];
  const [textsThen, textsNow] = [new Set(leavesOf(start).map(contentOf)), new Set(leavesOf(after).map(contentOf))];
  const patterns = entered.map((text) => wholePart(text));
  // 150 may be shown as 150.00.
  const showsEntered = ({ name }: PageNode): boolean =>
    !textsThen.has(name) && patterns.some((pattern) => pattern.test(name.replace(/[.,]00\b/, '')));
  const own = leavesOf(after).filter(showsEntered);
  if (own.length === 0) return [];
  const [had, has] = landmarksOf(start, own, facts);
  // If other records have moved too, someone else may be at work.
  if (had.join('\n') !== has.join('\n')) return [];

  const landmarks = new Set(had);
  const vacated = new Set(
    [...placesOn(start, landmarks, facts)].flatMap(([node, place]) => (textsNow.has(contentOf(node)) ? [] : place)),
  );
  const places = placesOn(after, landmarks, facts);
  const page = leavesOf(start).map((node) => gistOf(node, facts));
  const counts = countsOf(own.map(({ name }) => name));
  return own.map((node) => ({
    text: node.name,
    digest: digestOf([...page, node.name, counts.get(node.name)].join('\n')),
    isInPlace: vacated.has(places.get(node) ?? ''),
  }));
}

export const placement: EffectKind = {
  record(facts) {
    const edits = editsOf(facts);
    const stays = edits.every(({ isInPlace }) => isInPlace) ? edits.map(({ digest }) => digest) : [];
    return { stays: digestsOf(stays, maxEdits) };
  },

  compare({ stays }, facts) {
    const edits = stays ? editsOf(facts) : [];
    const moved = edits.find(({ digest, isInPlace }) => !isInPlace && digestsIn(stays).includes(digest));
    if (!moved) return [];
    const sentence = `The step also moved the record with "${clip(moved.text, 80)}".`;
    return [{ sentence, was: 'It stayed in its place', now: 'It is somewhere else' }];
  },
};
