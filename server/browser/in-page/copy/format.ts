// The form in which a copy of one document is kept. The server holds it as text, and never looks inside.

/** An attribute that stands in the copy for the pseudo-classes that only a person or a script can bring about. */
export const stateMark = 'data-baas-state';
export const markedStates = [':hover', ':target', ':user-invalid', ':user-valid', ':not(:defined)'];

export const selectorFor = (state: string): string => `[${stateMark}~="${state}"]`;

export type NodeCopy = string | ElementCopy;

/** A document or a shadow root. */
export interface TreeCopy {
  children: NodeCopy[];
  /** Places in the document's `sheets`. */
  adopted: number[];
}

export interface ElementCopy {
  tag: string;
  /** Missing for HTML. */
  namespace?: string;
  attributes: [name: string, value: string][];
  children: NodeCopy[];
  shadow?: TreeCopy;
  /** For a `<style>`, its place in the document's `sheets`. */
  sheet?: number;
  field?: FieldCopy;
  /** How it is shown in the top layer. */
  layer?: 'modal' | 'popover';
  focused?: boolean;
  scroll?: { left: number; top: number };
  /** Styles that no sheet would give again: where an animation stands, and the size of a video. */
  frozen?: Record<string, string>;
  /** For a frame, its place among the document's frames. */
  frame?: number;
}

export interface FieldCopy {
  value?: string;
  checked?: boolean;
  indeterminate?: boolean;
  selected?: boolean;
  fileNames?: string[];
  customError?: string;
}

export interface DocumentCopy extends TreeCopy {
  /** Each text once, since components repeat theirs. */
  sheets: string[];
  baseUrl: string;
  designMode: string;
}
