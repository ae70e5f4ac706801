import { posix } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { attribute, children, parseXml } from '../xml.ts';

/** The files of a ZIP package, by their paths. */
export type Parts = Record<string, Uint8Array>;

/** Pictures and films are most of a package, and stay packed unless they are wanted. */
export function unpack(bytes: Uint8Array, { embedImages }: { embedImages?: boolean }): Parts {
  return unzipSync(bytes, { filter: ({ name }) => embedImages || /\.(xml|rels)$|^mimetype$/i.test(name) });
}

export function pack(parts: Parts): Buffer {
  return Buffer.from(zipSync(parts, { level: 0 }));
}

/** The paths of the parts that an Office Open XML part refers to, by their ids. */
export function relatedParts(parts: Parts, path: string): Map<string | undefined, string> {
  const folder = posix.dirname(path);
  const relationships = children(parseXml(parts[`${folder}/_rels/${posix.basename(path)}.rels`]));
  return new Map(
    relationships.map((entry) => [
      attribute(entry, 'Id'),
      posix.resolve('/', folder, attribute(entry, 'Target') ?? '').slice(1),
    ]),
  );
}
