import { CircleStop, Play, RotateCw, Save, SendHorizontal, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { StudioState } from '../../agent/api/types.ts';
import { counted } from '../../util/format.ts';
import { hasStatus, useApi } from '../lib/api.ts';
import { useAction, useGet } from '../lib/requests.ts';
import { goTo, linkTo } from '../lib/router.ts';
import { useCell, useDraft } from '../lib/work.ts';
import { useProject } from '../qa/project.tsx';
import { Button, CopyButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { ErrorNote, Note, WhenLoaded } from '../ui/feedback.tsx';
import { Field } from '../ui/field.tsx';
import { Page } from '../ui/page.tsx';
import { Recorder } from './recorder.tsx';
import { Transcript } from './transcript.tsx';

const parent = { title: 'Studio', href: linkTo('studio') };

/** Calls one of the studio's routes, and resolves once the page has reloaded its state. */
type Call = <Reply>(method: 'POST' | 'PUT', route: string, body?: object) => Promise<Reply>;

export function StudioPage({ id }: { id: string }): ReactNode {
  const api = useApi();
  const path = `/api/qa/studio/${encodeURIComponent(id)}`;
  const loaded = useGet<StudioState>(path, { everyMs: 700 });
  const call: Call = <Reply,>(method: 'POST' | 'PUT', route: string, body?: object) =>
    api.request<Reply>(method, `${path}/${route}`, { body }).finally(loaded.reload);
  if (loaded.data && !hasStatus(loaded.error, 404))
    return <OpenStudio studio={loaded.data} call={call} path={path} error={loaded.error} />;
  // The server has stopped, or another tab has closed the test. Show its steps, which may be unsaved.
  const left = loaded.data?.steps.map(({ text }) => text).join('\n');
  return (
    <Page title={loaded.data?.name ?? 'Test'} parent={parent} actions={left && <CopyButton text={left} />}>
      <WhenLoaded from={loaded}>{() => left && <pre className="code">{left}</pre>}</WhenLoaded>
    </Page>
  );
}

interface Props {
  studio: StudioState;
  call: Call;
  path: string;
  /** Why what is shown may be out of date. */
  error?: Error;
}

function OpenStudio({ studio, call, path, error }: Props): ReactNode {
  const api = useApi();
  const { id, name, url, login, steps, doing, needsReplay, savedAs } = studio;
  const [dialog, setDialog] = useState<'save' | 'close'>();
  const action = useAction((_signal, work: () => Promise<unknown>) => work(), { keptAs: `studio-action:${id}` });
  const post = (route: string): Promise<void> => action.run(() => call('POST', route));
  const isBusy = doing !== undefined || action.isBusy;
  const waiting = steps.filter(({ records, problem }) => records.length === 0 && !problem).length;
  const unproven = steps.filter(({ records }) => records.at(-1)?.verdict !== 'success').length;
  const close = (): Promise<void> => api.request('DELETE', path).then(() => goTo('studio'));

  return (
    <Page
      fills
      title={name}
      parent={parent}
      about={[url, login && `as ${login}`].filter(Boolean).join(' · ')}
      actions={
        <>
          {/* Stop replaces no other button, or a double click on that one would hit it. */}
          {doing !== undefined && (
            <Button icon={CircleStop} onClick={() => post('stop')}>
              Stop
            </Button>
          )}
          <Button icon={X} onClick={() => (savedAs || steps.length === 0 ? action.run(close) : setDialog('close'))}>
            Close
          </Button>
          <Button icon={RotateCw} disabled={isBusy} onClick={() => post('replay')}>
            Run from the start
          </Button>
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
            {!needsReplay && !isBusy && waiting > 0 && (
              <Note
                tone="info"
                action={
                  <Button icon={Play} onClick={() => post('resume')}>
                    Go on
                  </Button>
                }
              >
                {counted(waiting, 'step')} did not run yet.
              </Note>
            )}
            <ErrorNote error={error ?? action.error} />
            <Composer id={id} isBusy={isBusy} perform={action.run} say={(text) => call('POST', 'messages', { text })} />
          </footer>
        </section>
        <Recorder
          studio={studio}
          record={(gesture) => call('POST', 'gestures', gesture)}
          perform={action.run}
          isBusy={isBusy}
          isOff={needsReplay || (waiting > 0 && !isBusy)}
        />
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
          {unproven > 0 && (
            <Note tone="warn">{counted(unproven, 'step')} did not pass or did not run, so the test may fail.</Note>
          )}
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

interface ComposerProps {
  id: string;
  isBusy: boolean;
  perform(work: () => Promise<unknown>): void;
  say(text: string): Promise<unknown>;
}

function Composer({ id, isBusy, perform, say }: ComposerProps): ReactNode {
  const { hasModel } = useProject();
  const [text, setText] = useDraft(`studio-text:${id}`);
  const [, latest] = useCell(`studio-text:${id}`, '');
  function send(): void {
    if (isBusy || !text.trim()) return;
    setText('');
    perform(() =>
      say(text).catch((error) => {
        // Put the refused text back for correction, above anything typed since.
        setText([text, latest.get()].filter(Boolean).join('\n'));
        throw error;
      }),
    );
  }
  return (
    <div className="row composer">
      <textarea
        className="grow"
        aria-label="Next step"
        rows={2}
        maxLength={20_000}
        placeholder={
          hasModel ? 'Put a cap in the cart, or: test SHOP-165 on staging' : 'Click "Pay", or: Verify "Thanks" is shown'
        }
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          send();
        }}
      />
      <Button icon={SendHorizontal} title="Run the step" isBusy={isBusy} onClick={send} />
    </div>
  );
}
