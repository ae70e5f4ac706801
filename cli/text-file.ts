import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { CliError, fileProblem } from './errors.ts';
import { note } from './terminal.ts';

/** Reads text as editors and shells save it, and gives it with `\n` for every line end. */
export async function readTextFile(path: string): Promise<string> {
  const bytes = await readFile(path).catch((error) => {
    throw new CliError(`Cannot read ${path}: ${fileProblem(error)}.`);
  });
  return decodeText(bytes, path);
}

export async function decodeText(bytes: Buffer, name: string): Promise<string> {
  const encoding = encodingOf(bytes);
  // Node's own decoder takes Windows-1252 for Latin-1, and loses the euro sign and curly quotes.
  const text =
    encoding === 'windows-1252'
      ? (await import('iconv-lite')).default.decode(bytes, encoding)
      : new TextDecoder(encoding).decode(bytes);
  if (text.includes('\0')) throw new CliError(`${name} is not a text file.`, 'Save it as UTF-8 text.');
  if (encoding === 'windows-1252') note(`warning: ${name} is not UTF-8, so it was read as Windows-1252.`);
  return text.replace(/\r+\n|\r/g, '\n');
}

/** PowerShell's `>` writes UTF-16. Without a byte order mark, the zero half of the first character gives it away. */
function encodingOf(bytes: Buffer): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}
