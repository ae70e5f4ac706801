// What travels over HTTP when a person watches a session, or takes over its mouse and keyboard.

export interface LiveTab {
  id: string;
  url: string;
  title: string;
}

/** A line of `GET /api/async/live`. */
export type LiveEvent =
  /** `jpeg` is base64. The size is that of the window in CSS pixels, which the picture may be scaled from. */
  | { type: 'frame'; jpeg: string; width: number; height: number }
  /** Sent first, and whenever it changes. `shown` is the id of the tab that the frames are of. */
  | { type: 'state'; tabs: LiveTab[]; shown: string; isLoading: boolean; isRunning: boolean; cdp?: true }
  | { type: 'ended'; code: string; message: string };

export type Modifier = 'Alt' | 'Control' | 'Meta' | 'Shift';

/** An entry of `events` in `POST /api/async/input`. Points are in the CSS pixels of a frame. */
export type LiveInput =
  | {
      type: 'move' | 'down' | 'up';
      x: number;
      y: number;
      /** For a move, the button that is held. */
      button?: 'left' | 'middle' | 'right';
      clickCount?: number;
      modifiers?: Modifier[];
    }
  | { type: 'wheel'; x: number; y: number; deltaX: number; deltaY: number }
  /** A character, or a chord such as `Enter` or `Control+a`. */
  | { type: 'press'; key: string }
  /** Arrives whole, as pasted text does. */
  | { type: 'text'; text: string }
  /** Picks from the list that `InputReply.choices` told of. */
  | { type: 'choose'; index: number }
  | { type: 'navigate'; url: string }
  /** `stop` stops the page's loading. */
  | { type: 'back' | 'forward' | 'reload' | 'stop' };

/** The reply of `POST /api/async/input`. */
export interface InputReply {
  /** The options of a `<select>` that the input opened. Chrome draws that list outside the page, so no frame has it. */
  choices?: { label: string; selected: boolean; disabled: boolean }[];
}
