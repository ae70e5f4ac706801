// What a comment of ours is made of. Every string in it is text, and the writers keep it so.

export type Tone = 'success' | 'error' | 'warning';

export type Inline =
  | string
  | { strong: string }
  /** A short word of our own, in colour. */
  | { label: string; tone?: Tone }
  | { file: string; url: string };

export type Block =
  | { type: 'panel'; tone: Tone; line: Inline[] }
  | { type: 'paragraph'; line: Inline[] }
  | { type: 'list'; items: Inline[][] }
  | { type: 'table'; head: string[]; rows: Inline[][] }
  /** An attached picture. Cloud cannot show one by its attachment, so it is also to be linked. */
  | { type: 'picture'; file: string };
