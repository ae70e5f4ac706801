// Putting values into fields, and reading them back to see that they stayed.
import type { Protocol } from 'devtools-protocol';
import { CallError, DocumentGone } from '../call-error.ts';
import { ignoreFailure } from '../cdp/session.ts';
import type { Frame } from '../frame.ts';
import type { FieldState, Handle, OptionChoice, Query, Reading, UploadedFile } from '../in-page/contract.ts';
import type { Locator } from '../locator.ts';
import { unlessGone, withNavigation } from '../navigation.ts';
import { type Progress, within } from '../progress.ts';
import { afterFrames, aimAt } from './aiming.ts';
import { essenceOf, holds } from './field-text.ts';
import { insertText, pressChord, runsOf, typeRun, typeText } from './keyboard.ts';
import { isControlCharacter } from './keys.ts';
import { click, press } from './mouse.ts';
import { clickEvents } from './mouse-events.ts';
import { requireFreeMouse } from './raw-mouse.ts';

/** Editors and framework-controlled fields may take a moment to show what they were given. */
const readBackMs = 500;
const endOfText = process.platform === 'darwin' ? 'Meta+ArrowDown' : 'Control+End';

/** The state of the field if it does not come to satisfy `isRight`. A page that has moved on has accepted the input. */
async function readBack(
  frame: Frame,
  field: Handle,
  progress: Progress,
  isRight: (state: FieldState) => boolean,
): Promise<FieldState | undefined> {
  const { world } = frame;
  for (const until = performance.now() + readBackMs; frame.world === world && !frame.navigation; ) {
    const state = await frame.call(progress.signal, 'fieldState', field).catch(unlessGone);
    if (!state || isRight(state)) break;
    if (state.strayedTo || performance.now() > until) return state;
    await progress.pause(20);
  }
  return undefined;
}

/** Counts characters instead of quoting them: part of a secret would escape masking. */
function rejection({ value, maxLength, strayedTo }: FieldState, wanted: string): CallError {
  if (strayedTo) {
    return new CallError('ACTION_REJECTED', `the focus went to ${strayedTo} before all of the text was typed`, {
      hint: 'fill enters the whole text at once.',
    });
  }
  const limit = maxLength !== undefined && wanted.length > maxLength ? `; its maxlength is ${maxLength}` : '';
  const kept =
    value === '' ? 'stayed empty' : `holds something else (${value.length} characters, not ${wanted.length})`;
  return new CallError('ACTION_REJECTED', `the field ${kept}${limit}`, {
    hint: 'The page refused or changed the text. If it needs key events, use sendKeysToElement.',
  });
}

/** An editor draws only the lines around its caret, and may indent them and close their brackets. */
function editorHolds(shown: string, text: string): boolean {
  const [drawn, wanted] = [essenceOf(shown), essenceOf(text)];
  return wanted.endsWith(drawn) && (drawn !== '' || wanted === '');
}

export async function fill(locator: Locator, text: string): Promise<void> {
  const { progress } = locator.scope;
  const { frame, element, needsTyping, isEditor } = await progress.retry(async (attempt) => {
    const aimed = await aimAt(locator, 'type', attempt, false);
    return { ...aimed, ...(await aimed.frame.call(progress.signal, 'beginFill', aimed.element, text)) };
  });
  // A row of boxes for a code spreads the text over them, and the focus moves along.
  const isRight = ({ value, spreadValue, drawnText, isPassword, connected }: FieldState): boolean => {
    if (
      !connected ||
      (spreadValue && value !== '' && text.startsWith(value) && essenceOf(spreadValue).startsWith(essenceOf(text)))
    )
      return true;
    if (drawnText !== undefined) return editorHolds(drawnText, text) || value === text;
    return isPassword ? value === text : holds(value, text);
  };
  const enter = async (): Promise<void> => {
    if (isEditor) await pressChord(frame, 'ControlOrMeta+a', progress);
    if (needsTyping) await (text ? insertText(frame, text, progress) : typeRun(frame, '\x7f', progress));
  };
  const wrong = await withNavigation(frame, progress, enter, () => readBack(frame, element, progress, isRight));
  if (wrong) throw rejection(wrong, text);
}

async function drawnTextOf(frame: Frame, field: Handle, progress: Progress): Promise<string | undefined> {
  await afterFrames(frame, 2, progress);
  return (await frame.call(progress.signal, 'fieldState', field)).drawnText;
}

