import type { Frame } from './frame.ts';
import { chordOf, isControlCharacter, type KeyEvent, strokeOf } from './keys.ts';
import { unlessGone, withNavigation } from './navigation.ts';
import type { Progress } from './progress.ts';

/** Input that has been sent cannot be recalled, so no more than this is ever on its way. */
const MAX_PIPELINED_CHARACTERS = 64;

const graphemes = new Intl.Segmenter();

async function dispatch({ tab }: Frame, events: KeyEvent[], { signal }: Progress): Promise<void> {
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
    await dispatch(frame, batch, progress);
    batch = [];
  };
  const characters = /^[ -~]*$/.test(run) ? [...run] : Array.from(graphemes.segment(run), ({ segment }) => segment);
  for (const character of characters) {
    if (character.length === 1 || isControlCharacter(character)) batch.push(...strokeOf(character));
    else {
      // No key types an emoji or a letter with combining marks. An input method delivers them whole.
      await flush();
      await insertText(frame, character, progress);
    }
    if (batch.length >= 2 * MAX_PIPELINED_CHARACTERS) await flush();
  }
  await flush();
}

/** Types into whatever has the focus. */
export async function typeText(frame: Frame, text: string, progress: Progress): Promise<void> {
  for (const run of runsOf(text)) await withNavigation(frame, progress, () => typeRun(frame, run, progress));
}

export function pressChord(frame: Frame, chord: string, progress: Progress): Promise<void> {
  const events = chordOf(chord);
  return withNavigation(frame, progress, () => dispatch(frame, events, progress));
}
