// Covers what shows a secret while a picture is taken. The masker reads each frame's text here, on the server, so a
// frame is never sent a secret that it does not have.
import { type Masker, maskText } from '../../../masking/index.ts';
import { CallError } from '../call-error.ts';
import { ignoreFailure } from '../cdp/session.ts';
import type { Frame } from '../frame.ts';
import type { Handle } from '../in-page/contract.ts';
import { unlessGone } from '../navigation.ts';
import { within } from '../progress.ts';
import type { Tab } from '../tab.ts';
import { revealClosedRoots } from './closed-roots.ts';

export const maxTextChars = 8_000_000;
/** A stuck frame, such as an advertisement, must not cost the picture of the page around it. */
const frameAnswerMs = 1500;

/** Undefined for a frame that cannot be searched. */
async function secretsIn(
  frame: Frame,
  secrets: Masker,
  signal: AbortSignal,
  forPaper: boolean,
): Promise<string[] | undefined> {
  const reading = revealClosedRoots(frame, signal).then((isSearchable) =>
    isSearchable ? frame.call(signal, 'concealableText', maxTextChars, forPaper) : null,
  );
  const text = await (frame.parent
    ? within(
        frameAnswerMs,
        reading.catch((error) => unlessGone(error) ?? ''),
      )
    : reading);
  return typeof text === 'string' ? secretsInText(text, secrets) : undefined;
}

export function secretsInText(text: string, secrets: Masker): string[] {
  // The masker knows a secret in capitals too, so this finds it in any case.
  return [...secrets.foundIn(text), ...secrets.foundIn(text.toUpperCase())];
}

export async function whileConcealed<T>(
  tab: Tab,
  secrets: Masker | undefined,
  signal: AbortSignal,
  capture: () => Promise<T>,
  forPaper = false,
): Promise<T> {
  if (!secrets || secrets.isEmpty) return capture();
  const frames = [...tab.frames.values()].filter(({ world }) => world);
  const found = await Promise.all(frames.map((frame) => secretsIn(frame, secrets, signal, forPaper)));
  if (forPaper && !found[frames.indexOf(tab.mainFrame)]) {
    throw new CallError('LIMIT_EXCEEDED', 'the page is too large to be searched for secrets, so it was not printed');
  }
  const hide = (frame: Frame, texts: string[], whole: Handle[]): Promise<boolean> =>
    forPaper ? frame.call(signal, 'redact', texts, whole, maskText) : frame.call(signal, 'conceal', texts, whole);
  const unsearched = frames.filter((_, index) => !found[index]);
  if (unsearched.length > 0) {
    tab.context.journal.warnings.add(
      `Part of a ${forPaper ? 'PDF' : 'screenshot'} is covered: a page or frame was too busy or too large to be searched for secrets.`,
    );
  }
  const covered: Frame[] = [];
  const cover = async (frame: Frame, index: number): Promise<void> => {
    if (frame.parent && !found[index]) return;
    // Every text contains the empty string, so this hides all of them.
    const texts = found[index] ?? [''];
    const children = unsearched.filter(({ parent }) => parent === frame);
    const owners = await Promise.all(children.map((child) => frame.ownerOf(signal, child)));
    covered.push(frame);
    const hiding = hide(frame, texts, owners);
    // With nothing found, only a canvas can need a cover, and a frame that has gone has none.
    if (!(await (texts.length + owners.length > 0 ? hiding : hiding.catch(unlessGone)))) return;
    // A capture has the main frame painted anew, and takes a frame of another site as it was last painted.
    if (frame.world?.session !== tab.session) await within(frameAnswerMs, frame.call(signal, 'afterFrames', 3));
  };
  try {
    await Promise.all(frames.map(cover));
    return await capture();
  } finally {
    for (const frame of covered) ignoreFailure(frame.call(undefined, 'unconceal'));
  }
}
