// What is sent, added or listed twice.
import { clip, wholePart } from '../base/text.ts';
import { ancestors, type PageNode, recordOf, textOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import { type Facts, shapeOf, type Trouble } from './effects.ts';
import { countsOf, stableLinesOf } from './lines.ts';
import { type List, listsOf } from './lists.ts';
import { endpointIn, ownWrites, refusalOf } from './requests.ts';

const leastRepeated = 3;

function doubledWrites(facts: Facts): Trouble[] {
  const writes = ownWrites(facts).filter((request) => request.fingerprint && request.status > 0 && !refusalOf(request));
  const counts = countsOf(writes.map(({ fingerprint = '' }) => fingerprint));
  const doubled = writes.find(({ fingerprint = '' }) => (counts.get(fingerprint) ?? 0) > 1);
  const endpoint = doubled && endpointIn(doubled, facts);
  if (!endpoint) return [];
  const sentence = `The same ${endpoint} was sent twice.`;
  return [{ kind: `repeated ${endpoint}`, sentence, was: 'Sent once', now: 'Sent twice', mayBeMeant: true }];
}

/** Two new records, or two new lines of one kind, with something that the test has typed. */
function doubledOnPage({ lastVisit, after, typed, named }: Facts): string | undefined {
  // On a page that was not seen before, only what is unique to this run is sure to be new.
  const isNew = (line: PageNode): boolean =>
    lastVisit !== undefined || (recordOf(line) !== undefined && named(line.name).includes('{{unique}}'));
  const countsOn = (view: View): Map<string, number> =>
    countsOf(
      stableLinesOf(view)
        .filter((line) => typed.some((value) => line.name.includes(value)) && isNew(line))
        .map((line) => JSON.stringify([line.name, line.role, recordOf(line)?.role])),
    );
  const had = lastVisit ? countsOn(lastVisit) : new Map<string, number>();
  const [key] = [...countsOn(after)].find(([one, count]) => count - (had.get(one) ?? 0) > 1) ?? [];
  return key && JSON.parse(key)[0];
}

/** Two lines with something just entered, in a list that the last page had too, between two that were neighbours. */
function doubledInSidebar(facts: Facts): string | undefined {
  const { behind, after, entered, hasWritten } = facts;
  if (!behind || !hasWritten) return undefined;
  const shapesOf = (lines: PageNode[]): string[] => lines.map(({ name }) => shapeOf(name, facts));
  const kindOf = (line: PageNode): string => [line, ...ancestors(line)].map(({ role }) => role).join();
  const isPair = (lines: PageNode[]): boolean => {
    const [above, one, other, below] = shapesOf(lines);
    if (lines.length < 4 || one !== other || new Set(lines.map(kindOf)).size > 1) return false;
    // Earlier runs may have left the same name, so a third of its shape makes it no pair.
    if (above === one || below === one) return false;
    return shapesOf(stableLinesOf(behind)).some((shape, index, had) => shape === above && had[index + 1] === below);
  };
  const has = stableLinesOf(after);
  return entered.find((text) => {
    const pattern = wholePart(text);
    const hits = has.map(({ name }) => pattern.test(name));
    return hits.some((isHit, index) => isHit && hits[index + 1] && isPair(has.slice(index - 1, index + 3)));
  });
}

function doubledRecords(facts: Facts): Trouble[] {
  const text = doubledOnPage(facts) ?? doubledInSidebar(facts);
  if (text === undefined) return [];
  const sentence = `"${clip(text, 80)}" was added twice.`;
  return [{ kind: 'added twice', sentence, was: 'Added once', now: 'Added twice', mayBeMeant: true }];
}

/** Two runs that each add the same things leave pairs too, but those differ in their ids. */
function hasIdentities({ columns }: List): boolean {
  const cells = columns.find((column) => column.cells.some(textOf))?.cells ?? [];
  const isId = (cell: PageNode): boolean => /^[^\s\d]*\d+$/.test(textOf(cell));
  const isListOfLinks = columns.length === 1 && cells.every(({ role }) => role === 'link');
  return isListOfLinks || cells.every(isId);
}

/** Whether the texts go A, A, B, B and so on, with no other repeat. */
function areInPairs(texts: string[]): boolean {
  const pairs = new Set(texts).size;
  const followsItsTwin = (text: string, index: number): boolean => index % 2 === 0 || text === texts[index - 1];
  return pairs >= leastRepeated && texts.length === pairs * 2 && texts.every(followsItsTwin);
}

/** Data may repeat a record, but not each of several in a row, unless the test itself adds them. */
function stutters({ before, after, isFirst, allSteps }: Facts): Trouble[] {
  const repeatedOn = (view: View): string | undefined =>
    listsOf(view)
      .filter(hasIdentities)
      .map(({ records }) => records.map(textOf))
      .find((texts) => areInPairs(texts) && !texts.every((text) => allSteps.includes(text)))?.[0];
  const text = isFirst || !repeatedOn(before) ? repeatedOn(after) : undefined;
  if (!text) return [];
  const sentence = `A list shows each of its records twice, such as "${clip(text, 80)}".`;
  return [{ kind: 'listed twice', sentence, was: 'Each once', now: 'Each twice', mayBeMeant: true }];
}

export function doublesIn(facts: Facts): Trouble[] {
  return [doubledWrites, doubledRecords, stutters].flatMap((find) => find(facts));
}
