import { createRequire } from 'node:module';

/** The path of a file in dist/, whether the caller itself runs from there or from source. */
export function builtFile(path: string): string {
  return createRequire(import.meta.url).resolve(`#dist/${path}`);
}
