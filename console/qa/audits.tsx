import { CircleStop, Download, ShieldCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Audit, AuditList, AuditProgress, TestAudit, TestFile } from '../../agent/api/types.ts';
import { counted } from '../../util/format.ts';
import { useApi } from '../lib/api.ts';
import { saveAs } from '../lib/files.ts';
import { useAction, useGet } from '../lib/requests.ts';
import { linkTo } from '../lib/router.ts';
import { Button } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Disclosure } from '../ui/disclosure.tsx';
import { Badge, Empty, ErrorNote, Note, WhenLoaded } from '../ui/feedback.tsx';
import { Field } from '../ui/field.tsx';
import { keyed } from '../ui/keyed.ts';
import { Facts, Moment, Page, Table } from '../ui/page.tsx';
import { AppField, useApp } from './app-field.tsx';
import { runName, VerdictIcon } from './verdict.tsx';

function Score({ tests }: { tests: TestAudit[] }): ReactNode {
  const faults = tests.flatMap((test) => test.faults);
  const caught = faults.filter((fault) => fault.caught).length;
  const isWhole = !tests.some(({ problem }) => problem);
  if (faults.length === 0) return isWhole ? <Badge>No fault to try</Badge> : <Badge tone="warn">Not audited</Badge>;
  return (
    <Badge tone={caught < faults.length ? 'bad' : isWhole ? 'good' : 'warn'}>
      Catches {caught} of {faults.length}
    </Badge>
  );
}

export function Audits(): ReactNode {
  const list = useGet<AuditList>('/api/qa/audits', { everyMs: 1_500 });
  const [isAsking, setAsking] = useState(false);
  const mayStart = useApi().caller.may('admin');
  return (
    <Page
      title="Audits"
      about="Replays passing tests against injected faults, and says which they would miss."
      actions={
        mayStart && (
          <Button
            kind="primary"
            icon={ShieldCheck}
            disabled={list.data?.latest?.isRunning}
            onClick={() => setAsking(true)}
          >
            New audit
          </Button>
        )
      }
    >
      <WhenLoaded from={list}>
        {({ latest, audits }) => (
          <>
            {latest && <Latest {...latest} onChange={list.reload} />}
            {audits.length > 0 ? (
              <Table columns={['Result', 'Audit', 'Started']}>
                {audits.map(({ id, tests, startedAt }) => (
                  <tr key={id}>
                    <td>
                      <Score tests={tests} />
                    </td>
                    <td className="main">
                      <a className="row-link clamp" href={linkTo('audits', id)}>
                        {tests.length === 1 ? tests[0]?.name : counted(tests.length, 'test')}
                      </a>
                      <small>{runName(id)}</small>
                    </td>
                    <td>
                      <Moment at={startedAt} />
                    </td>
                  </tr>
                ))}
              </Table>
            ) : (
              !latest?.isRunning && (
                <div className="card">
                  <Empty icon={ShieldCheck} title="No audits yet">
                    A test that passes has not shown that it can fail. An audit does.
                  </Empty>
                </div>
              )
            )}
          </>
        )}
      </WhenLoaded>
      {isAsking && <NewAudit onStarted={list.reload} onClose={() => setAsking(false)} />}
    </Page>
  );
}

function NewAudit({ onStarted, onClose }: { onStarted(): Promise<void>; onClose(): void }): ReactNode {
  const api = useApi();
  const appIn = useApp();
  const found = useGet<TestFile[]>('/api/qa/test-files');
  const files = (found.data ?? []).filter(({ problem }) => !problem);
  async function start(field: (name: string) => string): Promise<void> {
    if (files.length === 0) throw new Error('This project has no tests to audit.');
    const chosen = field('file') ? [field('file')] : files.map(({ path }) => path);
    const body = { ...appIn(field('app')), files: chosen, fix: field('fix') !== '', repeatWrites: true };
    await api.request('POST', '/api/qa/audits', { body });
    await onStarted();
  }
  return (
    <FormDialog title="New audit" verb="Repeat the writes and audit" onSubmit={start} onClose={onClose}>
      <Note tone="warn">
        An audit runs each test many times, and repeats its writes. Some of those writes are spoilt on purpose. Use an
        app whose data you can lose.
      </Note>
      <AppField draft="audit-app" />
      <WhenLoaded from={found}>
        {() => (
          <Field label="Tests">
            {(control) => (
              <select {...control} name="file">
                <option value="">All {counted(files.length, 'file')}</option>
                {files.map(({ path, names, suite }) => (
                  <option key={path} value={path}>
                    {suite ?? names.join(', ')}
                  </option>
                ))}
              </select>
            )}
          </Field>
        )}
      </WhenLoaded>
      <label className="check">
        <input type="checkbox" name="fix" /> Add the steps that are proved to close a gap
      </label>
    </FormDialog>
  );
}

