// A record that a step edits in its place stays there. A list may be sorted by the edited value, so the step is compared
// only when it starts on the same page as at its first pass.
import { clip, wholePart } from '../base/text.ts';
import { type PageNode, recordOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts, shapeOf } from './effects.ts';
import { contentOf, countsOf, leavesOf } from './lines.ts';

const maxNeighbours = 24;

interface Edit {
  /** A new text with something that the test entered. */
  text: string;
  /** Of that text, and of the page that the step started on. */
  digest: string;
  /** The same, with the landmark before it, and with the one after it. */
  neighbours: string[];
  /** Some text has gone from between the same two neighbours. */
  isInPlace: boolean;
}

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
  const textsThen = new Set(leavesOf(start).map(({ name }) => name));
  const textsNow = new Set(leavesOf(after).map(contentOf));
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
  const page = leavesOf(start).map((node) => named(contentOf(node)));
  const counts = countsOf(own.map(({ name }) => name));
  return own.map((node) => {
    const [digest, place = ''] = [digestOf([...page, node.name, counts.get(node.name)].join('\n')), places.get(node)];
    const neighbours = [`<${place}`, `>${had[had.indexOf(place) + 1]}`].map((one) => `${digest}=${digestOf(one)}`);
    return { text: node.name, digest, neighbours, isInPlace: vacated.has(place) };
  });
}

export const placement: EffectKind = {
  record(facts) {
    const edits = editsOf(facts);
    const stays = edits.filter(({ digest }) => edits.some((edit) => edit.digest === digest && edit.isInPlace));
    return {
      stays: digestsOf(
        stays.flatMap(({ neighbours }) => neighbours),
        maxNeighbours,
      ),
    };
  },

  compare({ stays }, facts) {
    const known = digestsIn(stays);
    const hasMoved = ({ digest, neighbours, isInPlace }: Edit): boolean =>
      !isInPlace && !neighbours.some((one) => known.includes(one)) && known.some((one) => one.startsWith(digest));
    const moved = stays ? editsOf(facts).find(hasMoved) : undefined;
    if (!moved) return [];
    const sentence = `The step also moved the record with "${clip(moved.text, 80)}".`;
    return [{ sentence, was: 'It stayed in its place', now: 'It is somewhere else' }];
  },
};
