import { realpath } from 'node:fs/promises';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { CliError, fileProblem } from '../errors.ts';

/**
 * The real path of something below one of the folders; a relative path leads from the first. A page can talk a model
 * into naming any file, so links are followed before judging, and hidden files such as `.env` are refused.
 */
export async function pathWithin(folders: readonly string[], given: string): Promise<string> {
  const real = await realpath(resolve(folders[0] ?? '', given)).catch((error) => {
    throw new CliError(`Cannot read ${given}: ${fileProblem(error)}.`);
  });
  for (const folder of folders) {
    const way = relative(await realpath(folder), real);
    if (!isAbsolute(way) && !way.split(sep).some((name) => name.startsWith('.'))) return real;
  }
  throw new CliError(`${given} is hidden, or is outside ${folders.join(' and ')}.`);
}
