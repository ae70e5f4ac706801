import type { ReactNode } from 'react';
import type { RunDetail } from '../../agent/api/types.ts';
import { useGet } from '../lib/requests.ts';
import { WhenLoaded } from '../ui/feedback.tsx';
import { Page } from '../ui/page.tsx';
import { RunIdContext } from './evidence.tsx';
import { FinishedRun } from './finished-run.tsx';
import { RunningRun } from './running-run.tsx';
import { toRuns } from './runs.tsx';
import { runName } from './verdict.tsx';

export function RunPage({ id }: { id: string }): ReactNode {
  const detail = useGet<RunDetail>(`/api/qa/runs/${encodeURIComponent(id)}`, {
    // The review adds learned facts to the record after the verdict, so poll until it ends.
    everyMs: (data) => (data && 'record' in data && data.isInReview ? 2_000 : undefined),
  });
  const { data, error } = detail;
  return (
    <RunIdContext value={id}>
      {data && 'record' in data ? (
        <FinishedRun {...data} />
      ) : data && !error ? (
        <RunningRun run={data.active} onEnd={detail.reload} />
      ) : (
        <Page title={runName(id)} parent={toRuns}>
          <WhenLoaded from={detail}>{() => null}</WhenLoaded>
        </Page>
      )}
    </RunIdContext>
  );
}
