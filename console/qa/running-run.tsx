import { CircleStop } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { ActiveRun, RunLine } from '../../agent/api/types.ts';
import { hasStatus, useApi } from '../lib/api.ts';
import { useAction } from '../lib/requests.ts';
import { linkTo } from '../lib/router.ts';
import { useStream } from '../lib/stream.ts';
import { BrowserPanel } from '../sessions/browser.tsx';
import { endingOf, useLive } from '../sessions/live.ts';
import { Screen } from '../sessions/screen.tsx';
import { Button } from '../ui/button.tsx';
import { ErrorNote, Note, Waiting, Warnings } from '../ui/feedback.tsx';
import { Facts, Moment, Page } from '../ui/page.tsx';
import { PausedStep } from './paused-step.tsx';
import { advance, noProgress } from './progress.ts';
import { toRuns } from './runs.tsx';
import { RunningTest, TestCard } from './test-card.tsx';
import { countsOf, rankOf, runName, tally, VerdictBadge } from './verdict.tsx';

export function RunningRun({ run, onEnd }: { run: ActiveRun; onEnd(): void }): ReactNode {
  const { runId, title, startedAt } = run;
  const api = useApi();
  const [progress, setProgress] = useState(noProgress);
  const [isCancelling, setCancelling] = useState(false);
  const error = useStream<RunLine>(`/api/qa/runs/${runId}/events`, {
    onLine(line, isFirst) {
      setProgress((old) => advance(isFirst ? noProgress : old, line));
      if (line.type === 'runEnded' && !line.problem) onEnd();
      return line.type === 'runEnded';
    },
  });
  // After a restart the server has the run's record but no event stream.
  const isOver = hasStatus(error, 404);
  const showRecord = useEffectEvent(onEnd);
  useEffect(() => void (isOver && showRecord()), [isOver]);

  const cancel = useAction(async () => {
    await api.request('POST', `/api/qa/runs/${runId}/cancel`);
    setCancelling(true);
  });
  const { pause, problem, sessionId } = progress;
  const state = error || problem ? 'unknown' : pause ? 'paused' : 'running';
  // Running tests come first, so that they stay beside the live view.
  const tests = Object.entries(progress.tests).toSorted(
    ([, a], [, b]) => (a.record ? rankOf(a.record) : -1) - (b.record ? rankOf(b.record) : -1),
  );
  const done = tests.flatMap(([, { record }]) => record ?? []);
  const soFar = tally(countsOf(done)).map(({ words }) => words);

  return (
    <Page
      title={runName(runId)}
      parent={toRuns}
      about={title}
      actions={
        !problem && (
          <Button icon={CircleStop} isBusy={cancel.isBusy || isCancelling} onClick={() => cancel.run()}>
            Cancel the run
          </Button>
        )
      }
    >
      <ErrorNote error={cancel.error ?? (isOver ? undefined : error)} />
      {problem && <Note tone="bad">The run broke off. {problem}</Note>}
      <Facts
        facts={{
          Verdict: <VerdictBadge verdict={problem ? 'broken' : state} />,
          'Tests done': `${done.length} of ${progress.total}`,
          'So far': soFar.join(', ') || undefined,
          Started: <Moment at={startedAt} />,
        }}
      />
      <Warnings warnings={progress.warnings} />
      <div className={pause ? 'watching paused' : 'watching'}>
        <div className="stack" aria-live="polite">
          {pause && <PausedStep key={JSON.stringify(pause)} {...pause} />}
          {(progress.doing || tests.length === 0) && <Waiting>{progress.doing ?? 'Starting'}</Waiting>}
          {tests.map(([key, test]) =>
            test.record ? <TestCard key={key} test={test.record} /> : <RunningTest key={key} {...test} state={state} />,
          )}
        </div>
        {/* Only the key may watch the browser of a QA run. */}
        {sessionId && !error && api.caller.may('key') && <Glimpse sessionId={sessionId} isPaused={Boolean(pause)} />}
      </div>
    </Page>
  );
}

function Glimpse({ sessionId, isPaused }: { sessionId: string; isPaused: boolean }): ReactNode {
  const live = useLive(sessionId);
  if (isPaused) return <BrowserPanel sessionId={sessionId} live={live} />;
  if (!live.frame && endingOf(live)) return null;
  return (
    <section className="card panel" aria-label="Browser">
      <Screen frame={live.frame} />
      <footer className="panel-foot">
        <span>
          <span className="dot good" /> Live
        </span>
        <a href={linkTo('sessions', sessionId)}>Open the session</a>
      </footer>
    </section>
  );
}
