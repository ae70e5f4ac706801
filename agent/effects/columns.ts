// A table keeps its columns. One that is renamed or replaced is not lost.
import { withoutDigits } from '../base/text.ts';
import { descendants, textOf } from '../driver/snapshot.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts } from './effects.ts';
import { isIgnored } from './lines.ts';

const maxColumns = 30;

/** Those of the page's first table, which a second one may or may not follow. */
function columnsOn({ after, named }: Facts): string[] {
  const headers = descendants(after.page).find(({ role }) => role === 'columnheader')?.parent?.children ?? [];
  const names = headers.map(textOf).filter((name) => name !== '' && !isIgnored(name, after));
  // Headers with digits are days, sizes or versions, which come with the data.
  return names.some((name) => withoutDigits(name) !== name) ? [] : names.map((name) => digestOf(named(name)));
}

export const columns: EffectKind = {
  record: (facts) => ({
    columns: facts.acts.length > 0 || facts.isFirst ? digestsOf(columnsOn(facts), maxColumns) : undefined,
  }),

  compare(baseline, facts) {
    const [had, has] = [digestsIn(baseline.columns), [...new Set(columnsOn(facts))]];
    if (has.length < 2 || has.length >= had.length || has.some((one) => !had.includes(one))) return [];
    const [was, now] = [`${had.length} columns`, `${has.length} columns`];
    return [{ sentence: `The table has ${now}, and used to have ${had.length}.`, was, now }];
  },
};
