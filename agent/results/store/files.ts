import { extname, resolve, win32 } from 'node:path';

export const runFiles = { json: 'run.json', html: 'report.html', markdown: 'report.md', junit: 'junit.xml' };

export function runsDir(projectDir: string): string {
  return resolve(projectDir, '.baas', 'runs');
}

/** Whether a path from a record stays inside the run's `files/`. A record may have been copied from anywhere. */
export function isRunFile(path: string): boolean {
  const name = win32.basename(path);
  return path === `files/${name}` && !name.startsWith('.');
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

/** A name from a page or a test, made into one that is a single, harmless path segment on every system. */
export function safeFileName(name: string): string {
  const plain = name.normalize().replace(/[^\p{L}\p{N}._]+/gu, '-');
  const short = [...plain]
    .slice(-60)
    .join('')
    .replace(/^[.-]+|[.-]+$/g, '');
  return /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(short) ? `_${short}` : short || 'file';
}

/** Gives `a.txt`, then `a-2.txt`. Letter case does not tell names apart, as on macOS and Windows. */
export function claimName(taken: Set<string>, name: string): string {
  const extension = extname(name);
  let candidate = name;
  for (let count = 2; taken.has(candidate.toLowerCase()); count++)
    candidate = `${win32.basename(name, extension)}-${count}${extension}`;
  taken.add(candidate.toLowerCase());
  return candidate;
}
