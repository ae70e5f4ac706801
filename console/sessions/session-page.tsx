import { KeyRound, Power, Unplug } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useApi } from '../lib/api.ts';
import { goTo, linkTo } from '../lib/router.ts';
import { Button } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Empty, ErrorNote, Note } from '../ui/feedback.tsx';
import { Page } from '../ui/page.tsx';
import { BrowserPanel } from './browser.tsx';
import { endingOf, type Live, urlOf, useLive } from './live.ts';
import { SaveLogin } from './save-login.tsx';

const parent = { title: 'Sessions', href: linkTo('sessions') };

export function SessionPage({ id }: { id: string }): ReactNode {
  const live = useLive(id);
  const ending = endingOf(live);
  if (!ending) return <OpenSession id={id} live={live} />;
  return (
    <Page title={id} parent={parent}>
      <div className="card">
        <Empty icon={Unplug} title="This session is not open" action={<a href={parent.href}>See those that are</a>}>
          {ending.message}
        </Empty>
      </div>
    </Page>
  );
}

function OpenSession({ id, live }: { id: string; live: Live }): ReactNode {
  const api = useApi();
  const [dialog, setDialog] = useState<'login' | 'end'>();
  const [savedRole, setSavedRole] = useState<string>();
  const closeDialog = (): void => setDialog(undefined);
  async function end(): Promise<void> {
    await api.session(id).close();
    goTo('sessions');
  }

  return (
    <Page
      fills
      title={id}
      parent={parent}
      actions={
        <>
          {!live.state?.cdp && api.caller.may('admin') && (
            <Button icon={KeyRound} onClick={() => setDialog('login')}>
              Save login
            </Button>
          )}
          <Button icon={Power} onClick={() => setDialog('end')}>
            End
          </Button>
        </>
      }
    >
      <ErrorNote error={live.error} />
      {savedRole && (
        <Note tone="good">
          The login is saved. A test uses it with <code>login: {savedRole}</code>.
        </Note>
      )}
      <BrowserPanel sessionId={id} live={live} />
      {dialog === 'login' && (
        <SaveLogin sessionId={id} url={urlOf(live)} onSaved={setSavedRole} onClose={closeDialog} />
      )}
      {dialog === 'end' && (
        <FormDialog title="End this session?" verb="End session" isDangerous onSubmit={end} onClose={closeDialog}>
          <p>Its cookies and tabs are discarded, and a program that is running in it is cancelled.</p>
        </FormDialog>
      )}
    </Page>
  );
}
