import { availableParallelism } from 'node:os';

export const megabyte = 1024 * 1024;

export interface DocumentLimits {
  /** The size of a file as it is sent. */
  maxBytes: number;
  /** The size of an archive's parts once they are unpacked. */
  maxUnpackedBytes: number;
  /** How deep files may lie within files, as attachments do, and how many there may be in all. */
  maxNesting: number;
  maxNestedFiles: number;
  maxPages: number;
  /** Pages of one file that are read by OCR. */
  maxOcrPages: number;
  /** Of one picture that is read by OCR. */
  maxPixels: number;
  /** A folder of Tesseract models, for languages besides English. */
  ocrModels?: string;
  /** Rows times columns over all tables of a file, not counting those that are wholly empty. */
  maxCells: number;
  /** For one task, from the moment that a worker takes it. */
  timeoutMs: number;
  /** The resident size of one worker, native memory included. */
  maxMemoryBytes: number;
  workers: number;
  /** Tasks that may wait for a worker. */
  maxQueued: number;
  /** How long a worker is kept without work. */
  idleMs: number;
}

export const defaultLimits: Readonly<DocumentLimits> = {
  maxBytes: 50 * megabyte,
  maxUnpackedBytes: 300 * megabyte,
  maxNesting: 5,
  maxNestedFiles: 100,
  maxPages: 2000,
  maxOcrPages: 50,
  maxPixels: 100_000_000,
  maxCells: 5_000_000,
  timeoutMs: 120_000,
  maxMemoryBytes: 1536 * megabyte,
  // Half of the cores are left to the browsers, but one long conversion should never hold up all others.
  workers: Math.min(Math.max(Math.floor(availableParallelism() / 2), 2), 4),
  maxQueued: 64,
  idleMs: 60_000,
};
