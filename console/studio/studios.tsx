import { PenLine } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StudioState } from '../../agent/api/types.ts';
import { counted } from '../../util/format.ts';
import { useApi } from '../lib/api.ts';
import { useAction, useGet } from '../lib/requests.ts';
import { goToLater, linkTo } from '../lib/router.ts';
import { useDraft } from '../lib/work.ts';
import { AppField, useApp } from '../qa/app-field.tsx';
import { LoginOptions } from '../qa/project.tsx';
import { Button } from '../ui/button.tsx';
import { Badge, ErrorNote, WhenLoaded } from '../ui/feedback.tsx';
import { Field } from '../ui/field.tsx';
import { type Fields, Form } from '../ui/form.tsx';
import { Page, Table } from '../ui/page.tsx';

export function Studios(): ReactNode {
  const api = useApi();
  const appIn = useApp();
  const open = useGet<StudioState[]>('/api/qa/studio', { everyMs: 3_000 });
  const [name, setName] = useDraft('studio-name');
  const [login, setLogin] = useDraft('studio-login');
  const start = useAction(
    async (_signal, field: Fields) => {
      const goTo = goToLater();
      const body = { ...appIn(field('app')), name, login: field('login') || undefined };
      const { id } = await api.request<{ id: string }>('POST', '/api/qa/studio', { body });
      setName('');
      goTo('studio', id);
    },
    { keptAs: 'studio-start' },
  );
  return (
    <Page title="Studio" about="Write a test beside its browser: in words, by clicking, or from a ticket.">
      <Form className="card stack studio-start" onSubmit={start.run}>
        <div className="fields">
          <Field label="Name of the test">
            {(control) => (
              <input
                {...control}
                required
                maxLength={200}
                value={name}
                onChange={({ target }) => setName(target.value)}
              />
            )}
          </Field>
          <AppField draft="studio-app" />
          <Field label="Log in as">
            {(control) => (
              <select {...control} name="login" value={login} onChange={({ target }) => setLogin(target.value)}>
                <LoginOptions />
              </select>
            )}
          </Field>
        </div>
        <ErrorNote error={start.error} />
        <div className="row end">
          <Button type="submit" kind="primary" icon={PenLine} isBusy={start.isBusy}>
            Open the app
          </Button>
        </div>
      </Form>
      <WhenLoaded from={open}>
        {(all) =>
          all.length > 0 && (
            <Table columns={['Open test', '~Steps', 'File']}>
              {all.map(({ id, name, url, steps, savedAs }) => (
                <tr key={id}>
                  <td className="main">
                    <a className="row-link clamp" href={linkTo('studio', id)}>
                      {name}
                    </a>
                    <small>{url}</small>
                  </td>
                  <td className="optional">{counted(steps.length, 'step')}</td>
                  <td>{savedAs ?? <Badge tone="warn">Not saved</Badge>}</td>
                </tr>
              ))}
            </Table>
          )
        }
      </WhenLoaded>
    </Page>
  );
}
