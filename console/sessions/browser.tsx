import { ArrowLeft, ArrowRight, Check, Eye, MousePointerClick, RotateCw, X } from 'lucide-react';
import { type ReactNode, useMemo, useRef, useState } from 'react';
import type { InputReply, LiveInput } from '../../sdk/index.ts';
import { useApi } from '../lib/api.ts';
import { withScheme } from '../lib/format.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Badge, ErrorNote } from '../ui/feedback.tsx';
import { keyed } from '../ui/keyed.ts';
import { InputQueue } from './input-queue.ts';
import { type Live, urlOf } from './live.ts';
import { Screen } from './screen.tsx';

/** A session's tabs, toolbar and window. A person can take it over. */
export function BrowserPanel({ sessionId, live }: { sessionId: string; live: Live }): ReactNode {
  const api = useApi();
  const toggle = useRef<HTMLButtonElement>(null);
  const keyboard = useRef<HTMLTextAreaElement>(null);
  const [isSteering, setSteering] = useState(false);
  const [hasKeyboard, setHasKeyboard] = useState(false);
  const [choices, setChoices] = useState<InputReply['choices']>();
  const [inputError, setInputError] = useState<Error>();
  const queue = useMemo(
    () =>
      new InputQueue(api, sessionId, {
        onReply: (reply) => reply.choices && setChoices(reply.choices),
        onError: setInputError,
      }),
    [api, sessionId],
  );
  const { state, frame, showTab } = live;

  function send(input: LiveInput): void {
    if (input.type !== 'move') setInputError(undefined);
    if (state) queue.add(state.shown, input);
  }
  /** Sends a toolbar action, and moves the focus to the page as a real browser does. */
  function steer(...inputs: LiveInput[]): void {
    setInputError(undefined);
    if (state) queue.interrupt(state.shown, ...(state.isLoading ? [{ type: 'stop' } as const] : []), ...inputs);
    keyboard.current?.focus();
  }
  function release(): void {
    setSteering(false);
    toggle.current?.focus();
  }
  const tool = { kind: 'quiet', disabled: !isSteering } as const;
  const holds = hasKeyboard ? 'You have the mouse and keyboard' : 'You have the mouse. Click the page to type in it';

  return (
    <section className="card panel browser" aria-label="Browser">
      <nav className="tab-strip" aria-label="Tabs of the session">
        {state?.tabs.map(({ id, title, url }) => (
          <button
            key={id}
            type="button"
            aria-current={id === state.shown}
            title={url}
            onClick={() => {
              showTab(id);
              keyboard.current?.focus();
            }}
          >
            {title || url}
          </button>
        ))}
      </nav>
      <div className="address-bar">
        <Button {...tool} icon={ArrowLeft} title="Back" onClick={() => steer({ type: 'back' })} />
        <Button {...tool} icon={ArrowRight} title="Forward" onClick={() => steer({ type: 'forward' })} />
        {state?.isLoading ? (
          <Button {...tool} icon={X} title="Stop loading" onClick={() => steer()} />
        ) : (
          <Button {...tool} icon={RotateCw} title="Reload" onClick={() => steer({ type: 'reload' })} />
        )}
        <Address url={urlOf(live)} isLocked={!isSteering} onGo={(url) => steer({ type: 'navigate', url })} />
        <Button
          ref={toggle}
          kind={isSteering ? 'plain' : 'primary'}
          icon={isSteering ? Eye : MousePointerClick}
          onClick={() => setSteering(!isSteering)}
        >
          {isSteering ? 'Only watch' : 'Take over'}
        </Button>
      </div>
      <ErrorNote error={inputError} />
      <Screen
        frame={frame}
        control={isSteering ? { keyboard, send, release, onKeyboard: setHasKeyboard } : undefined}
      />
      <footer className="panel-foot">
        <span className="row">
          <span className={live.error || !frame ? 'dot muted' : 'dot good'} />
          {isSteering ? holds : 'Watching'}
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
      {choices && (
        <Choices
          choices={choices}
          onChoose={(index) => send({ type: 'choose', index })}
          onClose={() => setChoices(undefined)}
        />
      )}
    </section>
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
      onKeyDown={(event) => {
        const { key } = event;
        const address = (typed ?? url).trim();
        // The focus moves to the page, which must not receive this Enter.
        if (key === 'Enter') event.preventDefault();
        if (key === 'Enter' && !isLocked && address) onGo(withScheme(address));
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
