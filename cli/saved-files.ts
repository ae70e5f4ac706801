import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ProgramOutput } from '../sdk/index.ts';
import { errorCode, fileProblem } from './errors.ts';
import { note } from './terminal.ts';

export interface SavedFile {
  kind: 'screenshot' | 'download';
  /** What the program or the site called it. */
  name: string;
  path: string;
}

/** Writes a program's screenshots and downloads into a folder. No file that is there already is touched. */
export async function saveFiles(output: ProgramOutput & { screenshot?: string }, folder: string): Promise<SavedFile[]> {
  const saved: SavedFile[] = [];
  const pictures = Object.entries(output.screenshots ?? {});
  if (output.screenshot) pictures.push(['final', output.screenshot]);
  for (const [name, base64] of pictures) {
    const bytes = Buffer.from(base64, 'base64');
    const { fileTypeFromBuffer } = await import('file-type');
    const extension = (await fileTypeFromBuffer(bytes))?.ext ?? 'jpg';
    const fileName = `${name.replace(/\.(png|jpe?g)$/i, '') || 'screenshot'}.${extension}`;
    saved.push({ kind: 'screenshot', name, path: await save(folder, fileName, bytes) });
  }
  const downloads = [...(output.earlierFiles ?? [])];
  if (output.downloadedFile !== undefined || output.downloadedFileName)
    downloads.push({ name: output.downloadedFileName || 'download', file: output.downloadedFile ?? '' });
  for (const { name, file } of downloads)
    saved.push({ kind: 'download', name, path: await save(folder, name, Buffer.from(file, 'base64')) });
  return saved;
}

/** The program cannot be run again, so a file is not given up when its folder cannot be written. */
async function save(folder: string, name: string, bytes: Buffer): Promise<string> {
  try {
    await mkdir(folder, { recursive: true });
    return await writeNewFile(folder, name, bytes);
  } catch (error) {
    note(`warning: Cannot write to ${folder}: ${fileProblem(error)}. Using a temporary folder.`);
    return writeNewFile(await mkdtemp(join(tmpdir(), 'baas-files-')), name, bytes);
  }
}

async function writeNewFile(folder: string, name: string, bytes: Buffer): Promise<string> {
  const [stem, extension] = safeName(name);
  for (let copy = 1; ; copy++) {
    const path = join(folder, `${stem}${copy > 1 ? `-${copy}` : ''}${extension}`);
    try {
      await writeFile(path, bytes, { flag: 'wx' });
      return path;
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw error;
    }
  }
}

/** A name that stays in the folder, is neither hidden nor a flag, and is legal on every system. */
function safeName(name: string): [stem: string, extension: string] {
  const plain = name.replace(/[\p{Cc}\p{Cf}<>:"/\\|?*]+/gu, '_').replace(/[.\s]+$/, '');
  const extension = /(?<=.)(\.tar)?\.\w{1,10}$/.exec(plain)?.[0] ?? '';
  const letters = [...plain.slice(0, plain.length - extension.length).replace(/^[-._\s]+/, '')].slice(0, 200);
  while (Buffer.byteLength(letters.join('')) > 200) letters.pop();
  const stem = letters.join('') || 'file';
  return [/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(stem) ? `_${stem}` : stem, extension];
}
