// What a program leaves behind.

import type { Failure, FailureCode } from './failures.ts';
import type { NetworkRequest } from './network.ts';
import type { Json } from './values.ts';

export interface TraceEntry {
  command: string;
  args: Json[];
  ms: number;
  /** A stable selector that matched only the element acted on. It includes the way into a frame. */
  target?: string;
  /** The same for the place where a dragged element was dropped. */
  dropTarget?: string;
  /** The ref that a snapshot gave that element, or the control that it is part of, such as `e12`. */
  ref?: string;
  /** Set when the command failed, whether or not the program caught it. */
  failed?: FailureCode;
}

/** Something that went wrong in the page while a program ran. */
export type Problem = { kind: 'pageError'; text: string } | ({ kind: 'requestFailed'; text: string } & NetworkRequest);

/** A dialog of the browser's own that a page opened. */
export interface Dialog {
  type: 'alert' | 'confirm' | 'prompt' | 'beforeunload';
  message: string;
}

export interface ConsoleMessage {
  level: 'debug' | 'log' | 'info' | 'warning' | 'error';
  text: string;
}

export interface Article {
  title: string;
  byline: string;
  /** HTML. */
  content: string;
  textContent: string;
  length: number;
  excerpt: string;
  siteName: string;
  image: string;
  favicon: string;
  language: string;
  rawContent: string;
  publishedTime?: string;
  modifiedTime?: string;
}

/** Empty when no model was called. */
export interface GenerationInfo {
  PromptTokens?: number;
  CompletionTokens?: number;
  TotalTokens?: number;
  model?: string;
}

/** What a program leaves behind, also when it fails. Files and pictures are base64. */
export interface ProgramOutput {
  value?: Json;
  failure?: Failure;
  url: string;
  outHtml: string;
  log?: string[];
  screenshots?: Record<string, string>;
  downloadedFile?: string;
  downloadedFileName?: string;
  /** The files that the program collected or printed before `downloadedFile`, oldest first. */
  earlierFiles?: { name: string; file: string }[];
  readabilityArticle: Article | null;
  generationInfo: GenerationInfo;
  trace: TraceEntry[];
  problems: Problem[];
  /** Those since the previous program ended. Left out when there were none. */
  dialogs?: Dialog[];
  /** What was asked for and not done, each as a sentence. Left out when there is nothing to tell. */
  warnings?: string[];
}
