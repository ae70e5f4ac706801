import { PenLine } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StudioState } from '../../agent/api/types.ts';
import { useApi } from '../lib/api.ts';
import { counted } from '../lib/format.ts';
import { useAction, useGet } from '../lib/requests.ts';
import { goTo, linkTo } from '../lib/router.ts';
import { AppField, useApp } from '../qa/app-field.tsx';
import { LoginOptions } from '../qa/project.tsx';
import { Button } from '../ui/button.tsx';
import { Badge, ErrorNote, WhenLoaded } from '../ui/feedback.tsx';
import { Field } from '../ui/field.tsx';
import { Page, Table } from '../ui/page.tsx';

export function Studios(): ReactNode {
  const api = useApi();
  const appIn = useApp();
  const open = useGet<StudioState[]>('/api/qa/studio');
  const start = useAction(async (_signal, form: FormData) => {
    const field = (name: string): string => String(form.get(name) ?? '').trim();
    const body = { ...appIn(field('app')), name: field('name'), login: field('login') || undefined };
    goTo('studio', (await api.request<{ id: string }>('POST', '/api/qa/studio', { body })).id);
  });
  return (
    <Page title="Studio" about="Write a test beside its browser: in words, by clicking, or from a ticket.">
      <form
        className="card stack studio-start"
        onSubmit={(event) => {
          event.preventDefault();
          start.run(new FormData(event.currentTarget));
        }}
      >
        <div className="fields">
          <Field label="Name of the test">
            {(control) => <input {...control} name="name" required maxLength={200} />}
          </Field>
          <AppField />
          <Field label="Log in as">
            {(control) => (
              <select {...control} name="login">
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
      </form>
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
