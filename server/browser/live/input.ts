// A person's input. Unlike a command's, it is not aimed or guarded, since they can see what it does.
import type { Protocol } from 'devtools-protocol';
import type { InputReply, LiveInput } from '../../../sdk/live.ts';
import { ApiError } from '../../errors.ts';
import { CallError } from '../call-error.ts';
import type { CdpSession } from '../cdp/session.ts';
import type { BrowserContext } from '../context.ts';
import { chordOf } from '../input/keys.ts';
import { navigate, reload, traverseHistory, unlessGone } from '../navigation.ts';
import { Progress } from '../progress.ts';
import type { Tab } from '../tab.ts';
import { choose, takeOpenList } from './select-list.ts';

export interface InputBatch {
  tab?: string;
  events: LiveInput[];
}

type DeviceInput = Extract<LiveInput, { type: 'move' | 'down' | 'up' | 'wheel' | 'press' | 'text' }>;
type Pointing = Extract<LiveInput, { type: 'move' | 'down' | 'up' }>;

const timeLimitMs = 20_000;
const mouseTypes = { move: 'mouseMoved', down: 'mousePressed', up: 'mouseReleased' } as const;
const buttonBits = { none: 0, left: 1, right: 2, middle: 4 };
const modifierBits = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };

/** Sends the events in order, to the tab with that id or else to the current one. Throws `ApiError`. */
export function sendInput(
  context: BrowserContext,
  { tab: tabId, events }: InputBatch,
  signal: AbortSignal,
): Promise<InputReply> {
  return sendBatch(events, signal, async (progress) => {
    const tab = tabId === undefined ? context.realTab : context.tabs.find(({ id }) => id === tabId);
    if (!tab) throw tabClosed();
    for (const event of events) await send(tab, event, progress).catch(unlessGone);
    return events.some(mayOpenList) ? { choices: await takeOpenList(tab, progress.signal) } : {};
  });
}

/** Runs `send` under the time limit, and turns its failures into refusals. */
export async function sendBatch(
  events: LiveInput[],
  signal: AbortSignal,
  send: (progress: Progress) => Promise<InputReply>,
): Promise<InputReply> {
  using progress = new Progress(timeLimitMs, signal);
  try {
    // A key that does not exist refuses them all, before the page has seen any.
    for (const event of events) if (event.type === 'press') chordOf(event.key);
    return await send(progress);
  } catch (error) {
    throw error instanceof CallError ? refusalFor(error) : error;
  }
}

/** What was typed for one page must not land in another. */
export function tabClosed(): ApiError {
  return new ApiError('NOT_FOUND', 'That tab has closed, so the input was not sent.');
}

export function sendDeviceInput(session: CdpSession, event: DeviceInput, signal: AbortSignal): Promise<unknown> {
  switch (event.type) {
    case 'move':
    case 'down':
    case 'up':
      return session.send('Input.dispatchMouseEvent', mouseEvent(event), signal);
    case 'wheel':
      return session.send('Input.dispatchMouseEvent', { ...event, type: 'mouseWheel' }, signal);
    case 'press':
      return Promise.all(chordOf(event.key).map((key) => session.send('Input.dispatchKeyEvent', key, signal)));
    case 'text':
      return session.send('Input.insertText', { text: event.text }, signal);
  }
}

async function send(tab: Tab, event: LiveInput, progress: Progress): Promise<unknown> {
  switch (event.type) {
    case 'choose':
      return choose(tab, event.index, progress.signal);
    case 'navigate':
      return navigate(tab.mainFrame, event.url, progress);
    case 'stop':
      return tab.session.send('Page.stopLoading', undefined, progress.signal);
    case 'reload':
      return reload(tab, progress);
    case 'back':
    case 'forward':
      return traverseHistory(tab, event.type === 'back' ? -1 : 1, progress);
    default:
      return sendDeviceInput(tab.session, event, progress.signal);
  }
}

function mouseEvent(event: Pointing): Protocol.Input.DispatchMouseEventRequest {
  const { type, x, y, clickCount = 1, modifiers = [] } = event;
  const button = event.button ?? (type === 'move' ? 'none' : 'left');
  return {
    ...{ type: mouseTypes[type], x, y, button },
    buttons: type === 'up' ? 0 : buttonBits[button],
    clickCount: type === 'move' ? 0 : clickCount,
    modifiers: modifiers.reduce((bits, name) => bits | modifierBits[name], 0),
  };
}

function mayOpenList(event: LiveInput): boolean {
  return event.type === 'up' || (event.type === 'press' && /^( |Enter|F4|(Alt\+)?Arrow(Up|Down))$/.test(event.key));
}

function refusalFor({ code, message, details }: CallError): ApiError {
  const sentence = message.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  const refusal = code === 'URL_BLOCKED' ? code : code === 'INVALID_ARGUMENT' ? 'INVALID_REQUEST' : 'FETCH_FAILED';
  return new ApiError(refusal, sentence.replace(/\.?$/, '.'), { hint: details.hint });
}
