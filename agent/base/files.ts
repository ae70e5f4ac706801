import { readdir, readFile } from 'node:fs/promises';
import { stripVTControlCharacters } from 'node:util';
import type { ZodType } from 'zod';
import { decodeText } from '../../text/index.ts';
import { describeError, SetupError } from './errors.ts';

/** Reads a user's file as editors save them: in any encoding, with any line ends. */
export async function readText(path: string): Promise<string> {
  const text = await readTextIfAny(path);
  if (text === undefined) throw new SetupError(`There is no file ${path}.`);
  // Conflict markers inside a code block may be an example, so those blocks are skipped.
  requireMerged(
    path,
    text.replace(/^```[\s\S]*?^```/gm, (code) => code.replace(/.+/g, '')),
  );
  return text;
}

export function requireMerged(file: string, text: string): void {
  const line = text.split('\n').findIndex((one) => /^(<{7}|>{7}) [^\s<>]/.test(one)) + 1;
  if (line > 0) throw new SetupError(`${file}:${line} has a merge conflict.`, 'Keep one side, and remove the markers.');
}

export async function readTextIfAny(path: string): Promise<string | undefined> {
  try {
    return plainText((await decodeText(await readFile(path))).text);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw new SetupError(`Cannot read ${path}: ${describeError(error)}`);
  }
}

export function plainText(text: string): string {
  return stripVTControlCharacters(text).replace(/\r\n?/g, '\n').normalize('NFC');
}

/** `undefined` for what is not JSON of this shape. */
export function parseJson<Data>(content: string | Buffer, schema: ZodType<Data>): Data | undefined {
  try {
    // Trimming takes off a byte order mark.
    return schema.parse(JSON.parse(content.toString().trim()));
  } catch {
    return undefined;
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

function isMissing(error: unknown): boolean {
  return error instanceof Error && 'code' in error && (error.code === 'ENOENT' || error.code === 'ENOTDIR');
}
