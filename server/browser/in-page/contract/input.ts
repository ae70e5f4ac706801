// For clicking, typing and dragging.
import type { ElementObstacle } from '../../../../sdk/protocol.ts';
import type { Box, Handle, Naming, Point } from './elements.ts';

/** An option of a `<select>`. */
export interface Choice {
  label: string;
  selected: boolean;
  disabled: boolean;
}

export type PressOutcome =
  | { landed: true }
  /** The press was swallowed before the page saw it, so it can be made again. */
  | { landed: false; reason: string; obstacle: ElementObstacle };

/** What a press is meant to end in. */
export const clickTypes = ['click', 'dblclick', 'auxclick', 'contextmenu'] as const;

export type ClickType = (typeof clickTypes)[number];

/** A press that landed, and was not followed by its event on its element. */
export interface MissedClick {
  type: ClickType;
  reason: string;
  /** From what was pressed up to the control that it is part of. */
  path: Handle[];
  /** The browser itself would have acted on the click, as on a link. */
  isActivated: boolean;
  isTouchCancelled: boolean;
  /** The page drew the same words again. */
  onlyRedrawn: boolean;
  /** What took the element from under the pointer was no answer to the press, but to the focus, say. */
  unexplained: boolean;
}

/** `changed`: the source is where it was, but something else is different. */
export type DragEffect = 'moved' | 'changed' | 'none';

/** What an action is about to do, which decides what the element has to be ready for. */
export type Purpose = 'click' | 'hover' | 'check' | 'uncheck' | 'type' | 'select';

export interface Aim extends Naming {
  /** The element that the action is about. */
  element: Handle;
  /** The element under `point`: the same one, or the label that stands in for it. */
  surface: Handle;
  point: Point;
  box: Box;
  /** Nothing proves that it moves, but it has to be watched for a moment to be sure. */
  mayMove: boolean;
  /** It shows another document, so a press on it cannot be observed from here. */
  embeds: boolean;
  checked?: boolean | 'mixed';
  target: string;
}

/** Where on its element the pointer goes. */
export interface Place {
  /** From the top left corner of the padding box. */
  position?: Point;
  /** It need only be rendered. */
  force?: boolean;
}

export type OptionChoice = string | { label: string } | { value: string } | { index: number };

export interface AimOptions extends Place {
  purpose: Purpose;
  /** Counts from 0. Later attempts scroll the element to other places in the window. */
  attempt: number;
  /** Starts guarding the press at once, unless the element may move. */
  guard: boolean;
}

export interface FieldState {
  value: string;
  /** What a code editor draws, which the field that takes its keys does not hold. */
  drawnText?: string;
  /** If the focus has moved on: its value, and then those of the inputs after it. */
  spreadValue?: string;
  isPassword: boolean;
  connected: boolean;
  focused: boolean;
  maxLength?: number;
  /** What had the focus when keys meant for the field had to be swallowed. */
  strayedTo?: string;
}

export interface UploadedFile {
  name: string;
  mimeType: string;
  base64: string;
}
