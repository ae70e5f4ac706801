import { openHtml } from '../html/open.ts';
import { type Piece, toPieces } from '../html/to-text.ts';
import type { DocumentLimits } from '../limits.ts';
import { noText, readDocument } from '../read.ts';
import { sheetTable } from '../tables/sheets.ts';
import type { Block, DocumentFile } from '../types.ts';

interface Output {
  blocks: Block[];
  format: string;
  title?: string;
  warnings: string[];
}

const blockId = (index: number): string => `block-${index + 1}`;

/** A text block for each paragraph, a data block for each sheet and, with `embedImages`, a visual block for each picture. */
export async function readBlocks(file: DocumentFile, limits: DocumentLimits): Promise<Output> {
  const reading = await readDocument(file, limits);
  const { content, format, warnings } = reading;
  const page = content.kind === 'html' ? openHtml(content.html) : undefined;
  const blocks: Block[] = [];
  if (content.kind === 'sheets') {
    for (const { name, title, headers, rows } of content.sheets.map(sheetTable)) {
      if (title) blocks.push({ id: blockId(blocks.length), type: 'text', format: 'plain', content: { text: title } });
      blocks.push({ id: blockId(blocks.length), name, type: 'data', content: { headers, rows } });
    }
  }
  const paragraphs = content.kind === 'text' ? content.text.split(/(?:\r?\n){2,}/).filter((text) => text.trim()) : [];
  const pieces: Piece[] = page ? toPieces(page.body) : paragraphs.map((text) => ({ text }));
  for (const piece of pieces) {
    const id = blockId(blocks.length);
    if ('text' in piece) {
      blocks.push({ id, type: 'text', format: 'plain', content: piece });
    } else if (file.embedImages && piece.imageSource.startsWith('data:')) {
      const data = await toPng(piece.imageSource);
      if (data) blocks.push({ id, type: 'visual', content: { type: 'image', data } });
      else warnings.push(`A picture before ${id} cannot be turned into PNG, and was left out.`);
    }
  }
  if (blocks.length === 0) throw noText(reading);
  return { blocks, format, title: content.title || page?.title, warnings };
}

async function toPng(dataUri: string): Promise<string | undefined> {
  const base64 = dataUri.slice(dataUri.indexOf(',') + 1);
  if (dataUri.startsWith('data:image/png;base64,')) return base64;
  const { transcode } = await import('../images.ts');
  return transcode(Buffer.from(base64, 'base64'), 'png').then(
    (png) => png.toString('base64'),
    () => undefined,
  );
}
