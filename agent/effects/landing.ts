// Where a step lands: on which screen, and on which record.
import { digitsOf, lettersOf, unique, wordsOf } from '../base/text.ts';
import { textsOf } from '../code/selectors.ts';
import { descendants, liesIn, textOf } from '../driver/snapshot.ts';
import type { UnexpectedChange } from '../results/record.ts';
import type { EffectKind, Facts } from './effects.ts';

const leastLetters = 3;

interface Place {
  /** Includes the segments of a route in the URL's fragment. */
  segments: string[];
  query: string[];
}

function placeOf(address: string): Place {
  const url = new URL(address, 'http://app.invalid');
  const [route = ''] = url.hash.includes('/') ? url.hash.split('?') : [];
  return {
    segments: `${url.pathname}/${route}`.split('/').filter(Boolean),
    query: [...url.searchParams].map((pair) => pair.join('=')),
  };
}

function places({ site, before, after }: Facts): [from: Place, to: Place] {
  return [placeOf(site.pathOf(before.url)), placeOf(site.pathOf(after.url))];
}

/** Any other part of an address may be an id, a generated name or today's first record. */
function isSaid(part: string, { words, named }: Pick<Facts, 'words' | 'named'>): boolean {
  const [own, said] = [wordsOf(part.replaceAll('_', ' ')), wordsOf(words)];
  return (
    named(part) === part && digitsOf(part).length === 0 && own.length > 0 && own.every((word) => said.includes(word))
  );
}

/** A parameter that the step names, or one that an earlier step named and this one has kept. */
function isFilter(pair: string, from: Place, facts: Facts): boolean {
  const [, value] = /^[\w-]+=([\w-]+)$/.exec(pair) ?? [];
  const words = from.query.includes(pair) ? facts.testWords : facts.words;
  return value !== undefined && isSaid(value, { words, named: facts.named });
}

function landingOf(facts: Facts): string | undefined {
  const [from, to] = places(facts);
  if (facts.acts.length === 0 || facts.choosesByRule || !facts.site.owns(facts.after.url)) return undefined;
  const query = to.query.filter((pair) => isFilter(pair, from, facts));
  const stays = facts.site.owns(facts.before.url) && from.segments.join() === to.segments.join();
  const path = stays ? 'here' : `/${to.segments.map((segment) => (isSaid(segment, facts) ? segment : '*')).join('/')}`;
  return path + (query.length > 0 ? `?${query.join('&')}` : '');
}

function fits(landing: string, facts: Facts): boolean {
  const [from, to] = places(facts);
  const wanted = placeOf(landing.replace('#', '%23'));
  // A filter that the page did not have this time cannot be kept.
  const isDue = (pair: string): boolean => from.query.includes(pair) || isFilter(pair, from, facts);
  if (wanted.query.some((pair) => isDue(pair) && !to.query.includes(pair))) return false;
  // A list that has grown may go on at a deeper address, such as that of its second page.
  const isAsDeep = (length: number): boolean =>
    to.segments.length === length || (length > 0 && to.segments.length > length);
  if (landing.startsWith('here')) return isAsDeep(from.segments.length) && from.segments[0] === to.segments[0];
  const hasMoved = facts.before.url !== facts.after.url;
  const isSame = (segment: string, index: number): boolean =>
    segment === '*' || segment.replace('%23', '#') === to.segments[index];
  return hasMoved && isAsDeep(wanted.segments.length) && wanted.segments.every(isSame);
}

/** The words by which the last element was found. Only the first act of a replayed program has a node. */
function clickedWords({ acts }: Facts): string[] {
  const own = acts.length === 1 ? (acts[0]?.node?.name ?? '') : '';
  return unique([...textsOf(acts.at(-1)?.locator ?? '').reverse(), own]).filter(
    (text) => lettersOf(text).length >= leastLetters,
  );
}

/** A screen's heading may be reworded, but a record's page must still name its record. */
export function opensRecord(facts: Facts): boolean {
  const [from, to] = places(facts);
  const added = [...to.segments.slice(1), ...to.query].filter(
    (part) => ![...from.segments, ...from.query].includes(part),
  );
  return added.some((part) => !isSaid(part.slice(part.indexOf('=') + 1), facts));
}

function headingsOf({ after }: Facts): string[] {
  return descendants(after.page).flatMap((node) => (node.role === 'heading' ? textOf(node) : []));
}

function isNamedIn(texts: string[], facts: Facts): boolean {
  return clickedWords(facts).some((words) => texts.some((text) => lettersOf(text).includes(lettersOf(words))));
}

function otherRecord(facts: Facts): UnexpectedChange[] {
  // Link texts are left out: a link to the right record does not show that this page is that record.
  const texts = descendants(facts.after.page).flatMap((node) =>
    liesIn(node, ['link']) ? [] : [node.name, node.value],
  );
  const [clicked] = clickedWords(facts);
  if (clicked === undefined || isNamedIn([...texts, ...headingsOf(facts)], facts)) return [];
  const now = `${facts.site.pathOf(facts.after.url)}, which does not name it`;
  return [{ sentence: `"${clicked}" opened the page of something else.`, was: `A page headed "${clicked}"`, now }];
}

export const landing: EffectKind = {
  record: (facts) => ({
    lands: landingOf(facts),
    opensWhatItNames: (opensRecord(facts) && isNamedIn(headingsOf(facts), facts)) || undefined,
  }),

  compare({ lands, opensWhatItNames }, facts) {
    if (lands === undefined || fits(lands, facts)) return opensWhatItNames ? otherRecord(facts) : [];
    const [from, now] = [facts.site.pathOf(facts.before.url), facts.site.pathOf(facts.after.url)];
    const was = lands.startsWith('here') ? (from.split('?')[0] ?? '') + lands.slice('here'.length) : lands;
    return [
      { sentence: `The step ${from === now ? 'stayed on' : 'led to'} ${now}, and used to end on ${was}.`, was, now },
    ];
  },
};
