import {
  Ban,
  Bandage,
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleX,
  LoaderCircle,
  type LucideIcon,
  TimerOff,
  TriangleAlert,
  Unplug,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { FailureClass, StepVerdict, TestRecord, TestVerdict } from '../../agent/api/types.ts';
import { Badge, type Tone } from '../ui/feedback.tsx';
import { keyed } from '../ui/keyed.ts';

/** Shown until there is a verdict. `unknown` means that the server does not answer. */
export type Ongoing = 'running' | 'paused' | 'unknown';

type Verdict = TestVerdict | StepVerdict | Ongoing;

export const verdicts: Record<Verdict, { label: string; tone: Tone; icon: LucideIcon }> = {
  running: { label: 'Running', tone: 'info', icon: LoaderCircle },
  paused: { label: 'Paused', tone: 'warn', icon: CirclePause },
  unknown: { label: 'Not known', tone: 'muted', icon: Unplug },
  passed: { label: 'Passed', tone: 'good', icon: CircleCheck },
  success: { label: 'Passed', tone: 'good', icon: CircleCheck },
  healed: { label: 'Healed', tone: 'info', icon: Bandage },
  failed: { label: 'Failed', tone: 'bad', icon: CircleX },
  timeout: { label: 'Timed out', tone: 'bad', icon: TimerOff },
  broken: { label: 'Broken', tone: 'warn', icon: TriangleAlert },
  test_broken: { label: 'Test is broken', tone: 'warn', icon: TriangleAlert },
  cancelled: { label: 'Cancelled', tone: 'muted', icon: Ban },
  skipped: { label: 'Skipped', tone: 'muted', icon: CircleDashed },
};

const worstFirst: TestVerdict[] = ['failed', 'timeout', 'broken', 'cancelled', 'healed', 'passed', 'skipped'];

/** Lower is worse. Quarantined tests sort after those that fail the run. */
export function rankOf({ verdict, quarantined, flaky }: TestRecord): number {
  const rank = Math.max(worstFirst.indexOf(verdict), quarantined ? worstFirst.indexOf('cancelled') : 0);
  return rank * 2 + (flaky ? 0 : 1);
}

type Counts = Partial<Record<TestVerdict, number>>;

export function countsOf(tests: TestRecord[]): Counts {
  const counts: Counts = {};
  for (const { verdict } of tests) counts[verdict] = (counts[verdict] ?? 0) + 1;
  return counts;
}

/** Worst first, such as "2 failed". */
export function tally(counts: Counts): { verdict: TestVerdict; words: string }[] {
  return worstFirst
    .filter((verdict) => counts[verdict])
    .map((verdict) => ({ verdict, words: `${counts[verdict]} ${verdicts[verdict].label.toLowerCase()}` }));
}

export const failureClasses: Record<FailureClass, string> = {
  app_bug: 'A bug in the app',
  test_bug: 'A fault in the test',
  flake: 'A flake',
  environment: 'The environment',
};

export function VerdictBadge({ verdict }: { verdict: Verdict }): ReactNode {
  const { label, tone, icon: Icon } = verdicts[verdict];
  return (
    <Badge tone={tone}>
      <Icon className={verdict === 'running' ? 'spin' : undefined} />
      {label}
    </Badge>
  );
}

export function VerdictIcon({
  verdict,
  label = verdicts[verdict].label,
}: {
  verdict: Verdict;
  label?: string;
}): ReactNode {
  const { tone, icon: Icon } = verdicts[verdict];
  return <Icon className={verdict === 'running' ? `${tone} spin` : tone} role="img" aria-label={label} />;
}

/** `recent` is newest first. The newest is drawn on the right. */
export function Streak({ recent }: { recent: TestVerdict[] }): ReactNode {
  const label = `Newest first: ${recent.map((verdict) => verdicts[verdict].label).join(', ')}`;
  return (
    <span className="streak" role="img" aria-label={label}>
      {keyed(recent.toReversed()).map(([key, verdict]) => (
        <span key={key} className={verdicts[verdict].tone} />
      ))}
    </span>
  );
}

/** The two words of a run's id. */
export function runName(runId: string): string {
  return runId.replace(/^[\d-]+/, '');
}

export function originOf(location: string): string {
  return location.startsWith('.baas/typed/') ? 'Typed in the console' : location;
}