/** Clicks a field and types at the end of its text. */
export async function typeInto(locator: Locator, keys: string): Promise<void> {
  const { context, progress } = locator.scope;
  requireFreeMouse(context.tab);
  const { frame, element } = await progress.retry(async (attempt) => {
    const aimed = await aimAt(locator, 'type', attempt, true);
    await press(aimed, clickEvents(aimed.tabPoint), progress);
    return aimed;
  });
  const [first = ''] = runsOf(keys);
  const text = isControlCharacter(first) ? '' : first;
  const begun = await frame.call(progress.signal, 'beginTyping', element, text).catch((error: unknown) => {
    throw error instanceof DocumentGone
      ? new CallError('ACTION_REJECTED', 'the click left the page, so nothing was typed')
      : error;
  });
  const { field, value: before, assigned, isEditor } = begun;
  if (isEditor) await pressChord(frame, endOfText, progress);
  const drawnBefore = isEditor ? await drawnTextOf(frame, field, progress) : undefined;
  if (assigned) return typeText(frame, keys.slice(text.length), progress);
  if (before === null || text.trim() === '') return typeText(frame, keys, progress);

  const isRight = ({ value, focused, connected, maxLength, strayedTo, drawnText }: FieldState): boolean => {
    if (strayedTo) return false;
    if (drawnText !== drawnBefore) return true;
    const cutOff = focused && maxLength === value.length && !essenceOf(value).endsWith(essenceOf(first));
    // A field for tags empties itself at each comma.
    return !connected || (value !== before && !cutOff) || /[,;]\s*$/.test(first);
  };
  // Checked before any Enter, which would send the form without the text.
  const enter = (): Promise<void> => typeRun(frame, first, progress);
  const wrong = await withNavigation(frame, progress, enter, () => readBack(frame, field, progress, isRight));
  if (wrong) throw rejection(wrong, before + first);
  await typeText(frame, keys.slice(first.length), progress);
}

export async function selectOptions(locator: Locator, wanted: OptionChoice[]): Promise<void> {
  const { progress } = locator.scope;
  const { signal } = progress;
  await progress.retry(async (attempt) => {
    const { frame, element } = await aimAt(locator, 'select', attempt, false);
    await withNavigation(frame, progress, async () => {
      const chosen = await frame.call(signal, 'selectOptions', element, wanted);
      if (frame.navigation) return;
      const now = await frame.call(signal, 'selectedOptions', element).catch(unlessGone);
      // A list of actions goes back to its empty prompt after each choice.
      if (now?.some((value) => value !== '') && now.join() !== chosen.join()) {
        throw new CallError('ACTION_REJECTED', 'the page put the list back to another option');
      }
    });
  });
}

/** For actions that are done inside the page, in one call. */
export function actInPage(
  locator: Locator,
  act: (frame: Frame, query: Query) => Promise<Reading<null>>,
): Promise<void> {
  const { progress } = locator.scope;
  return progress.retry(async () => {
    const { frame, query } = await locator.locate();
    await withNavigation(frame, progress, async () => {
      const acted = await act(frame, query);
      await ignoreFailure(locator.noteTarget(frame, acted));
    });
  });
}

/** Clicks a button that opens the file chooser, and gives the input that asked. */
async function openChooser(locator: Locator, frame: Frame): Promise<{ frame: Frame; input: Handle }> {
  const { progress } = locator.scope;
  const { session } = frame.requireWorld();
  let stopListening = (): void => {};
  const opened = new Promise<Protocol.Page.FileChooserOpenedEvent>((resolve) => {
    stopListening = session.on('Page.fileChooserOpened', resolve);
  });
  try {
    await session.send('Page.setInterceptFileChooserDialog', { enabled: true }, progress.signal);
    await click(locator);
    const { frameId = '', backendNodeId } = (await within(2000, opened)) ?? {};
    const owner = frame.tab.frames.get(frameId);
    if (owner && backendNodeId) return { frame: owner, input: await owner.holdNode(progress.signal, backendNodeId) };
    throw new CallError(
      'WRONG_ELEMENT',
      `${locator.selector} is not a file input, and clicking it opened no file chooser`,
    );
  } finally {
    stopListening();
    ignoreFailure(session.send('Page.setInterceptFileChooserDialog', { enabled: false }));
  }
}

export async function upload(locator: Locator, files: UploadedFile[]): Promise<void> {
  const { context, progress } = locator.scope;
  let chooser: { frame: Frame; input: Handle } | undefined;
  await progress.retry(async () => {
    const located = await locator.locate();
    const { value: found, ...naming } = await located.frame.call(progress.signal, 'findFileInput', located.query);
    await locator.noteTarget(located.frame, naming);
    if (found === null) chooser ??= await openChooser(locator, located.frame);
    const { frame, input } = chooser ?? { frame: located.frame, input: found ?? 0 };
    await withNavigation(frame, progress, async () => {
      if ((await frame.call(progress.signal, 'setFiles', input, files)).replacedSome) {
        context.journal.warnings.add(
          'An upload took the place of the files that its input held. uploadFiles chooses several at once.',
        );
      }
    });
  });
}
