import { unique } from '../base/text.ts';
import type { View } from '../driver/view.ts';
import type { UnexpectedChange } from '../results/record.ts';
import { carryOver } from './carry-over.ts';
import { codes } from './codes.ts';
import { columns } from './columns.ts';
import { echoes } from './echoes.ts';
import { digestsIn, type Facts, type StepEffects } from './effects.ts';
import { frame } from './frame.ts';
import { landing } from './landing.ts';
import { leftAlone } from './left-alone.ts';
import { leftovers } from './leftovers.ts';
import { order } from './order.ts';
import { outcome } from './outcome.ts';
import { placement } from './placement.ts';
import { requests } from './requests.ts';
import { revisit } from './revisit.ts';
import { styles } from './styles.ts';
import { sums } from './sums.ts';
import { tallies } from './tallies.ts';
import { trouble } from './trouble.ts';
import { values } from './values.ts';
import { zeros } from './zeros.ts';

const kinds = [
  landing,
  requests,
  outcome,
  leftAlone,
  placement,
  frame,
  revisit,
  values,
  sums,
  tallies,
  zeros,
  echoes,
  carryOver,
  leftovers,
  columns,
  order,
  codes,
  trouble,
  styles,
];

function didOf({ acts }: Facts): string | undefined {
  return unique(acts.map(({ command }) => command)).join(', ') || undefined;
}

export function effectsOf(step: string, facts: Facts): StepEffects {
  return Object.assign({ step, did: didOf(facts) }, ...kinds.map((kind) => kind.record(facts)));
}

/**
 * An app may finish a step after the page has settled, so what a later look finds changed is not recorded as unchanged.
 */
export function inHindsight(effects: StepEffects, facts: Facts, later: View): StepEffects {
  const factsThen = { ...facts, after: later };
  const again = {
    ...leftAlone.record(factsThen),
    ...placement.record(factsThen),
    ...values.record(factsThen),
    ...order.record(factsThen),
  };
  const stillSo = (field: 'leaves' | 'stays' | 'keeps' | 'sorted'): string | undefined =>
    digestsIn(effects[field])
      .filter((digest) => digestsIn(again[field]).includes(digest))
      .join(' ') || undefined;
  return {
    ...effects,
    leaves: stillSo('leaves'),
    stays: stillSo('stays'),
    keeps: stillSo('keeps'),
    sorted: stillSo('sorted'),
  };
}

export function changesFrom(baseline: StepEffects, facts: Facts): UnexpectedChange[] {
  return (baseline.did === didOf(facts) ? kinds : [trouble]).flatMap((kind) => kind.compare(baseline, facts));
}
