import { access, constants, statfs } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { messageOf } from '../util/errors.ts';

/** Chrome needs some room for itself. */
const spareBytes = 2 ** 20;

export const tempFolderHint = 'Make room in it, or set TMPDIR to a folder that the server can write to.';

export function cannotWrite(cause: unknown): string {
  return `the server's temporary folder cannot be written (${messageOf(cause)})`;
}

/** Why the folder that holds profiles, downloads and generated files cannot take `bytes` more, if it cannot. */
export async function tempFolderProblem(bytes = 0): Promise<string | undefined> {
  try {
    await access(tmpdir(), constants.W_OK | constants.X_OK);
    const { bavail, bsize, blocks } = await statfs(tmpdir());
    // Some file systems report no size at all.
    return blocks > 0 && bavail * bsize < bytes + spareBytes ? "the server's temporary folder is full" : undefined;
  } catch (error) {
    return cannotWrite(error);
  }
}
