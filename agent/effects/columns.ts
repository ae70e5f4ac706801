// A table keeps its columns, and what is in them. One that is renamed or replaced is not lost.
import { withoutDigits } from '../base/text.ts';
import { descendants, type PageNode, textOf } from '../driver/snapshot.ts';
import type { UnexpectedChange } from '../results/record.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts } from './effects.ts';
import { isIgnored } from './lines.ts';

const maxColumns = 30;
const leastRows = 3;

interface Column {
  name: string;
  digest: string;
  /** For each row, whether its cell has anything in it. Empty if the rows are too few to tell by. */
  filled: boolean[];
}

/** The columns of the page's first table. Later tables come and go with the data. */
function columnsOn({ after, named }: Facts): Column[] {
  const head = descendants(after.page).find(({ role }) => role === 'columnheader')?.parent;
  const headers = head?.children ?? [];
  const rows = (head?.parent?.children ?? []).filter((row) => row !== head && row.children.length === headers.length);
  const isFilled = (cell?: PageNode): boolean => Boolean(cell?.name || cell?.children.length);
  const all = headers.flatMap((header, index) => {
    const name = textOf(header);
    const filled = rows.length < leastRows ? [] : rows.map(({ children }) => isFilled(children[index]));
    return name === '' || isIgnored(name, after) ? [] : { name, digest: digestOf(named(name)), filled };
  });
  // Headers with digits are days, sizes or versions, which come with the data.
  return all.some(({ name }) => withoutDigits(name) !== name) ? [] : all;
}

function lostColumns(had: string[], columns: Column[]): UnexpectedChange[] {
  const has = [...new Set(columns.map(({ digest }) => digest))];
  if (has.length < 2 || has.length >= had.length || has.some((one) => !had.includes(one))) return [];
  const [was, now] = [`${had.length} columns`, `${has.length} columns`];
  return [{ sentence: `The table has ${now}, and used to have ${had.length}.`, was, now }];
}

export const columns: EffectKind = {
  record(facts) {
    const all = facts.acts.length > 0 || facts.isFirst ? columnsOn(facts) : [];
    const digestsFor = (some: Column[]): string | undefined =>
      digestsOf(
        some.map(({ digest }) => digest),
        maxColumns,
      );
    const full = all.filter(({ filled }) => filled.length > 0 && !filled.includes(false));
    return { columns: digestsFor(all), filled: digestsFor(full) };
  },

  compare(baseline, facts) {
    const all = columnsOn(facts);
    const emptied = all.filter(
      ({ digest, filled }) =>
        digestsIn(baseline.filled).includes(digest) && filled.length > 0 && !filled.includes(true),
    );
    return [
      ...lostColumns(digestsIn(baseline.columns), all),
      ...emptied.map(({ name }) => ({
        sentence: `The column "${name}" is empty.`,
        was: 'Filled in every row',
        now: 'Empty in every row',
      })),
    ];
  },
};
