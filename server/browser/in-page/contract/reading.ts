// What is read from a page.
import type { Box, Handle } from './elements.ts';

export interface ElementState {
  /** As the source has it, and as CSS shows it. */
  texts: [source: string, shown: string];
  value?: string;
  /** The label of a list's selected option. */
  valueLabel?: string;
  /** The value is only the lines that an editor has drawn. */
  isPartial?: boolean;
  password: boolean;
  checked?: boolean;
  enabled: boolean;
}

export const drawsOnlyPart = 'is an editor that draws only a part of its text; ask it for the rest with evaluateJS';

/** Marks a gap between two pieces of text that may or may not read as a space, such as a margin. */
export const softGap = '\u2063';

/** Marks where a box ends, for readers to whom two cells with 2 and 100 must not be 2 100. */
export const boxGap = '\u2064';

/** What numbers, dates and durations are read from. */
export interface ShownText {
  /** The text with its gaps marked, or a field's value. */
  text: string;
  /** It is written as programs write numbers, whatever the language. */
  isMachineValue: boolean;
  lang?: string;
  /** The `<time>` elements in it. */
  times: { datetime: string; text: string }[];
}

export const flags = ['selected', 'expanded', 'pressed', 'current', 'invalid', 'required', 'readonly'] as const;

export type Flag = (typeof flags)[number];

export interface StyleVerdict {
  holds: boolean;
  actual: string;
}

export const errorSigns = ['alert', 'markup', 'red', 'words'] as const;

export type ErrorSign = (typeof errorSigns)[number];

export interface ErrorMessage {
  text: string;
  signs: ErrorSign[];
}

/** A text that may be impossible to read. */
export interface Suspect {
  text: string;
  reason: string;
  /** In the coordinates of this frame's viewport. */
  box: Box;
}

export interface ElementSummary {
  ref?: string;
  role: string;
  name: string;
  text: string;
  /** It is the page or its main part, or holds all of its text. */
  isRoot: boolean;
}

export interface SnapshotLine {
  depth: number;
  text: string;
  /** Lines with a higher rank survive a cut longer. */
  rank: number;
}

/** A line as it crosses the protocol, with the frame whose own lines belong under it. */
export type PackedLine = [depth: number, text: string, rank: number, frame?: Handle];

export const ranks = { text: 0, heading: 2, control: 4, inView: 1, inDialog: 6 } as const;

export interface SnapshotOptions {
  /** The number for the first element that has no ref yet. */
  nextRef: number;
  /** Only these elements and what is inside them. */
  selector?: string;
  hideValues?: boolean;
  /** Gives each link its address. */
  urls?: boolean;
  /** Ranks what is in view higher, for which it has to be measured. */
  mayBeCut?: boolean;
  includeInvisible?: boolean;
}

export interface ReducedHtmlOptions {
  tags: string[];
  marker: string;
  attributes: string[];
  selector?: string;
  includeInvisible: boolean;
}

export interface AuditRules {
  tags?: string[];
  disableRules?: string[];
}

export interface AuditRequest {
  rules: AuditRules;
  selector?: string;
  exclude?: string[];
  /** For an inner frame: what the audit of the frame around it said to look at. */
  context?: string;
}

export interface Violation {
  id: string;
  impact: 'minor' | 'moderate' | 'serious' | 'critical';
  help: string;
  helpUrl: string;
  tags: string[];
  count: number;
  nodes: { selector: string; summary: string }[];
}

export interface TableContent {
  /** By column: the headers over it, from the top. */
  titles: string[][];
  rows: string[][];
  /** How many rows it says that it has. */
  total: number;
  isOutOfTime: boolean;
}

export interface ShownHtml {
  /** The content of each frame belongs after the piece of the same number. */
  pieces: string[];
  frames: { owner: Handle; hasSource: boolean }[];
  partialGrids: { drawn: number; total: number }[];
  url: string;
}

export type Property = 'innerText' | 'innerHTML' | 'outerHTML' | 'value';
