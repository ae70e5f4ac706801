// PPTX, PPT, ODP, DOC, ODT and RTF, through anydoc's document model.
import { isDeepStrictEqual } from 'node:util';
import anydoc, { type Block, type Document, type Inline, type List, type Table } from '@firecrawl/anydoc';
import { escapeHtml } from '../../../util/escape.ts';
import { withAllSectors } from '../containers.ts';
import { tooComplex, unsupportedEncryption } from '../errors.ts';
import { element, image, noteBody, noteReference } from '../html/build.ts';
import { type ListItem, nestedLists, toLetters, toRoman } from '../html/lists.ts';
import { prepareDoc } from '../office/doc.ts';
import { findLeftOut } from '../office/left-out.ts';
import { type Margins, withMargins } from '../office/margins.ts';
import { marks, marksToHtml } from '../office/marks.ts';
import { prepareOpenDocument, readOdtMargins } from '../office/open-document.ts';
import { pack, unpack } from '../office/package.ts';
import { marginAsRtf, prepareRtf } from '../office/rtf.ts';
import { prepareSlides } from '../office/slides.ts';
import type { Content, Source } from '../types.ts';
import { countPictures, warnOfPictures } from '../unread-pictures.ts';
import { child, parseXml } from '../xml.ts';

export async function read(source: Source): Promise<Content> {
  const { format, embedImages } = source;
  const { bytes, title, margins } = await prepare(source);
  const document = await anydoc.toDocument(bytes, anydoc.formatFromExtension(format)).catch((error: unknown) => {
    const code = error instanceof Error && 'code' in error ? error.code : undefined;
    if (code === 'encrypted') throw unsupportedEncryption(error);
    throw code === 'resourceLimit'
      ? tooComplex('The document has too many parts, or they are nested too deeply.')
      : error;
  });
  if (format === 'doc' || format === 'ppt')
    for (const warning of findLeftOut(source.bytes, format)) source.warn(warning);
  if (format === 'odp') moveTitlesIntoSlides(document.blocks);
  const html = new HtmlWriter(document, embedImages ?? false).write(margins);
  if (!embedImages) warnOfPictures(countPictures(html), source.warn);
  return { kind: 'html', html, title };
}

const onlyText = (block: Block | undefined): string | undefined =>
  block?.content?.length === 1 ? block.content[0]?.text : undefined;

/** anydoc gives the title of an ODP slide before all else on it, even before the mark of its start. */
function moveTitlesIntoSlides(blocks: Block[]): void {
  for (const [index, block] of blocks.entries()) {
    const before = blocks[index - 1];
    if (onlyText(block) === marks.newSlide && before?.level) [blocks[index - 1], blocks[index]] = [block, before];
  }
}

async function prepare(source: Source): Promise<{ bytes: Buffer; title?: string; margins?: Margins }> {
  const { bytes, format } = source;
  if (format === 'rtf') {
    const margins = { header: await readRtfMargin(bytes, 'header'), footer: await readRtfMargin(bytes, 'footer') };
    return { bytes: prepareRtf(bytes), margins };
  }
  if (format === 'doc') {
    const prepared = prepareDoc(bytes);
    return { ...prepared, bytes: withAllSectors(prepared.bytes) };
  }
  if (format === 'ppt') return { bytes: withAllSectors(bytes) };
  const parts = unpack(bytes, source);
  if (format === 'pptx') prepareSlides(parts);
  else prepareOpenDocument(parts);
  // A deck's stored title is most often that of its template.
  const title = format === 'odt' ? child(parseXml(parts['meta.xml']), 'meta', 'title')?.textContent?.trim() : undefined;
  return { bytes: pack(parts), title, margins: format === 'odt' ? readOdtMargins(parts) : undefined };
}

async function readRtfMargin(bytes: Buffer, margin: keyof Margins): Promise<string[]> {
  const file = marginAsRtf(bytes, margin);
  if (!file) return [];
  const { blocks } = await anydoc.toDocument(prepareRtf(file), anydoc.formatFromExtension('rtf'));
  return linesOf(blocks);
}

function linesOf(blocks: Block[] = []): string[] {
  const textOf = (inlines: Inline[] = []): string =>
    inlines.map(({ kind, text, content }) => (`${kind}` === 'lineBreak' ? ' ' : (text ?? textOf(content)))).join('');
  return blocks.flatMap((block) => {
    const holders = [block, ...(block.list?.items ?? []), ...(block.table?.grid.flat().map(({ cell }) => cell) ?? [])];
    return [block.text ?? textOf(block.content), ...holders.flatMap((holder) => linesOf(holder?.blocks))];
  });
}

