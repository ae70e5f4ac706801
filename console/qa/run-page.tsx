import { CircleStop, Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ActiveRun, Publication, RunDetail, RunLine, RunRecord } from '../../agent/api/types.ts';
import { hasStatus, useApi } from '../lib/api.ts';
import { saveAs } from '../lib/files.ts';
import { duration } from '../lib/format.ts';
import { useAction, useGet } from '../lib/requests.ts';
import { linkTo } from '../lib/router.ts';
import { useStream } from '../lib/stream.ts';
import { useLive } from '../sessions/live.ts';
import { Screen } from '../sessions/screen.tsx';
import { Button } from '../ui/button.tsx';
import { ErrorNote, Note, Waiting, WhenLoaded } from '../ui/feedback.tsx';
import { keyed } from '../ui/keyed.ts';
import { Facts, Moment, Page } from '../ui/page.tsx';
import { RunIdContext } from './evidence.tsx';
import { PausedStep } from './paused-step.tsx';
import { advance, noProgress } from './progress.ts';
import { RunningTest, TestCard, Warnings } from './test-card.tsx';
import { runName, VerdictBadge } from './verdict.tsx';

const parent = { title: 'Runs', href: linkTo('runs') };

export function RunPage({ id }: { id: string }): ReactNode {
  const detail = useGet<RunDetail>(`/api/qa/runs/${encodeURIComponent(id)}`);
  const { data } = detail;
  return (
    <RunIdContext value={id}>
      {!data ? (
        <Page title={runName(id)} parent={parent}>
          <WhenLoaded from={detail}>{() => null}</WhenLoaded>
        </Page>
      ) : 'active' in data ? (
        <Running run={data.active} onEnd={detail.reload} />
      ) : (
        <Finished {...data} />
      )}
    </RunIdContext>
  );
}

function Running({ run: { runId, title, startedAt }, onEnd }: { run: ActiveRun; onEnd(): void }): ReactNode {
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
  const cancel = useAction(async () => {
    await api.request('POST', `/api/qa/runs/${runId}/cancel`);
    setCancelling(true);
  });
  const tests = Object.entries(progress.tests);
  const done = tests.filter(([, { record }]) => record).length;

  return (
    <Page
      title={runName(runId)}
      parent={parent}
      about={title}
      actions={
        !progress.problem && (
          <Button icon={CircleStop} isBusy={cancel.isBusy || isCancelling} onClick={() => cancel.run()}>
            Cancel the run
          </Button>
        )
      }
    >
      <ErrorNote error={cancel.error ?? error} retry={hasStatus(error, 404) ? onEnd : undefined} />
      {progress.problem && <Note tone="bad">The run broke off. {progress.problem}</Note>}
      <Facts
        facts={{
          Verdict: <VerdictBadge verdict={progress.problem ? 'broken' : 'running'} />,
          'Tests done': `${done} of ${progress.total}`,
          Started: <Moment at={startedAt} />,
        }}
      />
      <Warnings warnings={progress.warnings} />
      <div className="watching">
        <div className="stack" aria-live="polite">
          {progress.pause && <PausedStep key={JSON.stringify(progress.pause)} {...progress.pause} />}
          {tests.map(([key, test]) =>
            test.record ? <TestCard key={key} test={test.record} /> : <RunningTest key={key} {...test} />,
          )}
          {(progress.doing || tests.length === 0) && <Waiting>{progress.doing ?? 'Starting'}</Waiting>}
        </div>
        {progress.sessionId && <Glimpse sessionId={progress.sessionId} />}
      </div>
    </Page>
  );
}

/** Only the key may watch the browser of a QA run, so a token sees the steps without it. */
function Glimpse({ sessionId }: { sessionId: string }): ReactNode {
  const { frame, error } = useLive(sessionId);
  if (!frame && error) return null;
  return (
    <section className="card panel" aria-label="Browser">
      <Screen frame={frame} />
      <footer className="panel-foot">
        <span>
          <span className="dot good" /> Live
        </span>
        <a href={linkTo('sessions', sessionId)}>Open the session</a>
      </footer>
    </section>
  );
}

function Finished({ record, publications }: { record: RunRecord; publications: Publication[] }): ReactNode {
  const api = useApi();
  const { runId, tests, review } = record;
  const download = useAction(async () => saveAs(`${runId}.html`, await api.file(`/api/qa/runs/${runId}/report`)));
  const steps = tests.flatMap((test) => test.steps);
  const checks = [...steps, ...tests.flatMap((test) => test.objectiveResult ?? [])].flatMap((step) => step.checks);
  const share = <Item,>(all: Item[], counts: (item: Item) => boolean): string =>
    `${all.filter(counts).length} of ${all.length}`;
  const isFine = (verdict: string): boolean => verdict === 'passed' || verdict === 'skipped';

  return (
    <Page
      title={runName(runId)}
      parent={parent}
      about={[runId, record.product, ...record.models].filter(Boolean).join(' · ')}
      actions={
        <Button icon={Download} isBusy={download.isBusy} onClick={() => download.run()}>
          Report
        </Button>
      }
    >
      <ErrorNote error={download.error} />
      <Facts
        facts={{
          Verdict: <VerdictBadge verdict={record.verdict} />,
          'Tests passed': share(tests, ({ verdict }) => verdict === 'passed' || verdict === 'healed'),
          'Checks held': share(checks, ({ outcome }) => outcome === 'held'),
          'Steps from memory': share(steps, ({ rung }) => rung === 'remembered'),
          'Model calls': record.modelCalls,
          Time: duration(record.durationMs),
          Started: <Moment at={record.startedAt} />,
        }}
      />
      {publications.map((publication) => (
        <Note key={publication.key} tone={publication.state === 'not_posted' ? 'warn' : 'info'}>
          <strong>{publication.key}</strong> {describe(publication, runId)}
        </Note>
      ))}
      <Warnings warnings={record.warnings} />
      {keyed(tests)
        .toSorted(([, a], [, b]) => Number(isFine(a.verdict)) - Number(isFine(b.verdict)))
        .map(([key, test]) => (
          <TestCard key={key} test={test} place={key} isOpen={tests.length === 1 || !isFine(test.verdict)} />
        ))}
      {review?.learned.map(({ id, kind, text }) => (
        <Note key={id} tone="muted" action={<a href={linkTo('knowledge', id)}>Open</a>}>
          <strong>Learned a {kind}:</strong> {text}
        </Note>
      ))}
    </Page>
  );
}

function describe(publication: Publication, runId: string): string {
  const later = `To post the result: baas runs publish ${runId}`;
  if (publication.state === 'not_posted') return `was not updated in full. ${publication.error} ${later}`;
  if (publication.state === 'dry_run') return `was left as it is. ${later}`;
  return `has the result as a comment. ${publication.status}`;
}
