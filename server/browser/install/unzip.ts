import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { mkdir, symlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import yauzl, { type Entry, type Options, type ZipFile } from 'yauzl';

const typeBits = 0o170000;
const linkType = 0o120000;

/** Unpacks an archive with its modes and links, which Chrome needs. The library refuses names that leave the folder. */
export async function unzip(archive: string, folder: string): Promise<void> {
  const zip = await promisify<string, Options, ZipFile>(yauzl.open)(archive, { autoClose: false });
  try {
    const entries: Entry[] = [];
    zip.on('entry', (entry: Entry) => entries.push(entry));
    await once(zip, 'end');
    const links: [target: string, path: string][] = [];
    for (const entry of entries.filter(({ fileName }) => !fileName.endsWith('/'))) {
      const path = join(folder, entry.fileName);
      const mode = entry.externalFileAttributes >>> 16;
      await mkdir(dirname(path), { recursive: true });
      const content = await promisify(zip.openReadStream.bind(zip))(entry);
      if ((mode & typeBits) === linkType) links.push([await text(content), path]);
      else await pipeline(content, createWriteStream(path, { mode: mode & 0o777 || 0o644 }));
    }
    // Links are made last, so that no file is written through one.
    for (const [target, path] of links) await symlink(target, path);
  } finally {
    zip.close();
  }
}
