// Turns this browser's events into input for the remote browser.
import type { LiveInput, Modifier } from '../../sdk/index.ts';

interface Parts {
  /** Has the exact bounds of the remote window's image. */
  surface: HTMLElement;
  /** A hidden field, because only fields get events for pasted, composed and dictated text. */
  keyboard: HTMLTextAreaElement;
  windowSize(): { width: number; height: number };
  send(input: LiveInput): void;
  release(): void;
}

const buttons = ['left', 'middle', 'right'] as const;
const namedKey = /^(Backspace|Tab|Enter|Escape|Page(Up|Down)|End|Home|Arrow(Left|Up|Right|Down)|Delete|F\d{1,2})$/;
const pixelsInALine = 40;

/** Listens until the signal fires. */
export function takeOver(parts: Parts, signal: AbortSignal): void {
  followPointer(parts, signal);
  followKeyboard(parts, signal);
  parts.keyboard.focus({ preventScroll: true });
}

function followPointer({ surface, keyboard, windowSize, send }: Parts, signal: AbortSignal): void {
  let held: (typeof buttons)[number] | undefined;
  const pointOf = ({ clientX, clientY }: MouseEvent): { x: number; y: number } => {
    const box = surface.getBoundingClientRect();
    const { width, height } = windowSize();
    return { x: ((clientX - box.left) / box.width) * width, y: ((clientY - box.top) / box.height) * height };
  };
  const press = (type: 'down' | 'up', event: MouseEvent): void => {
    const clickCount = Math.min(Math.max(event.detail, 1), 3);
    send({ type, ...pointOf(event), button: held, clickCount, modifiers: modifiersOf(event) });
  };
  const onDown = (event: MouseEvent): void => {
    held = buttons[event.button];
    if (!held) return;
    event.preventDefault();
    keyboard.focus({ preventScroll: true });
    press('down', event);
  };
  const onMove = (event: MouseEvent): void => {
    if (held || event.target === surface) send({ type: 'move', ...pointOf(event), button: held });
  };
  const onUp = (event: MouseEvent): void => {
    if (held) press('up', event);
    held = undefined;
  };
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const scale = event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : pixelsInALine;
    send({ type: 'wheel', ...pointOf(event), deltaX: event.deltaX * scale, deltaY: event.deltaY * scale });
  };
  surface.addEventListener('mousedown', onDown, { signal });
  surface.addEventListener('wheel', onWheel, { signal, passive: false });
  surface.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  // A drag may leave the picture.
  addEventListener('mousemove', onMove, { signal });
  addEventListener('mouseup', onUp, { signal });
}

function followKeyboard({ keyboard, send, release }: Parts, signal: AbortSignal): void {
  const onKey = (event: KeyboardEvent): void => {
    const key = event.isComposing ? undefined : chordOf(event);
    if (key === 'Shift+Escape') release();
    else if (key && event.target === keyboard) send({ type: 'press', key });
    else return;
    event.preventDefault();
  };
  const sendText = (): void => {
    if (keyboard.value) send({ type: 'text', text: keyboard.value });
    keyboard.value = '';
  };
  // On the window, so that Shift+Escape works wherever the focus is.
  addEventListener('keydown', onKey, { signal });
  keyboard.addEventListener('input', (event) => (event instanceof InputEvent && event.isComposing) || sendText(), {
    signal,
  });
  keyboard.addEventListener('compositionend', sendText, { signal });
}

/** Undefined for keys that the local browser must handle: a paste, a dead key, a modifier alone. */
function chordOf(event: KeyboardEvent): string | undefined {
  const { key, ctrlKey, metaKey, altKey } = event;
  if (namedKey.test(key)) return [...modifiersOf(event), key].join('+');
  if ([...key].length !== 1) return undefined;
  // AltGr and Option type characters, and Windows reports AltGr as Control with Alt.
  if (!(ctrlKey || metaKey) || (ctrlKey && altKey)) return key;
  if (key.toLowerCase() === 'v') return undefined;
  return ['ControlOrMeta', ...(event.shiftKey ? ['Shift'] : []), key].join('+');
}

function modifiersOf(event: MouseEvent | KeyboardEvent): Modifier[] {
  return (['Alt', 'Control', 'Meta', 'Shift'] as const).filter((name) => event.getModifierState(name));
}
