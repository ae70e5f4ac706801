import type { Frame } from '../frame.ts';
import { unlessGone, withNavigation } from '../navigation.ts';
import type { Progress } from '../progress.ts';
import type { Tab } from '../tab.ts';
import { inputOf } from './input-state.ts';
import {
  chordOf,
  isControlCharacter,
  type Key,
  type KeyEvent,
  keyNamed,
  stroke,
  strokeOf,
  underModifiers,
} from './keys.ts';

/** Input that has been sent cannot be recalled, so no more than this is ever on its way. */
const maxPipelinedCharacters = 64;

export const modifierKeys = ['Alt', 'Control', 'ControlOrMeta', 'Meta', 'Shift'] as const;
export type Modifier = (typeof modifierKeys)[number];

const graphemes = new Intl.Segmenter();

async function dispatch(tab: Tab, events: KeyEvent[], { signal }: { signal?: AbortSignal }): Promise<void> {
  await Promise.all(events.map((event) => tab.session.send('Input.dispatchKeyEvent', event, signal))).catch(unlessGone);
}

export async function insertText({ tab }: Frame, text: string, { signal }: Progress): Promise<void> {
  await tab.session.send('Input.insertText', { text }, signal).catch(unlessGone);
}

/** Splits text into runs of characters and single keys such as Enter, which may take the focus or the page elsewhere. */
export function runsOf(text: string): string[] {
  const runs: string[] = [];
  for (const character of text.match(/\r\n|./gs) ?? []) {
    const last = runs.at(-1);
    if (last === undefined || isControlCharacter(last) || isControlCharacter(character)) runs.push(character);
    else runs[runs.length - 1] += character;
  }
  return runs;
}

/** Types one of `runsOf`. */
export async function typeRun(frame: Frame, run: string, progress: Progress): Promise<void> {
  let batch: KeyEvent[] = [];
  const flush = async (): Promise<void> => {
    await dispatch(frame.tab, batch, progress);
    batch = [];
  };
  const characters = /^[ -~]*$/.test(run) ? [...run] : Array.from(graphemes.segment(run), ({ segment }) => segment);
  for (const character of characters) {
    if (character.length === 1 || isControlCharacter(character))
      batch.push(...strokeOf(character, inputOf(frame.tab).modifiers));
    else {
      // No key types an emoji or a letter with combining marks. An input method delivers them whole.
      await flush();
      await insertText(frame, character, progress);
    }
    if (batch.length >= 2 * maxPipelinedCharacters) await flush();
  }
  await flush();
}

/** Types into whatever has the focus. */
export async function typeText(frame: Frame, text: string, progress: Progress): Promise<void> {
  for (const run of runsOf(text)) await withNavigation(frame, progress, () => typeRun(frame, run, progress));
}

export function pressChord(frame: Frame, chord: string, progress: Progress): Promise<void> {
  const events = chordOf(chord, inputOf(frame.tab).modifiers);
  return withNavigation(frame, progress, () => dispatch(frame.tab, events, progress));
}

/** A key that is down already repeats, as it does under a finger. */
function goDown(tab: Tab, key: Key): KeyEvent {
  const input = inputOf(tab);
  const autoRepeat = input.keys.has(key.code);
  input.keys.set(key.code, key);
  return { ...stroke(underModifiers(key, input.modifiers), input.modifiers)[0], autoRepeat };
}

function comeUp(tab: Tab, key: Key): KeyEvent {
  const input = inputOf(tab);
  input.keys.delete(key.code);
  return stroke(underModifiers(key, input.modifiers), input.modifiers)[1];
}

export function holdKey(frame: Frame, name: string, progress: Progress): Promise<void> {
  const event = goDown(frame.tab, keyNamed(name));
  return withNavigation(frame, progress, () => dispatch(frame.tab, [event], progress));
}

export function releaseKey(frame: Frame, name: string, progress: Progress): Promise<void> {
  const event = comeUp(frame.tab, keyNamed(name));
  return withNavigation(frame, progress, () => dispatch(frame.tab, [event], progress));
}

/** Those that `holdKey` holds stay down afterwards. */
export async function whileHolding(
  tab: Tab,
  modifiers: Modifier[] | undefined,
  progress: Progress,
  act: () => Promise<void>,
): Promise<void> {
  const keys = [...new Set(modifiers?.map(keyNamed))].filter(({ code }) => !inputOf(tab).keys.has(code));
  try {
    await dispatch(
      tab,
      keys.map((key) => goDown(tab, key)),
      progress,
    );
    await act();
  } finally {
    // Even a command that runs out of time lets go.
    await dispatch(
      tab,
      keys.toReversed().map((key) => comeUp(tab, key)),
      {},
    );
  }
}
