// A US keyboard, as CDP wants its keys described.
import type { Protocol } from 'devtools-protocol';
import { CallError } from '../call-error.ts';

export type KeyEvent = Protocol.Input.DispatchKeyEventRequest;

export interface Key {
  key: string;
  code: string;
  keyCode: number;
  text?: string;
  shifted?: boolean;
  /** 1 for the left one of a pair, 2 for the right one, and 3 on the number pad. */
  location?: number;
}

const modifierBits: Record<string, number> = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };
const shift = 8;
const namedKeyCodes = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Shift: 16,
  Control: 17,
  Alt: 18,
  CapsLock: 20,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  Meta: 91,
  Pause: 19,
  PrintScreen: 44,
  NumLock: 144,
  ScrollLock: 145,
  AudioVolumeMute: 173,
  AudioVolumeDown: 174,
  AudioVolumeUp: 175,
  MediaTrackNext: 176,
  MediaTrackPrevious: 177,
  MediaStop: 178,
  MediaPlayPause: 179,
  AltGraph: 225,
  ContextMenu: 93,
  ...Object.fromEntries(Array.from({ length: 24 }, (_, index) => [`F${index + 1}`, 112 + index])),
};
const aliases: Record<string, string> = {
  ctrl: 'control',
  cmd: 'meta',
  command: 'meta',
  option: 'alt',
  controlormeta: process.platform === 'darwin' ? 'meta' : 'control',
  esc: 'escape',
  return: 'enter',
  del: 'delete',
  up: 'arrowup',
  down: 'arrowdown',
  left: 'arrowleft',
  right: 'arrowright',
};
/** Each physical key: its code, key code, and what it types without and with Shift. */
const typingKeys: [code: string, keyCode: number, characters: string][] = [
  ...[...'abcdefghijklmnopqrstuvwxyz'].map((letter, index): [string, number, string] => {
    return [`Key${letter.toUpperCase()}`, 65 + index, letter + letter.toUpperCase()];
  }),
  ...[...')!@#$%^&*('].map((sign, digit): [string, number, string] => [`Digit${digit}`, 48 + digit, `${digit}${sign}`]),
  ['Space', 32, ' '],
  ['Semicolon', 186, ';:'],
  ['Equal', 187, '=+'],
  ['Comma', 188, ',<'],
  ['Minus', 189, '-_'],
  ['Period', 190, '.>'],
  ['Slash', 191, '/?'],
  ['Backquote', 192, '`~'],
  ['BracketLeft', 219, '[{'],
  ['Backslash', 220, '\\|'],
  ['BracketRight', 221, ']}'],
  ['Quote', 222, `'"`],
];
/** With Num Lock on. */
const numberPad: [name: string, keyCode: number, key: string][] = [
  ...[...'0123456789'].map((digit, index): [string, number, string] => [digit, 96 + index, digit]),
  ['Multiply', 106, '*'],
  ['Add', 107, '+'],
  ['Subtract', 109, '-'],
  ['Decimal', 110, '.'],
  ['Divide', 111, '/'],
  ['Enter', 13, 'Enter'],
];
const numberPadLocation = 3;
const keyByControlCharacter = new Map([
  ['\n', 'enter'],
  ['\r', 'enter'],
  ['\r\n', 'enter'],
  ['\t', 'tab'],
  ['\b', 'backspace'],
  ['\x1b', 'escape'],
  ['\x7f', 'delete'],
]);
/** On macOS these shortcuts belong to the system, so they have to be named; naming them does no harm elsewhere. */
const editingCommands: Record<string, string> = {
  KeyA: 'selectAll',
  KeyC: 'copy',
  KeyX: 'cut',
  KeyV: 'paste',
  KeyZ: 'undo',
};

