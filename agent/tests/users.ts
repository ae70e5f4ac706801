// `As buyer: …` gives a step to a user with a browser of their own.
import { fold } from '../base/text.ts';
import { fieldOf, isNote, isOfStep } from './labels.ts';

export interface User {
  /** In lower case. */
  name: string;
  device?: string;
}

const prefix =
  /^(?:(?:given|when|then|and|but) )?as (?:(?:an?|the) )?(?:["“](?<quoted>[^"”]+)["”]|(?<name>[\p{L}\d_-]+(?: [\p{L}\d_-]+)??))(?: on (?:an? |the )?(?<on>[^:()]+)| \((?<within>[^()]+)\))?\s*:\s+(?<rest>.+)$/isu;

/** The user that a text names, and the text without that. */
export function splitUser(text: string): { user?: User; text: string } {
  const { quoted, name = quoted, on, within, rest } = prefix.exec(text)?.groups ?? {};
  // "As expected: …" and "As a result: …" name nobody.
  if (!name || !rest || isOfStep(fieldOf(name)) || isNote(fieldOf(name))) return { text };
  return { user: { name: fold(name), device: (on ?? within)?.replace(/["“”]/g, '').trim() }, text: rest };
}
