import type { DocumentLimits } from './limits.ts';

export interface DocumentFile {
  bytes: Uint8Array;
  /** The file's name or its URL's path. Only the extension counts, and only when the content does not tell. */
  name?: string;
  /** A `Content-Type`, which counts when the content does not tell. Its `charset` is honoured. */
  type?: string;
  /** A `Content-Type` or a format's name. It overrides detection. */
  forceType?: string;
  password?: string;
  /** What the links of an HTML page are relative to. */
  baseUrl?: string;
  /** One character. Detected when it is left out. */
  csvDelimiter?: string;
  /** Gives the images of Office files as data URIs. Otherwise only their descriptions are kept. */
  embedImages?: boolean;
}

export interface Conversion {
  markdown: string;
  format: string;
  title?: string;
  warnings: string[];
}

export interface Table {
  name?: string;
  /** The lines that stand above the header, if there are any. */
  title?: string;
  headers: string[];
  rows: string[][];
}

export type Block =
  | { id: string; type: 'text'; format: 'plain'; content: { text: string } }
  | { id: string; type: 'visual'; content: { type: 'image'; data: string } }
  | { id: string; name: string; type: 'data'; content: { headers: string[]; rows: string[][] } };

export interface Sheet {
  /** A CSV file has none. */
  name?: string;
  /** Cells as displayed, in rows of equal length. An empty array stands for a run of empty rows. */
  rows: string[][];
  /** The columns that had empty ones to their left. */
  gaps: number[];
  /** Comments and link targets, each naming its cell. */
  notes: string[];
}

/** Every format is read into one of these, and every output is written from them. */
export type Content = { title?: string } & (
  | { kind: 'html'; html: string }
  | { kind: 'sheets'; sheets: Sheet[] /** The text of a CSV file. */; text?: string }
  | { kind: 'text'; text: string }
);

/** How deeply a file is nested (the uploaded file is 0), and the totals that all nested files share. */
export interface Nesting {
  depth: number;
  total: { files: number; bytes: number; read: number; ocr?: { pages: number; deadline: number } };
}

/** What a format's reader is given. Encrypted Office files are already decrypted. */
export interface Source extends DocumentFile {
  bytes: Buffer;
  format: string;
  charset?: string;
  limits: DocumentLimits;
  nesting: Nesting;
  warn(message: string): void;
}
