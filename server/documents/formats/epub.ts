// An EPUB is a package of web pages. They go through the HTML reader, which keeps formulas and superscripts.
import { posix } from 'node:path';
import { unescape as decodePath } from 'node:querystring';
import { unzipSync } from 'fflate';
import { damaged, unsupportedEncryption } from '../errors.ts';
import { type DomElement, descendants as elementsOf } from '../html/dom.ts';
import { openHtml } from '../html/open.ts';
import type { Parts } from '../office/package.ts';
import type { Content, Source } from '../types.ts';
import { countPictures, warnOfPictures } from '../unread-pictures.ts';
import { attribute, child, children, descendants, parseXml } from '../xml.ts';
import { read as readPage } from './html.ts';

export async function read({ bytes, embedImages, warn }: Source): Promise<Content> {
  const parts = unzipSync(bytes);
  const packagePath =
    attribute(descendants(parseXml(parts['META-INF/container.xml']), 'rootfile')[0], 'full-path') ?? '';
  const book = parseXml(parts[packagePath]);
  if (!book) throw damaged('EPUB');
  const items = children(child(book, 'manifest'), 'item').map((item) => ({
    id: attribute(item, 'id'),
    path: resolve(packagePath, attribute(item, 'href')),
    type: attribute(item, 'media-type'),
  }));
  const itemsById = new Map(items.map((item) => [item.id, item]));
  const pictureTypes = new Map(embedImages ? items.map(({ path, type }) => [path, type]) : []);
  const spine = new Set(children(child(book, 'spine'), 'itemref').map((entry) => attribute(entry, 'idref')));
  const locked = lockedPaths(parts);

  const chapters: string[] = [];
  for (const id of spine) {
    const path = itemsById.get(id)?.path ?? `${id}`;
    const page = parts[path];
    if (locked.has(path)) throw unsupportedEncryption();
    if (!page) {
      warn(`The chapter "${path}" is missing from the book.`);
      continue;
    }
    const { body } = openHtml((await readPage({ bytes: Buffer.from(page), type: 'application/xhtml+xml', warn })).html);
    for (const link of elementsOf(body, 'a')) if (!isOutside(link, 'href')) link.removeAttribute('href');
    for (const image of elementsOf(body, 'img').filter((one) => !isOutside(one, 'src'))) {
      const source = resolve(path, image.getAttribute('src'));
      const [picture, type] = [parts[source], pictureTypes.get(source)];
      if (picture && type) image.setAttribute('src', `data:${type};base64,${Buffer.from(picture).toString('base64')}`);
      else image.removeAttribute('src');
    }
    chapters.push(body.innerHTML);
  }
  const title = descendants(child(book, 'metadata'), 'title')[0]?.textContent?.trim();
  if (!embedImages) warnOfPictures(countPictures(chapters.join('')), warn);
  return { kind: 'html', html: chapters.map((html) => `<div>${html}</div>`).join('\n'), title };
}

/** An address within the book leads nowhere once the book is one text. */
function isOutside(node: DomElement, name: string): boolean {
  return URL.canParse(node.getAttribute(name) ?? '');
}

/** The path in the package of an address that the part at `from` gives. */
function resolve(from: string, address: string | null | undefined): string {
  return posix.resolve('/', posix.dirname(from), decodePath(address ?? '')).slice(1);
}

/** The encrypted parts. Many books without DRM list their fonts here, so only a listed chapter is refused. */
function lockedPaths(parts: Parts): Set<string> {
  const references = descendants(parseXml(parts['META-INF/encryption.xml']), 'CipherReference');
  return new Set(references.map((reference) => resolve('', attribute(reference, 'URI'))));
}
