// A table keeps its columns, what is in them and which way it is sorted. A column that is renamed or replaced is not lost.
import { lettersOf, unique, withoutDigits } from '../base/text.ts';
import { type PageNode, textOf } from '../driver/snapshot.ts';
import type { UnexpectedChange } from '../results/record.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts } from './effects.ts';
import { isIgnored } from './lines.ts';
import { type Column, listsOf } from './lists.ts';

const maxColumns = 30;
const leastRows = 3;
/** Fewer values are often in order by chance. */
const leastSorted = 4;
const valuesKept = 3;
const collator = new Intl.Collator('en', { numeric: true });

type NamedColumn = Column & { digest: string; texts: string[] };

/** The columns of the page's first table. Later tables come and go with the data. */
function columnsOn({ after, named }: Facts): NamedColumn[] {
  const all = (listsOf(after).find(({ hasHeaders }) => hasHeaders)?.columns ?? [])
    .filter(({ name }) => name !== '' && !isIgnored(name, after))
    .map((column) => ({ ...column, digest: digestOf(named(column.name)), texts: column.cells.map(textOf) }));
  // Headers with digits are days, sizes or versions, which come with the data.
  return all.some(({ name }) => withoutDigits(name) !== name) ? [] : all;
}

function lostColumns(had: string[], columns: NamedColumn[]): UnexpectedChange[] {
  const has = unique(columns.map(({ digest }) => digest));
  if (has.length < 2 || has.length >= had.length || has.some((one) => !had.includes(one))) return [];
  const [was, now] = [`${had.length} columns`, `${has.length} columns`];
  return [{ sentence: `The table has ${now}, and used to have ${had.length}.`, was, now }];
}

const isFilled = ({ name, children }: PageNode): boolean => name !== '' || children.length > 0;

function emptiedColumns(filled: string[], columns: NamedColumn[]): UnexpectedChange[] {
  return columns
    .filter(({ digest, cells }) => filled.includes(digest) && cells.length >= leastRows && !cells.some(isFilled))
    .map(({ name }) => ({
      sentence: `The column "${name}" is empty.`,
      was: 'Filled in every row',
      now: 'Empty in every row',
    }));
}

/** A digest for each of the words in `column`, as if they stood under `header`. */
function contentsOf(column: NamedColumn, header: NamedColumn, { named }: Facts): string[] {
  const words = unique(column.texts).filter((text) => lettersOf(text) !== '' && withoutDigits(text) === text);
  return words.map((text) => digestOf(named(`${header.name}=${text}`)));
}

/** Two columns that each have what the other had, and nothing that they had themselves. */
function swappedColumns(had: string[], columns: NamedColumn[], facts: Facts): UnexpectedChange[] {
  const stoodUnder = (column: NamedColumn, header: NamedColumn): boolean =>
    contentsOf(column, header, facts).some((digest) => had.includes(digest));
  const changed = columns.filter((column) => !stoodUnder(column, column));
  return changed.flatMap((one, index) =>
    changed
      .slice(index + 1)
      .filter((other) => stoodUnder(one, other) && stoodUnder(other, one))
      .map((other) => ({
        sentence: `The values of the columns "${one.name}" and "${other.name}" have changed places.`,
        was: `"${other.texts[0]}" under "${one.name}"`,
        now: `"${one.texts[0]}" under "${one.name}"`,
      })),
  );
}

/** The sign is the direction. Dates and amounts are left out, since their text does not sort as they do. */
function orderOf({ digest, texts }: NamedColumn): string | undefined {
  if (unique(texts).length < leastSorted || texts.some((text) => /\d\D+\d/.test(text))) return undefined;
  const turns = texts.slice(1).map((text, index) => Math.sign(collator.compare(text, texts[index] ?? '')));
  return turns.includes(1) === turns.includes(-1) ? undefined : `${turns.includes(1) ? '+' : '-'}${digest}`;
}

/** More data can disturb an order that held by chance, but does not reverse it. */
function reversedOrder(had: string[], columns: NamedColumn[]): UnexpectedChange[] {
  const has = columns.flatMap((column) => orderOf(column) ?? []);
  const reversed = columns.find((column) => orderOf(column) && had.some((one) => one.slice(1) === column.digest));
  if (!reversed || has.some((one) => had.includes(one))) return [];
  const [was, now] = orderOf(reversed)?.startsWith('+') ? ['Descending', 'Ascending'] : ['Ascending', 'Descending'];
  return [{ sentence: `The table is sorted the other way round by "${reversed.name}".`, was, now }];
}

export const columns: EffectKind = {
  record(facts) {
    const all = facts.acts.length > 0 || facts.isFirst ? columnsOn(facts).slice(0, maxColumns) : [];
    const digestsFor = (some: (column: NamedColumn) => string | string[]): string | undefined =>
      digestsOf(all.flatMap(some), Number.POSITIVE_INFINITY);
    return {
      columns: digestsFor(({ digest }) => digest),
      filled: digestsFor(({ digest, cells }) => (cells.length >= leastRows && cells.every(isFilled) ? digest : [])),
      contents: digestsFor((column) => contentsOf(column, column, facts).slice(0, valuesKept)),
      sorted: digestsFor((column) => orderOf(column) ?? []),
    };
  },

  compare(baseline, facts) {
    const all = columnsOn(facts);
    return [
      ...lostColumns(digestsIn(baseline.columns), all),
      ...emptiedColumns(digestsIn(baseline.filled), all),
      ...swappedColumns(digestsIn(baseline.contents), all, facts),
      ...reversedOrder(digestsIn(baseline.sorted), all),
    ];
  },
};