function Latest({ isRunning, id, current, tests, problem, onChange }: AuditProgress & { onChange(): void }): ReactNode {
  const api = useApi();
  const cancel = useAction(() => api.request('POST', '/api/qa/audits/cancel').then(onChange));
  if (problem) return <Note tone="warn">{problem}</Note>;
  if (!isRunning) {
    return (
      <Note tone="info" action={<a href={linkTo('audits', id ?? '')}>See the result</a>}>
        The audit has ended.
      </Note>
    );
  }
  return (
    <>
      <ErrorNote error={cancel.error} />
      <div className="card line" role="status">
        <VerdictIcon verdict="running" />
        <div className="grow">
          <strong>{current ? `Auditing ${current}` : 'Starting'}</strong>
          <small>Each fault takes a run of its test. You can leave this page meanwhile.</small>
        </div>
        <Button
          icon={CircleStop}
          disabled={!api.caller.may('admin')}
          isBusy={cancel.isBusy}
          onClick={() => cancel.run()}
        >
          Cancel the audit
        </Button>
      </div>
      {keyed(tests).map(([key, test]) => (
        <AuditedTest key={key} test={test} />
      ))}
    </>
  );
}

export function AuditPage({ id }: { id: string }): ReactNode {
  const api = useApi();
  const path = `/api/qa/audits/${encodeURIComponent(id)}`;
  const audit = useGet<Audit>(path);
  const download = useAction(async () => saveAs(`audit-${id}.html`, await api.file(`${path}/report`)));
  return (
    <Page
      title={runName(id)}
      parent={{ title: 'Audits', href: linkTo('audits') }}
      about="Each fault was injected alone, during the step with that number."
      actions={
        <Button icon={Download} isBusy={download.isBusy} onClick={() => download.run()}>
          Report
        </Button>
      }
    >
      <ErrorNote error={download.error} />
      <WhenLoaded from={audit}>
        {({ tests, startedAt }) => (
          <>
            <Facts
              facts={{ Faults: <Score tests={tests} />, Tests: tests.length, Started: <Moment at={startedAt} /> }}
            />
            {keyed(tests.toSorted((a, b) => (a.score ?? 0.999) - (b.score ?? 0.999))).map(([key, test]) => (
              <AuditedTest key={key} test={test} />
            ))}
          </>
        )}
      </WhenLoaded>
    </Page>
  );
}

function AuditedTest({ test }: { test: TestAudit }): ReactNode {
  const { name, location, score, faults, problem, added } = test;
  const summary = (
    <>
      <Score tests={[test]} />
      <div className="grow">
        <h2>{name}</h2>
        <small>{location}</small>
      </div>
    </>
  );
  return (
    <Disclosure className="card test" summary={summary} startsOpen={score !== 1 || Boolean(added)}>
      <div className="stack tight findings">
        {problem && <Note tone="warn">{problem}</Note>}
        {added && <Note tone="good">Added to the test: {added.join('; ')}</Note>}
      </div>
      {keyed(faults.toSorted((a, b) => Number(a.caught) - Number(b.caught))).map(
        ([key, { kind, step, description, caught, reason, advice }]) => (
          <div key={key} className="step">
            <header>
              <VerdictIcon verdict={caught ? 'success' : 'failed'} label={caught ? 'Caught' : 'Missed'} />
              <span className="figure number">{step}</span>
              <div className="grow">
                <p>{description}</p>
                <small>{caught ? reason : `To catch it: ${advice}`}</small>
              </div>
              <span className="optional">
                <Badge>{kind}</Badge>
              </span>
            </header>
          </div>
        ),
      )}
    </Disclosure>
  );
}
