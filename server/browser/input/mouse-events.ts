import type { Protocol } from 'devtools-protocol';
import type { Point } from '../in-page/contract.ts';
import { unlessGone } from '../navigation.ts';
import type { Tab } from '../tab.ts';
import { inputOf } from './input-state.ts';

export type MouseEvent = Protocol.Input.DispatchMouseEventRequest;

export const buttons = ['left', 'right', 'middle'] as const;
export type Button = (typeof buttons)[number];

const buttonBits = { left: 1, right: 2, middle: 4 };
/** What browsers report for a mouse, which cannot measure it. */
const pressure = 0.5;

export function moved(point: Point, held?: Button): MouseEvent {
  return { type: 'mouseMoved', ...point, ...(held && { button: held, buttons: buttonBits[held], force: pressure }) };
}

export function pressAndRelease(point: Point, button: Button, clickCount: number): [MouseEvent, MouseEvent] {
  return [
    { ...moved(point, button), type: 'mousePressed', clickCount },
    { type: 'mouseReleased', ...point, button, buttons: 0, clickCount },
  ];
}

export function clickEvents(point: Point, button: Button = 'left', count = 1): MouseEvent[] {
  return Array.from({ length: count }, (_, before) => pressAndRelease(point, button, before + 1)).flat();
}

/** Sends the events together: awaiting each would cost a frame apiece. */
export async function dispatch(tab: Tab, events: MouseEvent[], { signal }: { signal?: AbortSignal }): Promise<void> {
  const input = inputOf(tab);
  const sent = events.map((event) => {
    input.at = { x: event.x, y: event.y };
    return tab.session.send('Input.dispatchMouseEvent', { ...event, modifiers: input.modifiers }, signal);
  });
  await Promise.all(sent).catch(unlessGone);
}
