import { readFile } from 'node:fs/promises';
import { CliError, fileProblem } from './errors.ts';
import { note } from './terminal.ts';

/** Reads text as editors and shells save it, and gives it with `\n` for every line end. */
export async function readTextFile(path: string): Promise<string> {
  const bytes = await readFile(path).catch((error) => {
    throw new CliError(`Cannot read ${path}: ${fileProblem(error)}.`);
  });
  return textOf(bytes, path);
}

export async function textOf(bytes: Buffer, name: string): Promise<string> {
  const { decodeText } = await import('../text/index.ts');
  const { text, encoding, guessed, binary } = await decodeText(bytes);
  if (binary) throw new CliError(`${name} is not a text file.`, 'Save it as UTF-8 text.');
  if (guessed) note(`warning: ${name} is not all UTF-8, and was read as ${encoding}.`);
  return text.replace(/\r+\n|\r/g, '\n');
}
