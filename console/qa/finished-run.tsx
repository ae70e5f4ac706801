import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Publication, RunRecord, TestVerdict } from '../../agent/api/types.ts';
import { counted, duration } from '../../util/format.ts';
import { useApi } from '../lib/api.ts';
import { saveAs } from '../lib/files.ts';
import { useAction } from '../lib/requests.ts';
import { linkTo } from '../lib/router.ts';
import { useKept } from '../lib/work.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNote, Note, Warnings } from '../ui/feedback.tsx';
import { keyed } from '../ui/keyed.ts';
import { Facts, Moment, Page } from '../ui/page.tsx';
import { toRuns } from './runs.tsx';
import { TestCard } from './test-card.tsx';
import { countsOf, rankOf, runName, tally, VerdictBadge, VerdictIcon } from './verdict.tsx';

export function FinishedRun({ record, publications }: { record: RunRecord; publications: Publication[] }): ReactNode {
  const api = useApi();
  const { runId, tests, review } = record;
  const download = useAction(async () => saveAs(`${runId}.html`, await api.file(`/api/qa/runs/${runId}/report`)));
  const steps = tests.flatMap((test) => test.steps);
  const checks = [...steps, ...tests.flatMap((test) => test.objectiveResult ?? [])].flatMap((step) => step.checks);
  const share = <Item,>(all: Item[], counts: (item: Item) => boolean): string | undefined =>
    all.length > 0 ? `${all.filter(counts).length} of ${all.length}` : undefined;

  return (
    <Page
      title={runName(runId)}
      parent={toRuns}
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
      <TestCards {...record} />
      {review?.learned.map(({ id, kind, text }) => (
        <Note key={id} tone="muted" action={api.caller.may('admin') && <a href={linkTo('knowledge', id)}>Open</a>}>
          <strong>Learned a {kind}:</strong> {text}
        </Note>
      ))}
    </Page>
  );
}

function TestCards({ runId, tests }: RunRecord): ReactNode {
  const [only, setOnly] = useKept<TestVerdict | undefined>(`run-filter:${runId}`, undefined);
  const shown = keyed(tests)
    .filter(([, { verdict }]) => verdict === (only ?? verdict))
    .toSorted(([, a], [, b]) => rankOf(a) - rankOf(b));
  return (
    <>
      {tests.length > 1 && (
        <fieldset className="segmented" aria-label="Tests by verdict">
          <Button kind="quiet" aria-pressed={!only} onClick={() => setOnly(undefined)}>
            {counted(tests.length, 'test')}
          </Button>
          {tally(countsOf(tests)).map(({ verdict, words }) => (
            <Button
              key={verdict}
              kind="quiet"
              aria-label={words}
              aria-pressed={verdict === only}
              onClick={() => setOnly(verdict)}
            >
              <VerdictIcon verdict={verdict} />
              {words}
            </Button>
          ))}
        </fieldset>
      )}
      <div className="stack tight">
        {shown.map(([place, test], index) => (
          // One open test shows its evidence at once. Several would bury the list of what else went wrong.
          <TestCard
            key={place}
            test={test}
            place={place}
            isOpen={tests.length === 1 || (index === 0 && test.verdict !== 'passed')}
          />
        ))}
      </div>
    </>
  );
}

function describe(publication: Publication, runId: string): string {
  const later = `To post the result: baas runs publish ${runId}`;
  if (publication.state === 'not_posted') return `was not updated in full. ${publication.error} ${later}`;
  if (publication.state === 'dry_run') return `was left as it is. ${later}`;
  return `has the result as a comment. ${publication.status}`;
}
