// The names by which the server, our isolated world and the page's own world reach each other.
import type { PressOutcome } from './input.ts';

/** The isolated world's name, and the name of the global through which the server calls into it. */
export const world = 'baas';

/** The function through which a page sends a `Report` without being asked. */
export const reportBinding = 'baasReport';

/** The events by which `page-clipboard.ts` and our world talk. Their `detail` is JSON. */
export const clipboardEvents = { write: 'baas-copy', read: 'baas-paste', answer: 'baas-clipboard' };

export const maxClipboardChars = 1_000_000;

export const clipboardPicture = 'image/png';

/** An event from our world to `page-world.ts`, which cancels it if nothing is due within `detail` milliseconds. */
export const idleQuestion = 'baas:idle';

/** Events from our world to our scripts in the page's, each with what they answer. */
export interface PageQuestions {
  /** In how many milliseconds each timer is due that input has set off. */
  'baas:debounces': number[];
  'baas:editor-text': string;
  /** Null if the canvas could show anything. */
  'baas:canvas-text': string | null;
  /** Whether a canvas that gives no answer could. */
  'baas:canvases-unknown': boolean;
}

/** The event with the answer, as JSON in its `detail`. */
export const pageAnswer = 'baas:answer';

/** The name of the symbol under which an editor's box holds the editor. */
export const editorLink = 'baas.editor';

export type Report =
  | { press: PressOutcome }
  | { dropped: true }
  | { tapped: true }
  | { copied: ClipboardContent | null }
  | { appeared: string[]; withdrawn: string[] };

/** By media type: texts, and a picture in base64. */
export type ClipboardContent = Record<string, string>;

export interface ClockSetting {
  time: string | number;
  /** The real time at which the clock showed `time`. */
  setAt: number;
  isFrozen: boolean;
}
