import { ChevronLeft, ChevronRight, History, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunList, RunSummary } from '../../agent/api/types.ts';
import { duration } from '../../util/format.ts';
import { useGet } from '../lib/requests.ts';
import { linkTo } from '../lib/router.ts';
import { useKept } from '../lib/work.ts';
import { Button } from '../ui/button.tsx';
import { Empty, WhenLoaded } from '../ui/feedback.tsx';
import { Moment, Page, Table } from '../ui/page.tsx';
import { runName, tally, VerdictBadge, verdicts } from './verdict.tsx';

export const toRuns = { title: 'Runs', href: linkTo('runs') };

export const newRunLink = (
  <a className="button primary" href={linkTo('qa')}>
    <Play /> New run
  </a>
);

export function Runs(): ReactNode {
  const [verdict, setVerdict] = useKept('runs-verdict', '');
  /** The `before` cursors of the pages visited, with the current page's first. */
  const [starts, setStarts] = useKept<string[]>('runs-starts', []);
  const query = new URLSearchParams({ ...(verdict && { verdict }), ...(starts[0] && { before: starts[0] }) });
  const list = useGet<RunList>(`/api/qa/runs?${query}`, { everyMs: 3_000 });
  const next = list.data?.next;
  // A run that is under way has no verdict yet, and is newer than any on a later page.
  const active = query.size === 0 ? (list.data?.active ?? []) : [];

  function filter(chosen: string): void {
    setVerdict(chosen);
    setStarts([]);
  }

  return (
    <Page
      title="Runs"
      about="From this console and from the command line, newest first."
      actions={
        <>
          <select aria-label="Verdict" value={verdict} onChange={(event) => filter(event.target.value)}>
            <option value="">Any verdict</option>
            {(['passed', 'healed', 'failed', 'broken', 'cancelled'] as const).map((name) => (
              <option key={name} value={name}>
                {verdicts[name].label}
              </option>
            ))}
          </select>
          {newRunLink}
        </>
      }
    >
      <WhenLoaded from={list}>
        {({ runs }) =>
          active.length + runs.length > 0 ? (
            <Table columns={['Verdict', 'Run', '~Tests', '~Model calls', '~Time', 'Started']}>
              {active.map(({ runId, title, startedAt }) => (
                <Row key={runId} run={{ runId, title, startedAt }} />
              ))}
              {runs.map((run) => (
                <Row key={run.runId} run={run} />
              ))}
            </Table>
          ) : (
            <div className="card">
              <Empty icon={History} title={verdict ? 'No run has that verdict' : 'No runs yet'}>
                Each run is kept here with its steps, checks and screenshots.
              </Empty>
            </div>
          )
        }
      </WhenLoaded>
      {(next || starts.length > 0) && (
        <div className="row end">
          <Button icon={ChevronLeft} disabled={starts.length === 0} onClick={() => setStarts(starts.slice(1))}>
            Newer
          </Button>
          <Button disabled={!next} onClick={() => next && setStarts([next, ...starts])}>
            Older <ChevronRight />
          </Button>
        </div>
      )}
    </Page>
  );
}

function Row({ run }: { run: Pick<RunSummary, 'runId' | 'title' | 'startedAt'> & Partial<RunSummary> }): ReactNode {
  const { runId, title, startedAt, verdict = 'running', tests = 1, counts = {}, modelCalls, durationMs, product } = run;
  return (
    <tr>
      <td>
        <VerdictBadge verdict={verdict} />
      </td>
      <td className="main">
        <a className="row-link clamp" href={linkTo('runs', runId)}>
          {title || 'No tests'} {tests > 1 && <span className="subtle">and {tests - 1} more</span>}
        </a>
        <small>{[runName(runId), product].filter(Boolean).join(' · ')}</small>
      </td>
      <td className="optional">
        {tally(counts)
          .map(({ words }) => words)
          .join(', ')}
      </td>
      <td className="optional">{modelCalls}</td>
      <td className="optional">{durationMs !== undefined && duration(durationMs)}</td>
      <td>
        <Moment at={startedAt} />
      </td>
    </tr>
  );
}
