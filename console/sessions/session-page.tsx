import { ArrowLeft, ArrowRight, Check, Eye, KeyRound, MousePointerClick, Power, RotateCw, Unplug } from 'lucide-react';
import { type ReactNode, useMemo, useRef, useState } from 'react';
import type { InputReply, LiveInput } from '../../sdk/index.ts';
import { hasStatus, useApi } from '../lib/api.ts';
import { withScheme } from '../lib/format.ts';
import { goTo, linkTo } from '../lib/router.ts';
import { Button } from '../ui/button.tsx';
import { Dialog, FormDialog } from '../ui/dialog.tsx';
import { Badge, Empty, ErrorNote, Note } from '../ui/feedback.tsx';
import { keyed } from '../ui/keyed.ts';
import { Page } from '../ui/page.tsx';
import { InputQueue } from './input-queue.ts';
import { type Live, useLive } from './live.ts';
import { SaveLogin } from './save-login.tsx';
import { Screen } from './screen.tsx';

const parent = { title: 'Sessions', href: linkTo('sessions') };

export function SessionPage({ id }: { id: string }): ReactNode {
  const live = useLive(id);
  const ending = live.ended ?? (hasStatus(live.error, 404) || hasStatus(live.error, 410) ? live.error : undefined);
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
  const toggle = useRef<HTMLButtonElement>(null);
  const [isSteering, setSteering] = useState(false);
  const [dialog, setDialog] = useState<'login' | 'end'>();
  const [choices, setChoices] = useState<InputReply['choices']>();
  const [inputError, setInputError] = useState<Error>();
  const [savedRole, setSavedRole] = useState<string>();
  const queue = useMemo(
    () =>
      new InputQueue(api, id, {
        onReply: (reply) => reply.choices && setChoices(reply.choices),
        onError: setInputError,
      }),
    [api, id],
  );
  const { state, frame } = live;
  const url = state?.tabs.find((tab) => tab.id === state.shown)?.url ?? '';

  function send(input: LiveInput): void {
    if (input.type !== 'move') setInputError(undefined);
    if (state) queue.add(state.shown, input);
  }
  function release(): void {
    setSteering(false);
    toggle.current?.focus();
  }

  return (
    <Page
      fills
      title={id}
      parent={parent}
      actions={
        <>
          {!state?.cdp && (
            <Button icon={KeyRound} onClick={() => setDialog('login')}>
              Save login
            </Button>
          )}
          <Button icon={Power} onClick={() => setDialog('end')}>
            End
          </Button>
          <Button
            ref={toggle}
            kind={isSteering ? 'plain' : 'primary'}
            icon={isSteering ? Eye : MousePointerClick}
            onClick={() => setSteering(!isSteering)}
          >
            {isSteering ? 'Only watch' : 'Take over'}
          </Button>
        </>
      }
    >
      <ErrorNote error={live.error ?? inputError} />
      {savedRole && (
        <Note tone="good">
          The login is saved. A test uses it with <code>login: {savedRole}</code>.
        </Note>
      )}
      <section className="card panel" aria-label="Browser">
        <TabStrip live={live} />
        <div className="address-bar">
          <Button
            kind="quiet"
            icon={ArrowLeft}
            title="Back"
            disabled={!isSteering}
            onClick={() => send({ type: 'back' })}
          />
          <Button
            kind="quiet"
            icon={ArrowRight}
            title="Forward"
            disabled={!isSteering}
            onClick={() => send({ type: 'forward' })}
          />
          <Button
            kind="quiet"
            icon={RotateCw}
            title="Reload"
            disabled={!isSteering}
            onClick={() => send({ type: 'reload' })}
          />
          <Address url={url} isLocked={!isSteering} onGo={(address) => send({ type: 'navigate', url: address })} />
        </div>
        <Screen frame={frame} control={isSteering ? { send, release } : undefined} />
        <footer className="panel-foot">
          <span className="row">
            <span className={live.error || !frame ? 'dot muted' : 'dot good'} />
            {isSteering ? 'You have the mouse and keyboard' : 'Watching'}
            {state?.isLoading && <Badge>Loading</Badge>}
            {state?.cdp && <Badge tone="info">A script is connected</Badge>}
            {state?.isRunning && <Badge tone="info">A program is running</Badge>}
          </span>
          <span className="optional">
            {isSteering ? (
              <>
                <kbd>Shift Esc</kbd> gives them back
              </>
            ) : (
              frame && `${frame.width} × ${frame.height}`
            )}
          </span>
        </footer>
      </section>
      {choices && (
        <Choices
          choices={choices}
          onChoose={(index) => send({ type: 'choose', index })}
          onClose={() => setChoices(undefined)}
        />
      )}
      {dialog === 'login' && (
        <SaveLogin sessionId={id} url={url} onSaved={setSavedRole} onClose={() => setDialog(undefined)} />
      )}
      {dialog === 'end' && (
        <FormDialog
          title="End this session?"
          verb="End session"
          isDangerous
          onSubmit={async () => {
            await api.session(id).close();
            goTo('sessions');
          }}
          onClose={() => setDialog(undefined)}
        >
          <p>Its cookies and tabs are discarded, and a program that is running in it is cancelled.</p>
        </FormDialog>
      )}
    </Page>
  );
}

function TabStrip({ live: { state, showTab } }: { live: Live }): ReactNode {
  return (
    <nav className="tab-strip" aria-label="Tabs of the session">
      {state?.tabs.map(({ id, title, url }) => (
        <button key={id} type="button" aria-current={id === state.shown} title={url} onClick={() => showTab(id)}>
          {title || url}
        </button>
      ))}
    </nav>
  );
}

function Address({ url, isLocked, onGo }: { url: string; isLocked: boolean; onGo(url: string): void }): ReactNode {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      className="grow"
      aria-label="Address"
      spellCheck={false}
      readOnly={isLocked}
      value={typed ?? url}
      onChange={(event) => setTyped(event.target.value)}
      onFocus={(event) => event.target.select()}
      onBlur={() => setTyped(undefined)}
      onKeyDown={({ key }) => {
        if (key === 'Enter' && !isLocked) onGo(withScheme((typed ?? url).trim()));
        if (key === 'Enter' || key === 'Escape') setTyped(undefined);
      }}
    />
  );
}

interface ChoicesProps {
  choices: NonNullable<InputReply['choices']>;
  onChoose(index: number): void;
  onClose(): void;
}

function Choices({ choices, onChoose, onClose }: ChoicesProps): ReactNode {
  return (
    <Dialog title="Choose an option" onClose={onClose}>
      <div className="choices">
        {keyed(choices).map(([index, { label, selected, disabled }]) => (
          <Button
            key={index}
            kind="quiet"
            aria-current={selected}
            disabled={disabled}
            onClick={() => {
              onChoose(index);
              onClose();
            }}
          >
            {label || '(empty)'}
            {selected && <Check />}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
