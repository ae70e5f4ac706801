import { CircleStop, Play, RotateCw, Save, SendHorizontal, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { StudioState } from '../../agent/api/types.ts';
import { useApi } from '../lib/api.ts';
import { useAction, useGet } from '../lib/requests.ts';
import { goTo, linkTo } from '../lib/router.ts';
import { useProject } from '../qa/project.tsx';
import { Button } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { ErrorNote, Note, WhenLoaded } from '../ui/feedback.tsx';
import { Field } from '../ui/field.tsx';
import { Page } from '../ui/page.tsx';
import { Recorder } from './recorder.tsx';
import { Transcript } from './transcript.tsx';

const parent = { title: 'Studio', href: linkTo('studio') };

/** Calls one of the studio's routes, and resolves once the page shows what came of it. */
export type Call = <Reply>(method: 'POST' | 'PUT', route: string, body?: object) => Promise<Reply>;

export function StudioPage({ id }: { id: string }): ReactNode {
  const api = useApi();
  const path = `/api/qa/studio/${encodeURIComponent(id)}`;
  const loaded = useGet<StudioState>(path, { everyMs: 700 });
  const call: Call = <Reply,>(method: 'POST' | 'PUT', route: string, body?: object) =>
    api.request<Reply>(method, `${path}/${route}`, { body }).finally(loaded.reload);
  if (loaded.data && !loaded.error) return <OpenStudio studio={loaded.data} call={call} path={path} />;
  return (
    <Page title={loaded.data?.name ?? 'Test'} parent={parent}>
      <WhenLoaded from={loaded}>
        {({ steps }) => <pre className="code">{steps.map(({ text }) => text).join('\n')}</pre>}
      </WhenLoaded>
    </Page>
  );
}

function OpenStudio({ studio, call, path }: { studio: StudioState; call: Call; path: string }): ReactNode {
  const api = useApi();
  const { name, url, login, steps, doing, needsReplay, savedAs, sessionId } = studio;
  const [dialog, setDialog] = useState<'save' | 'close'>();
  const action = useAction((_signal, work: () => Promise<unknown>) => work());
  const isBusy = doing !== undefined || action.isBusy;
  const close = (): Promise<void> => api.request('DELETE', path).then(() => goTo('studio'));
  const replay = (
    <Button
      icon={needsReplay ? Play : RotateCw}
      disabled={isBusy}
      onClick={() => action.run(() => call('POST', 'replay'))}
    >
      Run from the start
    </Button>
  );

  return (
    <Page
      fills
      title={name}
      parent={parent}
      about={[url, login && `as ${login}`].filter(Boolean).join(' · ')}
      actions={
        <>
          <Button icon={X} onClick={() => (savedAs || steps.length === 0 ? action.run(close) : setDialog('close'))}>
            Close
          </Button>
          {doing === undefined ? (
            replay
          ) : (
            <Button icon={CircleStop} onClick={() => action.run(() => call('POST', 'stop'))}>
              Stop
            </Button>
          )}
          <Button kind="primary" icon={Save} disabled={isBusy || steps.length === 0} onClick={() => setDialog('save')}>
            Save
          </Button>
        </>
      }
    >
      <div className="studio">
        <section className="card panel" aria-label="Steps">
          <Transcript
            studio={studio}
            isBusy={isBusy}
            onArrange={(steps) => action.run(() => call('PUT', 'steps', { steps }))}
          />
          <footer className="stack tight">
            {needsReplay && !isBusy && (
              <Note tone="info">
                The browser is not where these steps lead. Run them from the start, which repeats what they save.
              </Note>
            )}
            <ErrorNote error={action.error} />
            <Composer
              isBusy={isBusy}
              onSay={(text, onSaid) => action.run(() => call('POST', 'messages', { text }).then(onSaid))}
            />
          </footer>
        </section>
        {sessionId && (
          <Recorder
            key={sessionId}
            sessionId={sessionId}
            call={call}
            perform={action.run}
            isBusy={isBusy}
            isOff={needsReplay}
          />
        )}
      </div>
      {dialog === 'save' && (
        <FormDialog
          title="Save the test"
          verb="Save to qa/tests"
          onSubmit={(field) => call('POST', 'save', { name: field('name') })}
          onClose={() => setDialog(undefined)}
        >
          <Field label="Name">
            {(control) => <input {...control} name="name" required maxLength={200} defaultValue={name} />}
          </Field>
        </FormDialog>
      )}
      {dialog === 'close' && (
        <FormDialog
          title="Close without saving?"
          verb="Discard the steps"
          isDangerous
          onSubmit={close}
          onClose={() => setDialog(undefined)}
        >
          <p>These steps are in no file.</p>
        </FormDialog>
      )}
    </Page>
  );
}

function Composer({ isBusy, onSay }: { isBusy: boolean; onSay(text: string, onSaid: () => void): void }): ReactNode {
  const { hasModel } = useProject();
  const [text, setText] = useState('');
  // What was refused stays, to be corrected, and so does what was typed meanwhile.
  const say = (): unknown => isBusy || !text.trim() || onSay(text, () => setText((now) => (now === text ? '' : now)));
  return (
    <div className="row composer">
      <textarea
        className="grow"
        aria-label="Next step"
        rows={2}
        placeholder={
          hasModel ? 'Put a cap in the cart, or: test SHOP-165 on staging' : 'Click "Pay", or: Verify "Thanks" is shown'
        }
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          say();
        }}
      />
      <Button icon={SendHorizontal} title="Run the step" isBusy={isBusy} onClick={say} />
    </div>
  );
}
