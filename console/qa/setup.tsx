import { PlugZap, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Project, Service } from '../../agent/api/types.ts';
import type { StatusReply } from '../../sdk/index.ts';
import { useApi } from '../lib/api.ts';
import { useAction, useGet } from '../lib/requests.ts';
import { linkTo } from '../lib/router.ts';
import { useKept } from '../lib/work.ts';
import { Button } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Badge, ErrorNote, Note, type Tone, WhenLoaded } from '../ui/feedback.tsx';
import { Moment, Page } from '../ui/page.tsx';
import { useProject } from './project.tsx';

const states: Record<Service['state'], [label: string, tone: Tone]> = {
  missing: ['Not set up', 'muted'],
  set: ['Set, not tried', 'info'],
  working: ['Working', 'good'],
  faulty: ['Not working', 'bad'],
};

export function Setup(): ReactNode {
  const { folder, problem } = useProject();
  return (
    <Page title="Setup" about={`The project in ${folder}`}>
      <Server />
      {problem ? (
        <Note tone="bad">{problem}</Note>
      ) : (
        <>
          <Services />
          <Targets />
        </>
      )}
      <Logins />
    </Page>
  );
}

/** Why the server is not ready, by the state of its browser. */
const unreadiness: Record<StatusReply['status']['browserStatus'], string> = {
  ready: 'The server is shutting down.',
  unknown: 'Its browser is starting.',
  unavailable: 'Its browser did not start, so no test can run. On its machine, "baas doctor" says why.',
};

function Server(): ReactNode {
  const reply = useGet<StatusReply>('/api/status', { everyMs: 3_000 });
  return (
    <Group title="Server">
      <WhenLoaded from={reply}>
        {({ version, ready, status }) => {
          const isWorking = ready && !reply.error;
          const reason = reply.error ? 'Its state is not known.' : unreadiness[status.browserStatus];
          return (
            <Line name={`BaaS ${version}`} detail={isWorking ? 'Its browser is ready for tests.' : reason}>
              <Badge tone={isWorking ? 'good' : 'bad'}>{isWorking ? 'Ready' : 'Not ready'}</Badge>
            </Line>
          );
        }}
      </WhenLoaded>
    </Group>
  );
}

function Targets(): ReactNode {
  const { targets, target } = useProject();
  return (
    <Group title="Targets">
      {targets.map(({ name, url, product }) => (
        <Line key={name} name={name} detail={url}>
          {product && <Badge>{product}</Badge>}
          {name === target && <Badge tone="info">Default</Badge>}
        </Line>
      ))}
      {targets.length === 0 && (
        <p className="line subtle">
          <span>
            None, so each run needs an address. <code>baas init --url URL</code> writes one to{' '}
            <code>qa/config.yaml</code>.
          </span>
        </p>
      )}
    </Group>
  );
}

function Services(): ReactNode {
  const api = useApi();
  const services = useGet<Service[]>('/api/qa/services');
  const [checked, setChecked] = useKept<Service[] | undefined>('services', undefined);
  const check = useAction(
    async (signal) => {
      setChecked(undefined);
      setChecked(await api.request('POST', '/api/qa/services/check', { signal }));
    },
    { keptAs: 'services-check' },
  );
  const canCheck = services.data?.some(({ state }) => state === 'set');
  return (
    <Group
      title="Services"
      action={
        <Button kind="quiet" icon={PlugZap} disabled={!canCheck} isBusy={check.isBusy} onClick={() => check.run()}>
          Try them
        </Button>
      }
    >
      <ErrorNote error={check.error} />
      <WhenLoaded from={services}>
        {(settings) =>
          (checked ?? settings).map(({ name, state, detail }) => (
            <Line key={name} name={name} detail={detail}>
              <Badge tone={states[state][1]}>{states[state][0]}</Badge>
            </Line>
          ))
        }
      </WhenLoaded>
      <footer className="panel-foot">
        <p>
          The server reads these from its environment or <code>.env</code> when it starts.
        </p>
      </footer>
    </Group>
  );
}

function Logins(): ReactNode {
  const api = useApi();
  const { logins, savedLogins, reload } = useProject();
  const [doomed, setDoomed] = useState<Project['savedLogins'][number]>();
  return (
    <Group title="Logins">
      {logins.map((role) => (
        <Line key={role} name={role} detail="From qa/config.yaml, and renewed when it expires" />
      ))}
      {savedLogins.map((login) => (
        <Line
          key={login.id}
          name={login.role}
          detail={
            <>
              Saved from a session at {login.url}, <Moment at={login.savedAt} />
            </>
          }
        >
          <Button
            kind="quiet"
            icon={Trash2}
            title={`Delete the login ${login.role}`}
            onClick={() => setDoomed(login)}
          />
        </Line>
      ))}
      <footer className="panel-foot">
        <p>
          For single sign-on or a CAPTCHA, log in yourself in <a href={linkTo('sessions')}>a session</a> and save that.
        </p>
      </footer>
      {doomed && (
        <FormDialog
          title="Delete this login?"
          verb="Delete"
          isDangerous
          onSubmit={() => api.request('DELETE', `/api/qa/logins/${encodeURIComponent(doomed.id)}`).then(reload)}
          onClose={() => setDoomed(undefined)}
        >
          <p>Tests that log in as {doomed.role} cannot run until someone saves it again.</p>
        </FormDialog>
      )}
    </Group>
  );
}

function Group({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <section className="card group" aria-label={title}>
      <header className="panel-head">
        <h2>{title}</h2>
        {action}
      </header>
      {children}
    </section>
  );
}

function Line({ name, detail, children }: { name: string; detail: ReactNode; children?: ReactNode }): ReactNode {
  return (
    <div className="line">
      <div className="grow">
        <strong>{name}</strong>
        <small>{detail}</small>
      </div>
      {children}
    </div>
  );
}
