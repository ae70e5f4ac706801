import { type DomElement, descendants } from '../documents/html/dom.ts';
import { type Drawing, placeDrawings } from './diagrams.ts';
import { type Layout, layoutOf, type Picture } from './layout.ts';
import { fragment, type ParsedMarkdown } from './parse.ts';
import { openPicture } from './pictures.ts';
import type { Template } from './template.ts';

/** What every writer is sent. */
export interface Draft {
  parsed: ParsedMarkdown;
  template: Template;
  /** Picture bytes by their `src`. Those that could not be fetched are missing. */
  pictureFiles: Map<string, Uint8Array>;
  /** For each of `parsed.diagrams`. */
  drawings?: Drawing[];
}

export interface Content {
  /** Every `img` that is left in it has an entry in `pictures`. */
  root: DomElement;
  pictures: Map<DomElement, Picture>;
  title: string;
  layout: Layout;
  warnings: Set<string>;
}

export async function openDraft({ parsed, template, pictureFiles, drawings = [] }: Draft): Promise<Content> {
  const warnings = new Set<string>();
  if (parsed.removed.length > 0)
    warnings.add(`Removed as unsafe or unknown HTML: ${parsed.removed.join(', ').slice(0, 1000)}.`);
  const bySource = new Map<string, Picture>();
  for (const [source, bytes] of pictureFiles) {
    const picture = await openPicture(bytes);
    if (picture) bySource.set(source, picture);
    else
      warnings.add(`${source.split('?')[0]?.slice(0, 80)} was left out: it is no PNG, JPEG, GIF, WebP or SVG picture.`);
  }

  const root = fragment(parsed.before + parsed.body + parsed.after);
  const pictures = new Map<DomElement, Picture>();
  for (const image of descendants(root, 'img')) {
    const picture = bySource.get(image.getAttribute('src') ?? '');
    if (picture) pictures.set(image, picture);
    else image.replaceWith(`[${image.getAttribute('alt') || 'picture'}]`);
  }
  for (const [image, picture] of placeDrawings(root, parsed.diagrams, drawings)) pictures.set(image, picture);
  const title = template.documentTitle || root.querySelector('h1')?.textContent.trim() || 'Document';
  return { root, pictures, title, layout: layoutOf(template, bySource.get(template.headerLogo ?? '')), warnings };
}
