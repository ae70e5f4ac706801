// A table keeps its columns and what is in them. Other data may rightly fill other columns, so a value
// counts as lost or moved only in a row that is otherwise as it was.
import { fold, unique, wholePart, withoutDigits } from '../base/text.ts';
import type { PageNode } from '../driver/snapshot.ts';
import type { UnexpectedChange } from '../results/record.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts } from './effects.ts';
import { isIgnored } from './lines.ts';
import { type Column, gistOf, listsOf } from './lists.ts';

const maxColumns = 30;
const rowsRead = 50;
const valuesKept = 3;
/** A single value may be a flag, such as "New", that someone has cleared. */
const leastEmptied = 2;

interface NamedColumn extends Column {
  digest: string;
  /** Of its first cells. */
  gists: string[];
}

/** The columns of the page's first table. Later tables come and go with the data. */
export function columnsOn(facts: Facts): NamedColumn[] {
  const view = facts.after;
  const table = listsOf(view).find(({ hasHeaders }) => hasHeaders);
  const all = (table?.columns ?? []).filter(({ name }) => name !== '' && !isIgnored(name, view));
  // Headers with digits are days, sizes or versions, which come with the data.
  if (all.some(({ name }) => withoutDigits(name) !== name)) return [];
  return all.slice(0, maxColumns).map((column) => ({
    ...column,
    digest: digestOf(facts.named(column.name)),
    gists: column.cells.slice(0, rowsRead).map((cell) => gistOf(cell, facts)),
  }));
}

export const isNamedIn = (words: string, { name }: Column): boolean => wholePart(fold(name)).test(fold(words));

/** For each row, a digest that says: with these texts in the `others`, the row had a value under `header`. */
function rowDigests(header: string, others: NamedColumn[]): string[] {
  const rows = others[0]?.gists ?? [];
  return rows.map((_, row) => digestOf([header, ...others.map(({ gists }) => gists[row]).sort()].join('\n')));
}

function rowsAround(column: NamedColumn, all: NamedColumn[]): string[] {
  return rowDigests(
    column.digest,
    all.filter((other) => other !== column),
  );
}

/** The row digests of a column's first few distinct values. A dash or a zero is no value. */
function samplesOf(column: NamedColumn, all: NamedColumn[]): string[] {
  const values = unique(column.gists).filter((gist) => /[\p{L}1-9#]/u.test(gist));
  const rows = rowsAround(column, all);
  return values.slice(0, valuesKept).flatMap((gist) => rows[column.gists.indexOf(gist)] ?? []);
}

/** One that is renamed or replaced is not lost. */
function lostColumn(had: string[], samples: string[], all: NamedColumn[]): UnexpectedChange[] {
  const lost = had.filter((header) => !all.some(({ digest }) => digest === header));
  const hadValues = (header: string): boolean => rowDigests(header, all).some((row) => samples.includes(row));
  if (!lost.some(hadValues)) return [];
  const [was, now] = [`${all.length + 1} columns`, `${all.length} columns`];
  return [{ sentence: `The table has ${now}, and used to have ${all.length + 1}.`, was, now }];
}

const isFilled = ({ name, children }: PageNode): boolean => name !== '' || children.length > 0;

function emptiedColumns(samples: string[], all: NamedColumn[]): UnexpectedChange[] {
  const countLostValues = (column: NamedColumn): number =>
    unique(rowsAround(column, all)).filter((row) => samples.includes(row)).length;
  return all
    .filter((column) => !column.cells.some(isFilled) && countLostValues(column) >= leastEmptied)
    .map(({ name }) => ({
      sentence: `The column "${name}" is empty.`,
      was: 'It had values',
      now: 'Empty in every row',
    }));
}

/** Two columns that each stand where the other stood, and no longer where they stood themselves. */
function swappedColumns(samples: string[], all: NamedColumn[]): UnexpectedChange[] {
  const stoodUnder = (column: NamedColumn, header: NamedColumn): boolean => {
    const others = all.filter((other) => other !== column);
    return rowDigests(header.digest, others).some((row) => samples.includes(row));
  };
  const moved = all.filter((column) => !stoodUnder(column, column));
  const [one, other] = moved.filter((column) => moved.some((header) => stoodUnder(column, header)));
  if (!one || !other || !stoodUnder(one, other) || !stoodUnder(other, one)) return [];
  return [
    {
      sentence: `The values of the columns "${one.name}" and "${other.name}" have changed places.`,
      was: `"${other.gists[0]}" under "${one.name}"`,
      now: `"${one.gists[0]}" under "${one.name}"`,
    },
  ];
}

export const columns: EffectKind = {
  record(facts) {
    const all = facts.acts.length > 0 || facts.isFirst ? columnsOn(facts) : [];
    const field = (digests: string[]): string | undefined => digestsOf(digests, maxColumns * valuesKept);
    // The test may hide a column that it names, and the app remember that.
    const fixed = all.filter((column) => !isNamedIn(facts.allSteps, column));
    return {
      columns: field(fixed.map(({ digest }) => digest)),
      contents: field(all.flatMap((column) => samplesOf(column, all))),
    };
  },

  compare(baseline, facts) {
    const samples = digestsIn(baseline.contents);
    const all = samples.length > 0 ? columnsOn(facts) : [];
    return [
      ...lostColumn(digestsIn(baseline.columns), samples, all),
      ...emptiedColumns(samples, all),
      ...swappedColumns(samples, all),
    ];
  },
};
