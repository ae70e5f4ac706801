// What a comment of ours is made of. Every string in it is text, and each tracker writes it so that it stays text.

export type Tone = 'success' | 'error' | 'warning';

export type Inline =
  | string
  | { kind: 'strong'; text: string }
  /** A short word of our own, in colour. */
  | { kind: 'badge'; text: string; tone?: Tone }
  | { kind: 'file' | 'picture' | 'link'; name: string; url: string };

export type Line = Inline[];

export type Block =
  | { kind: 'paragraph'; line: Line }
  | { kind: 'panel'; tone: Tone; line: Line }
  | { kind: 'list'; items: Line[] }
  | { kind: 'table'; head: string[]; rows: Line[][] };

export const strong = (text: string): Inline => ({ kind: 'strong', text });
export const badge = (text: string, tone?: Tone): Inline => ({ kind: 'badge', text, tone });
export const paragraph = (...line: Line): Block => ({ kind: 'paragraph', line });
export const panel = (tone: Tone, ...line: Line): Block => ({ kind: 'panel', tone, line });
export const list = (items: Line[]): Block => ({ kind: 'list', items });
export const table = (head: string[], rows: Line[][]): Block => ({ kind: 'table', head, rows });