const byCharacter = new Map<string, Key>();
const byName = new Map<string, Key>();
for (const [code, keyCode, characters] of typingKeys) {
  for (const [index, key] of [...characters].entries()) {
    const described = { key, code, keyCode, text: key, shifted: index === 1 };
    byCharacter.set(key, described);
    if (index === 0) byName.set(code.toLowerCase(), described);
  }
}
for (const [key, keyCode] of Object.entries(namedKeyCodes)) {
  const sides = key in modifierBits ? ['Left', 'Right'] : [];
  for (const [index, side] of sides.entries())
    byName.set((key + side).toLowerCase(), { key, code: key + side, keyCode, location: index + 1 });
  const plain = { key, code: key, keyCode, text: key === 'Enter' ? '\r' : undefined };
  byName.set(key.toLowerCase(), byName.get(`${key.toLowerCase()}left`) ?? plain);
}
for (const [name, keyCode, key] of numberPad) {
  const code = `Numpad${name}`;
  byName.set(code.toLowerCase(), {
    key,
    code,
    keyCode,
    text: key === 'Enter' ? '\r' : key,
    location: numberPadLocation,
  });
}

function characterKey(character: string): Key {
  return byCharacter.get(character) ?? { key: character, code: '', keyCode: 0, text: character };
}

export function stroke({ key, code, keyCode, text, shifted, location }: Key, held = 0): [down: KeyEvent, up: KeyEvent] {
  const modifiers = held | (shifted ? shift : 0);
  const isShortcut = (modifiers & ~shift) !== 0;
  const typed = isShortcut ? undefined : text;
  const command =
    modifiers === modifierBits.Control || modifiers === modifierBits.Meta ? editingCommands[code] : undefined;
  const common = {
    key,
    code,
    windowsVirtualKeyCode: keyCode,
    modifiers,
    ...(location === numberPadLocation ? { isKeypad: true } : { location }),
  };
  return [
    {
      type: typed ? 'keyDown' : 'rawKeyDown',
      ...common,
      text: typed,
      unmodifiedText: typed,
      commands: command ? [command] : undefined,
    },
    { type: 'keyUp', ...common },
  ];
}

export function isControlCharacter(character: string): boolean {
  return keyByControlCharacter.has(character);
}

/** The events that type one character, or press the key that a control character stands for. */
export function strokeOf(character: string, held = 0): KeyEvent[] {
  return stroke(keyOfCharacter(character), held);
}

function keyOfCharacter(character: string): Key {
  return byName.get(keyByControlCharacter.get(character) ?? '') ?? characterKey(character);
}

export function keyNamed(written: string): Key {
  const name = written.trim().toLowerCase();
  const key =
    [...written].length === 1 ? keyOfCharacter(written) : (byName.get(aliases[name] ?? name) ?? byCharacter.get(name));
  if (key) return key;
  throw new CallError('INVALID_ARGUMENT', `${JSON.stringify(written)} is not a key`, {
    hint: 'Write a character or a name such as Enter, Tab, Escape, ArrowDown or F2, after any of Control+, Shift+, Alt+ and Meta+.',
  });
}

export function modifiersOf(keys: Key[]): number {
  return keys.reduce((bits, { key }) => bits | (modifierBits[key] ?? 0), 0);
}

/** Shift+a types "A", and Control+A means Control+a. */
export function underModifiers(written: Key, held: number): Key {
  const twins = [...byCharacter.values()].filter(({ code }) => code === written.code);
  const wantsShift = (held & shift) !== 0 || (written.shifted && !(held && written.code.startsWith('Key')));
  return twins.find(({ shifted }) => shifted === Boolean(wantsShift)) ?? written;
}

/** The events of a chord such as `Enter`, `Control+a` or `Shift+Tab`. */
export function chordOf(chord: string, alreadyHeld = 0): KeyEvent[] {
  const downs: KeyEvent[] = [];
  const ups: KeyEvent[] = [];
  let held = alreadyHeld;
  for (const written of chord.split(/(?<=.)\+(?=.)/s).map(keyNamed)) {
    const key = underModifiers(written, held);
    const before = held;
    held |= modifiersOf([key]);
    downs.push(stroke(key, held)[0]);
    ups.unshift(stroke(key, before)[1]);
  }
  return [...downs, ...ups];
}
