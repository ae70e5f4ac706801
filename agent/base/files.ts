import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { describeError, SetupError } from './errors.ts';

/** Reads a user's file as editors save them: UTF-8, UTF-16 or Windows-1252, with any line ends. */
export async function readText(path: string): Promise<string> {
  const text = await readTextIfAny(path);
  if (text === undefined) throw new SetupError(`There is no file ${path}.`);
  return text;
}

export async function readTextIfAny(path: string): Promise<string | undefined> {
  try {
    return stripVTControlCharacters(decode(await readFile(path)))
      .replace(/\r\n?/g, '\n')
      .normalize('NFC');
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw new SetupError(`Cannot read ${path}: ${describeError(error)}`);
  }
}

/** Sorted. A folder that does not exist has none. */
export async function namesIn(folder: string, { recursive = false } = {}): Promise<string[]> {
  try {
    return (await readdir(folder, { recursive })).map((name) => name.replaceAll('\\', '/')).sort();
  } catch (error) {
    if (isMissing(error)) return [];
    throw new SetupError(`Cannot read ${folder}: ${describeError(error)}`);
  }
}

/** Readers see the old text or the new, whoever else is writing and whenever this process is killed. */
export async function writeAtomically(path: string, content: string | Uint8Array, mode?: number): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.${randomUUID()}.tmp`);
  try {
    await writeFile(draft, content, { mode });
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

function isMissing(error: unknown): boolean {
  return error instanceof Error && 'code' in error && (error.code === 'ENOENT' || error.code === 'ENOTDIR');
}

// Node 20 decodes this range of Windows-1252 as Latin-1 does, which loses curly quotes and the euro sign.
const windows1252From0x80 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

function decode(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return bytes
      .toString('latin1')
      .replace(/[\x80-\x9f]/g, (byte) => windows1252From0x80.charAt(byte.charCodeAt(0) - 0x80));
  }
}
