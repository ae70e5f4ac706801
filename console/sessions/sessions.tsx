import { AppWindow, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SessionInfo } from '../../sdk/index.ts';
import { useApi } from '../lib/api.ts';
import { withScheme } from '../lib/format.ts';
import { useGet } from '../lib/requests.ts';
import { goTo, linkTo } from '../lib/router.ts';
import { Button } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Empty, WhenLoaded } from '../ui/feedback.tsx';
import { Field } from '../ui/field.tsx';
import type { Fields } from '../ui/form.tsx';
import { Moment, Page, Table } from '../ui/page.tsx';

export function Sessions(): ReactNode {
  const sessions = useGet<SessionInfo[]>('/api/async/sessions', { everyMs: 2_000 });
  const [isCreating, setCreating] = useState(false);
  const create = (
    <Button kind="primary" icon={Plus} onClick={() => setCreating(true)}>
      New session
    </Button>
  );
  return (
    <Page
      title="Sessions"
      about="Watch any open browser, or take over its mouse and keyboard."
      actions={Boolean(sessions.data?.length) && create}
    >
      <WhenLoaded from={sessions}>
        {(open) =>
          open.length === 0 ? (
            <div className="card">
              <Empty icon={AppWindow} title="No session is open" action={create}>
                Sessions that your code opens appear here. Open one yourself to get through single sign-on or a CAPTCHA,
                and save that login for tests.
              </Empty>
            </div>
          ) : (
            <Table columns={['Session', '~Window', '~Started', 'Ends']}>
              {open.map(({ ID, cdp, browserOpts: { device, width = 1920, height = 1080 }, createdAt, expiresAt }) => (
                <tr key={ID}>
                  <td className="main">
                    <a className="row-link" href={linkTo('sessions', ID)}>
                      <span className="dot good" /> {ID}
                    </a>
                  </td>
                  <td className="optional">{cdp ? 'Set by its script' : (device ?? `${width} × ${height}`)}</td>
                  <td className="optional">
                    <Moment at={createdAt} />
                  </td>
                  <td>
                    <Moment at={expiresAt} />
                  </td>
                </tr>
              ))}
            </Table>
          )
        }
      </WhenLoaded>
      {isCreating && <NewSession onClose={() => setCreating(false)} />}
    </Page>
  );
}

function NewSession({ onClose }: { onClose(): void }): ReactNode {
  const api = useApi();
  async function open(field: Fields, signal: AbortSignal): Promise<void> {
    const sessionID = field('name') || undefined;
    if ((await api.sessions({ signal })).some(({ ID }) => ID === sessionID))
      throw new Error(`A session is already called "${sessionID}".`);
    const browser = { width: 1280, height: 800, idleTimeout: '15m', ignoreHTTPSErrors: field('anyCertificate') !== '' };
    // This request gets no signal: Cancel needs the session's id from the reply, to close it.
    const session = await api.createSession({ sessionID, ...browser });
    const body = { sessionID: session.id, events: [{ type: 'navigate', url: withScheme(field('url')) }] };
    try {
      if (field('url')) await api.request('POST', '/api/async/input', { body, signal });
      signal.throwIfAborted();
    } catch (error) {
      await session.close();
      throw error;
    }
    goTo('sessions', session.id);
  }
  return (
    <FormDialog title="New session" verb="Open" isCancellable onSubmit={open} onClose={onClose}>
      <Field label="Address">{(control) => <input {...control} name="url" placeholder="https://example.com" />}</Field>
      <Field label="Name" hint="Optional. Your code can use it as the session's id.">
        {(control) => <input {...control} name="name" autoComplete="off" maxLength={200} />}
      </Field>
      <label className="check">
        <input type="checkbox" name="anyCertificate" /> Ignore HTTPS errors, such as a self-signed certificate
      </label>
    </FormDialog>
  );
}
