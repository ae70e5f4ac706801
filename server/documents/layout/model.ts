import type { Run } from './collections.ts';
import type { Box } from './geometry.ts';

export interface Face {
  name: string;
  bold: boolean;
  italic: boolean;
  monospace: boolean;
  math: boolean;
}

/** What a tagged PDF says of a piece of text. */
export interface Tag {
  /** The paragraph, heading or list item that it is part of. */
  block: object;
  headingLevel?: number;
  cell?: { table: { isRegular: boolean }; row: number; column: number };
}

/** Characters in one face with no space between them. */
export interface Word extends Box {
  text: string;
  baseline: number;
  size: number;
  face: Face;
  /** Its place in the order in which the page was drawn. */
  order: number;
  /** A space character was drawn next. Most spaces are only gaps. */
  spaceAfter: boolean;
  link?: string;
  tag?: Tag;
}

/** Words on one baseline, in the page's direction of reading. */
export interface Line extends Box {
  words: Run<Word>;
  baseline: number;
  size: number;
  order: number;
}

export interface Table extends Box {
  /** Rows of cells, each with its lines. */
  rows: Line[][][];
  order: number;
  /** Set instead of `rows` for a picture read by OCR, which is placed on the page like a table. */
  html?: string;
}

export interface Picture extends Box {
  /** Its place before the page was turned upright or mirrored. */
  shown: Box;
  /** What OCR found in it, once it has been read. */
  html?: string;
}

/** A page whose script runs from right to left is mirrored, so that all layout rules can read from the left. */
export interface Page {
  number: number;
  height: number;
  mirrored: boolean;
  words: Word[];
  /** Phrases that run in another direction than the page, such as narrow column heads and notes in the margin. */
  turned: Word[];
  /** Horizontal and vertical lines. */
  rules: Box[];
  /** Filled rectangles, such as the background of a header row. */
  shades: Box[];
  comments: string[];
  /** Large diagonal text, such as "DRAFT". */
  watermarks: string[];
  /** Its text is the invisible layer that some program's OCR put over a scan. */
  hasOcrLayer: boolean;
  /** How much of the page its largest picture or drawing covers, from 0 to 1. */
  pictured: number;
  /** Large pictures with no text drawn over them. */
  pictures: Picture[];
  /** It has small pictures or backgrounds, which are never read. */
  hasOtherPictures: boolean;
  /** Its fonts do not say which characters their shapes are. */
  garbled: boolean;
}

export interface Paragraph {
  lines: Run<Line>;
  page: Page;
  /** The column of text that it begins in. */
  column: Box;
  /** The column that it ends in, if that is another. */
  endColumn?: Box;
  kind: 'text' | 'item' | 'code';
  /** Its last line reaches the margin, so it may go on in the next column. */
  open: boolean;
  headingLevel?: number;
}

export interface TableBlock extends Table {
  kind: 'table';
  page: Page;
}

export type Block = Paragraph | TableBlock;

export type Item = Line | Table;

export const isTable = (item: Item): item is Table => 'rows' in item;
export const isLine = (item: Item): item is Line => !isTable(item);

/** A small figure, such as a check box or its tick. A square may have rounded corners. */
export interface Shape extends Box {
  form: 'square' | 'round' | 'other';
  isOutlined: boolean;
  /** Filled with a strong colour. */
  isSolid: boolean;
}

/** The gap that separates words, in ems. Kerning is narrower, and the thinnest space is wider. */
export const wordGap = 0.13;
