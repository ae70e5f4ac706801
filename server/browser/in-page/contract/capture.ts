// For screenshots, PDFs, videos and copies of a page.
import type { Box, Handle, Point } from './elements.ts';

/** Such as `U+1F600`. */
export function codeOf(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}

/** What a document showed between `beginSecretWatch` and `endSecretWatch`. */
export interface SecretSightings {
  /** Every text that it held meanwhile. Null if that is too long. */
  text: string | null;
  /** Where the texts were that the watch was given. */
  boxes: Box[];
  /** The fields that had the focus. */
  typed: { area: Box; values: string[] }[];
  /** Where each frame was, and where its viewport begins if it neither moved nor is scaled. */
  frames: { area: Box; origin?: Point }[];
  /** The part of the viewport that the window shows. */
  view: Point & { scale: number };
}

export interface VideoFormat {
  codec: string;
  width: number;
  height: number;
}

export interface VideoPicture {
  /** In base64. */
  jpeg: string;
  /** In fractions of the picture's width and height. */
  covers: Box[];
  atMs: number;
}

export interface EncodedFrame {
  base64: string;
  type: 'key' | 'delta';
  atMs: number;
}

export interface TakenCopy {
  /** Only `rebuildCopy` reads it. */
  content: string;
  hasQuirks: boolean;
  frames: Handle[];
}

export interface UnfoldRequest {
  medium: 'screen' | 'paper';
  /** A frame to make taller, by what it hides. */
  frame?: { owner: Handle; hiddenPx: number };
  budgetMs: number;
}

export interface Unfolded {
  isChanged: boolean;
  /** There was time to scroll past all of it. */
  isComplete: boolean;
}

/** A list or a grid that draws only its rows in view. */
export interface VirtualList {
  element: Handle;
  /** Scrolling it would disturb what a user has open. */
  isInUse: boolean;
}

export type Alteration = 'remove' | 'garble';
