import { Radar, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { WatchedTicket, Watching, WatchStatus } from '../../agent/api/types.ts';
import { useApi } from '../lib/api.ts';
import { useAction, useGet } from '../lib/requests.ts';
import { linkTo } from '../lib/router.ts';
import { Button } from '../ui/button.tsx';
import { Badge, Empty, ErrorNote, Note, WhenLoaded } from '../ui/feedback.tsx';
import { Facts, Moment, Page, Table } from '../ui/page.tsx';
import { runName, VerdictBadge } from './verdict.tsx';

const holdUps = { unposted: 'Not yet posted', deferred: 'Waits for model calls', stalled: 'Will be tried again' };

export function Watch(): ReactNode {
  const api = useApi();
  const watching = useGet<Watching>('/api/qa/watch', { everyMs: 2_000 });
  const poll = useAction(() => api.request('POST', '/api/qa/watch/poll').then(watching.reload));
  return (
    <Page
      title="Watch"
      about={watching.data?.watch?.tracker ?? 'Tests tickets as they reach a status or a label.'}
      actions={
        watching.data?.watch?.query && (
          <Button icon={RefreshCw} isBusy={poll.isBusy} onClick={() => poll.run()}>
            Poll now
          </Button>
        )
      }
    >
      <ErrorNote error={poll.error} />
      <WhenLoaded from={watching}>
        {({ watch }) =>
          watch ? (
            <Status {...watch} />
          ) : (
            <div className="card">
              <Empty icon={Radar} title="No tickets are watched">
                Start the server with a tracker's settings and a query, such as{' '}
                <code>WATCH_QUERY="repo:acme/shop label:qa"</code>.
              </Empty>
            </div>
          )
        }
      </WhenLoaded>
    </Page>
  );
}

function Status({
  query,
  status,
  label,
  webhookUrl,
  lastPoll,
  callsToday,
  callsPerDay,
  tickets,
}: WatchStatus): ReactNode {
  return (
    <>
      {lastPoll?.problem && <Note tone="bad">The last poll failed. {lastPoll.problem}</Note>}
      <Facts
        facts={{
          Query: query,
          Status: status,
          Label: label,
          'Last poll': query && lastPoll && <Moment at={lastPoll.at} />,
          Webhooks: webhookUrl,
          'Model calls today': `${callsToday} of ${callsPerDay}`,
        }}
      />
      {tickets.length > 0 ? (
        <Table columns={['Result', 'Ticket', '~Run', 'When']}>
          {tickets.map((ticket) => (
            <Row key={ticket.key} ticket={ticket} />
          ))}
        </Table>
      ) : (
        <div className="card">
          <Empty icon={Radar} title="No ticket has come yet" />
        </div>
      )}
    </>
  );
}

function Row({
  ticket: { key, url, summary, state, verdict, detail, runId, at },
}: {
  ticket: WatchedTicket;
}): ReactNode {
  return (
    <tr>
      <td>
        {state === 'testing' || state === 'tested' ? (
          <VerdictBadge verdict={state === 'tested' && verdict ? verdict : 'running'} />
        ) : (
          <Badge tone="warn">{holdUps[state]}</Badge>
        )}
      </td>
      <td className="main">
        <span className="clamp">
          <a href={url} target="_blank" rel="noreferrer">
            {key}
          </a>{' '}
          {summary}
        </span>
        <small>{detail}</small>
      </td>
      <td className="optional">{runId && <a href={linkTo('runs', runId)}>{runName(runId)}</a>}</td>
      <td>
        <Moment at={at} />
      </td>
    </tr>
  );
}
