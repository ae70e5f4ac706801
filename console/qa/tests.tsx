import { FlaskConical, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TestHistory, TestSummary } from '../../agent/api/types.ts';
import { duration } from '../../util/format.ts';
import { useGet } from '../lib/requests.ts';
import { linkTo } from '../lib/router.ts';
import { useKept } from '../lib/work.ts';
import { Badge, Empty, WhenLoaded } from '../ui/feedback.tsx';
import { matches, SearchBox } from '../ui/field.tsx';
import { keyed } from '../ui/keyed.ts';
import { Facts, Moment, Page, Table } from '../ui/page.tsx';
import { newRunLink } from './runs.tsx';
import { failureClasses, originOf, runName, Streak, VerdictBadge } from './verdict.tsx';

/** A test that was only ever cancelled or skipped has no figures. */
function figuresOf({ recent, passRate, medianMs }: TestSummary): Record<string, ReactNode> {
  if (recent.length === 0) return {};
  return {
    History: <Streak recent={recent} />,
    Passes: `${Math.round(passRate * 100)}%`,
    'Usual time': duration(medianMs),
  };
}

export function Tests(): ReactNode {
  const tests = useGet<TestSummary[]>('/api/qa/tests');
  const [search, setSearch] = useKept('tests-search', '');
  const found = tests.data?.filter(({ name, location, product }) => matches(search, name, location, product)) ?? [];
  const hasAny = Boolean(tests.data?.length);
  return (
    <Page
      title="Tests"
      about="How each test has done in its last 20 runs, worst first."
      actions={hasAny && <SearchBox label="Search tests" value={search} onChange={setSearch} />}
    >
      <WhenLoaded from={tests}>
        {() =>
          found.length > 0 ? (
            <Table columns={['Latest', 'Test', '~History', 'Passes', '~Last run']}>
              {found.map((test) => (
                <Row key={test.testId} {...test} />
              ))}
            </Table>
          ) : (
            <div className="card">
              {hasAny ? (
                <Empty icon={SearchX} title="No test matches" />
              ) : (
                <Empty icon={FlaskConical} title="No test has run yet" action={newRunLink}>
                  After a few runs, this shows which tests fail, since when, and which are flaky.
                </Empty>
              )}
            </div>
          )
        }
      </WhenLoaded>
    </Page>
  );
}

function Row(test: TestSummary): ReactNode {
  const { testId, name, location, product, last, flaky, quarantined } = test;
  const figures = figuresOf(test);
  return (
    <tr>
      <td>
        <VerdictBadge verdict={last.verdict} />
      </td>
      <td className="main">
        <a className="row-link" href={linkTo('tests', testId)}>
          {name}
        </a>{' '}
        {flaky && <Badge tone="warn">Flaky</Badge>} {quarantined && <Badge>Quarantined</Badge>}
        <small>{[originOf(location), product].filter(Boolean).join(' · ')}</small>
      </td>
      <td className="optional">{figures.History}</td>
      <td>{figures.Passes}</td>
      <td className="optional">
        <Moment at={last.startedAt} />
      </td>
    </tr>
  );
}

export function TestPage({ id }: { id: string }): ReactNode {
  const history = useGet<TestHistory>(`/api/qa/tests/${encodeURIComponent(id)}`);
  const known = history.data?.test;
  return (
    <Page
      title={known?.name ?? 'Test'}
      about={known && originOf(known.location)}
      parent={{ title: 'Tests', href: linkTo('tests') }}
    >
      <WhenLoaded from={history}>
        {({ test, results }) => (
          <>
            <Facts
              facts={{
                Latest: <VerdictBadge verdict={test.last.verdict} />,
                ...figuresOf(test),
                'Failing since': test.failingSince && (
                  <a href={linkTo('runs', test.failingSince)}>{runName(test.failingSince)}</a>
                ),
              }}
            />
            <Table columns={['Verdict', 'Run', '~Model calls', '~Time', 'Started']}>
              {keyed(results).map(([key, result]) => (
                <tr key={key}>
                  <td>
                    <VerdictBadge verdict={result.verdict} />
                  </td>
                  <td className="main">
                    <a className="row-link" href={linkTo('runs', result.runId)}>
                      {runName(result.runId)}
                    </a>{' '}
                    {result.retried && <Badge tone="warn">After a retry</Badge>}
                    {result.failureClass && <Badge>{failureClasses[result.failureClass]}</Badge>}
                    <small className="clamp">{result.reason}</small>
                  </td>
                  <td className="optional">{result.modelCalls}</td>
                  <td className="optional">{duration(result.durationMs)}</td>
                  <td>
                    <Moment at={result.startedAt} />
                  </td>
                </tr>
              ))}
            </Table>
          </>
        )}
      </WhenLoaded>
    </Page>
  );
}
