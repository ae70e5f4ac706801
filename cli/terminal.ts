import { fstatSync } from 'node:fs';

/** Control characters, and those that reverse the direction of text. */
const controls = /(?![\n\t]|\r\n)[\p{Cc}\u202d\u202e]/gu;
/** Direction marks. A right-to-left document needs them, but in a terminal they can reorder a line. */
const directionMarks = /[\u202a-\u202c\u2066-\u2069]/g;

/** Results go to standard output, so that they can be piped. A pipe may end at a terminal, so only a file gets every byte. */
export function print(text: string): void {
  const { stdout } = process;
  const isFile = !stdout.isTTY && fstatSync(stdout.fd).isFile();
  stdout.write(`${isFile ? text : stdout.isTTY ? harmless(text) : text.replace(controls, '\ufffd')}\n`);
}

/** It loses nothing, since JSON can spell any character as an escape. */
export function printJson(value: unknown): void {
  const escaped = (sign: string): string => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`;
  print(JSON.stringify(value, null, 2).replace(controls, escaped).replace(directionMarks, escaped));
}

/** All else goes to standard error. */
export function note(text: string): void {
  process.stderr.write(`${harmless(text)}\n`);
}

/** Text from a page must not be able to drive the terminal. */
export function harmless(text: string): string {
  return text.replace(controls, '\ufffd').replace(directionMarks, '');
}