class HtmlWriter {
  readonly #noteNumbers: Map<string, number>;

  constructor(
    readonly document: Document,
    readonly embedImages: boolean,
  ) {
    this.#noteNumbers = new Map(document.notes.map(({ id }, index) => [id, index + 1]));
  }

  write(margins?: Margins): string {
    const notes = this.document.notes.map(({ blocks }, index) => noteBody(`${index + 1}`, this.#blocks(blocks)));
    return withMargins(this.#blocks(this.document.blocks).replace(/^<hr>/, ''), margins) + notes.join('');
  }

  #blocks(blocks: Block[] = []): string {
    return blocks.map((block) => this.#block(block)).join('\n');
  }

  #block(block: Block): string {
    if (onlyText(block) === marks.newSlide) return '<hr>';
    // This is how PPT stores the number of a slide.
    if (onlyText(block) === '*') return '';
    if (block.list) return this.#list(block.list);
    if (block.table) return this.#table(block.table);
    switch (`${block.kind}`) {
      case 'heading':
        return element(`h${Math.min(block.level || 1, 6)}`, this.#inlines(block.content));
      case 'blockQuote':
        return element('blockquote', this.#blocks(block.blocks));
      case 'codeBlock':
        return element('pre', marksToHtml(escapeHtml(block.text ?? '')), { 'data-language': block.lang });
      case 'rule':
        return '<hr>';
      default:
        return element('p', this.#inlines(block.content));
    }
  }

  #list({ marker, start, items }: List): string {
    const kind = `${marker}`;
    const listItems = items.map(({ blocks, checked, markerLabel }, index): ListItem => {
      const [first, ...rest] = blocks;
      const box = checked === undefined ? '' : `<input type="checkbox"${checked ? ' checked' : ''}>`;
      const lead = first && `${first.kind}` === 'paragraph' ? this.#inlines(first.content) : undefined;
      const html = box + (lead === undefined ? this.#blocks(blocks) : lead + this.#blocks(rest));
      const number = start + index;
      const counted = kind === 'decimal' ? `${number}` : kind.endsWith('Roman') ? toRoman(number) : toLetters(number);
      const label = `${kind.startsWith('upper') ? counted.toUpperCase() : counted}.`;
      return { depth: 0, html, label: kind === 'bullet' ? undefined : (markerLabel ?? label) };
    });
    return nestedLists(listItems);
  }

  #table({ grid, kind }: Table): string {
    const rows = grid.map((row) => row.map(({ cell }) => this.#blocks(cell?.blocks)));
    if (`${kind}` === 'layout') return rows.flat().join('\n');
    return element('table', rows.map((row) => element('tr', row.map((cell) => element('td', cell)).join(''))).join(''));
  }

  #inlines(inlines: Inline[] = []): string {
    // Merge neighbours of the same style, since `marksToHtml` needs an opening and a closing mark in one string.
    const merged: Inline[] = [];
    for (const inline of inlines) {
      const before = merged.at(-1);
      if (before?.text && inline.text && isDeepStrictEqual(before.style, inline.style)) before.text += inline.text;
      else merged.push(inline);
    }
    return merged.map((inline) => this.#inline(inline)).join('');
  }

  #inline({ kind, text, style, content, target, alt, source, noteId }: Inline): string {
    switch (`${kind}`) {
      case 'link':
        return element('a', this.#inlines(content), {
          href: `${target?.kind}` === 'anchor' ? undefined : target?.value,
        });
      case 'image': {
        const asset = this.embedImages ? this.document.assets[source?.assetId ?? -1] : undefined;
        return image(alt, asset ? `data:${asset.mediaType};base64,${asset.data.toString('base64')}` : source?.url);
      }
      case 'noteRef':
        return noteReference(`${this.#noteNumbers.get(noteId ?? '') ?? noteId}`);
      case 'lineBreak':
        return '<br>';
      default: {
        const tags = [style?.code && 'code', style?.strike && 'del', style?.italic && 'em', style?.bold && 'strong'];
        return tags.reduce<string>(
          (html, tag) => (tag ? element(tag, html) : html),
          marksToHtml(escapeHtml(text ?? '')),
        );
      }
    }
  }
}
