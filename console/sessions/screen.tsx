import { type ReactNode, type RefObject, useEffect, useEffectEvent, useRef } from 'react';
import type { LiveInput } from '../../sdk/index.ts';
import { pictureUrl } from '../lib/files.ts';
import { Waiting } from '../ui/feedback.tsx';
import type { Live } from './live.ts';
import { takeOver } from './take-over.ts';

interface Props {
  frame: Live['frame'];
  /** Set while the user has taken over. */
  control?: {
    send(input: LiveInput): void;
    release(): void;
    /** Receives the hidden field that forwards keys to the page while it has the focus. */
    keyboard?: RefObject<HTMLTextAreaElement | null>;
    onKeyboard?(hasIt: boolean): void;
  };
}

/** The remote browser's window, scaled to fit. */
export function Screen({ frame, control }: Props): ReactNode {
  const surface = useRef<HTMLImageElement>(null);
  const ownKeyboard = useRef<HTMLTextAreaElement>(null);
  const keyboard = control?.keyboard ?? ownKeyboard;
  const windowSize = useEffectEvent(() => frame ?? { width: 0, height: 0 });
  const send = useEffectEvent((input: LiveInput) => control?.send(input));
  const release = useEffectEvent(() => control?.release());
  const isSteered = Boolean(control && frame);

  useEffect(() => {
    if (!isSteered || !surface.current || !keyboard.current) return;
    const letGo = new AbortController();
    takeOver({ surface: surface.current, keyboard: keyboard.current, windowSize, send, release }, letGo.signal);
    return () => letGo.abort();
  }, [isSteered, keyboard]);

  return (
    <div className={isSteered ? 'screen steered' : 'screen'}>
      {frame ? (
        <img ref={surface} src={pictureUrl(frame.jpeg)} alt="Live view of the session" draggable={false} />
      ) : (
        <Waiting>Connecting</Waiting>
      )}
      {isSteered && (
        <textarea
          ref={keyboard}
          className="unseen"
          aria-label="Keyboard of the session. Shift+Escape gives it back."
          autoCapitalize="off"
          autoComplete="off"
          spellCheck={false}
          onFocus={() => control?.onKeyboard?.(true)}
          onBlur={() => control?.onKeyboard?.(false)}
        />
      )}
    </div>
  );
}
