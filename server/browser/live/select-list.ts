import type { InputReply } from '../../../sdk/live.ts';
import { CallError, NotYet } from '../call-error.ts';
import { chordOf } from '../input/keys.ts';
import { within } from '../progress.ts';
import type { Tab } from '../tab.ts';

/** A frame that is busy has opened no list, and must not hold up the person's next input. */
const answerWithinMs = 500;

/** The options of a `<select>` that is open in any frame. It is closed, since unseen it would swallow the next click. */
export async function takeOpenList(tab: Tab, signal: AbortSignal): Promise<InputReply['choices']> {
  const asked = [...tab.frames.values()].map((frame) => frame.call(signal, 'openList').catch(() => null));
  const choices = (await Promise.all(asked.map((answer) => within(answerWithinMs, answer)))).find(Boolean);
  if (!choices) return undefined;
  await Promise.all(chordOf('Escape').map((key) => tab.session.send('Input.dispatchKeyEvent', key, signal)));
  return choices;
}

export async function choose(tab: Tab, index: number, signal: AbortSignal): Promise<void> {
  const asked = [...tab.frames.values()].map((frame) =>
    frame.call(signal, 'chooseFromList', index).catch((error: unknown) => {
      if (error instanceof NotYet) return false;
      throw error;
    }),
  );
  if (!(await Promise.all(asked)).includes(true)) throw new CallError('INVALID_ARGUMENT', 'no list is open');
}
