// Covers what shows a secret while a picture is taken. The masker reads each frame's text here, on the server, so a
// frame is never sent a secret that it does not have.
import type { Masker } from '../../masking/index.ts';
import { ignoreFailure } from './cdp.ts';
import type { Frame } from './frame.ts';
import { unlessGone } from './navigation.ts';
import { within } from './progress.ts';
import type { Tab } from './tab.ts';

export const MAX_TEXT_CHARS = 8_000_000;
/** A stuck frame, such as an advertisement, must not cost the picture of the page around it. */
const FRAME_ANSWER_MS = 1500;

/** Undefined for a frame that cannot be searched. */
async function secretsIn(frame: Frame, secrets: Masker, signal: AbortSignal): Promise<string[] | undefined> {
  const reading = frame.call(signal, 'concealableText', MAX_TEXT_CHARS);
  const text = await (frame.parent
    ? within(
        FRAME_ANSWER_MS,
        reading.catch((error) => unlessGone(error) ?? ''),
      )
    : reading);
  return typeof text === 'string' ? secretsInText(text, secrets) : undefined;
}

export function secretsInText(text: string, secrets: Masker): string[] {
  // The masker knows a secret in capitals too, so this finds it in any case.
  return [...secrets.foundIn(text), ...secrets.foundIn(text.toUpperCase())];
}

export function whileConcealed<T>(
  tab: Tab,
  secrets: Masker | undefined,
  signal: AbortSignal,
  capture: () => Promise<T>,
): Promise<T> {
  return tab.exclusively(() => (!secrets || secrets.isEmpty ? capture() : concealed(tab, secrets, signal, capture)));
}

async function concealed<T>(tab: Tab, secrets: Masker, signal: AbortSignal, capture: () => Promise<T>): Promise<T> {
  const frames = [...tab.frames.values()].filter(({ world }) => world);
  const found = await Promise.all(frames.map((frame) => secretsIn(frame, secrets, signal)));
  const unsearched = frames.filter((_, index) => !found[index]);
  if (unsearched.length > 0) {
    tab.context.journal.warnings.add(
      'Part of a screenshot is covered: a page or frame was too busy or too large to be searched for secrets.',
    );
  }
  const covered: Frame[] = [];
  const cover = async (frame: Frame, index: number): Promise<void> => {
    if (frame.parent && !found[index]) return;
    // Every text holds the empty one.
    const texts = found[index] ?? [''];
    const children = unsearched.filter(({ parent }) => parent === frame);
    if (texts.length + children.length === 0) return;
    const owners = await Promise.all(children.map((child) => frame.ownerOf(signal, child)));
    covered.push(frame);
    await frame.call(signal, 'conceal', texts, owners);
  };
  try {
    await Promise.all(frames.map(cover));
    return await capture();
  } finally {
    for (const frame of covered) ignoreFailure(frame.call(undefined, 'conceal', [], []));
  }
}
