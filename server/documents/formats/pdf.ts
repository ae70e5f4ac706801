import { PDFParse } from 'pdf-parse';
import { getDocument, type PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { ApiError } from '../../errors.ts';
import { element, escapeHtml } from '../html/build.ts';
import { readBookmarks } from '../pdf/bookmarks.ts';
import { last, splitWhere } from '../pdf/collections.ts';
import { layOut } from '../pdf/layout.ts';
import type { Page } from '../pdf/model.ts';
import { checkPageCount, explainFailure, pdfOptions } from '../pdf/open.ts';
import { readPage } from '../pdf/page.ts';
import { damaged } from '../refusals.ts';
import type { Content, Source } from '../types.ts';

/** A page that one picture fills, with fewer words than this, is taken for a scan with a stamp on it. */
const wordsOfStamp = 12;

export async function read(source: Source): Promise<Content> {
  const { bytes, password, limits } = source;
  const parser = new PDFParse(pdfOptions(bytes, password));
  // Decoding pictures would take most of the time, and their text is not read.
  const loading = getDocument({ ...pdfOptions(bytes, password), maxImageSize: 1 });
  try {
    const document = await loading.promise;
    checkPageCount(document.numPages, limits);
    const { info } = await parser.getInfo();
    return { kind: 'html', html: await readText(document, parser, source), title: meaningfulTitle(info?.Title) };
  } catch (error) {
    throw explainFailure(error, password);
  } finally {
    await Promise.all([loading.destroy(), parser.destroy()]);
  }
}

async function readText(document: PDFDocumentProxy, parser: PDFParse, { warn }: Source): Promise<string> {
  const { pages, broken } = await readPages(document);
  if (pages.length === 0) return readPlainText(parser, warn);
  const { html, bare } = layOut(pages, await readBookmarks(document));

  const numbers = (test: (page: Page) => boolean): number[] => pages.filter(test).map(({ number }) => number);
  const garbled = numbers((page) => page.garbled);
  const scanned = numbers((page) => !page.garbled && bare.has(page.number) && page.pictured > 0.02);
  const stamped = numbers((page) => !bare.has(page.number) && page.pictured > 0.8 && page.words.length < wordsOfStamp);
  if (bare.size === pages.length) {
    const hint = 'Run it through OCR first, or turn its pages into images for a model that reads them.';
    if (garbled.length > 0)
      throw new ApiError('DOCUMENT_SCANNED', "The PDF's fonts do not say which characters they draw.", { hint });
    if (scanned.length > 0)
      throw new ApiError('DOCUMENT_SCANNED', 'The PDF is a scan: its pages are pictures, with no text.', { hint });
    if (broken.length > 0) throw damaged('PDF');
  }
  if (broken.length > 0) warn(`Skipped as damaged: ${namePages(broken)}.`);
  const voids = numbers((page) => page.void);
  if (voids.length > 0) warn(`Skipped as blank or damaged: ${namePages(voids)}.`);
  if (garbled.length > 0)
    warn(`Skipped because the fonts do not say which characters they draw: ${namePages(garbled)}.`);
  if (scanned.length > 0) warn(`Skipped as pictures with no text: ${namePages(scanned)}.`);
  if (stamped.length > 0) warn(`Mostly a picture, whose text is not read: ${namePages(stamped)}.`);
  return html;
}

async function readPages(document: PDFDocumentProxy): Promise<{ pages: Page[]; broken: number[] }> {
  const layers = await document.getOptionalContentConfig();
  const context = {
    fonts: new Map(),
    isTagged: Boolean(await document.getMarkInfo()),
    isLayerVisible: (layer: unknown): boolean => layers.isVisible(layer),
  };
  const pages: Page[] = [];
  const broken: number[] = [];
  for (let number = 1; number <= document.numPages; number++) {
    try {
      const page = await document.getPage(number);
      pages.push(await readPage(page, context));
      page.cleanup();
    } catch {
      broken.push(number);
    }
  }
  return { pages, broken };
}

/** Text alone asks less of a file than its drawing does. */
async function readPlainText(parser: PDFParse, warn: Source['warn']): Promise<string> {
  const { pages } = await parser.getText();
  if (pages.every(({ text }) => !text.trim())) throw damaged('PDF');
  warn('The layout of the PDF could not be read, so its text is given without headings, lists or tables.');
  return pages.map(({ text }) => element('p', escapeHtml(text).replaceAll('\n', '<br>'))).join('\n');
}

function namePages(numbers: number[]): string {
  const ranges = splitWhere(numbers, (a, b) => b > a + 1).map((run) =>
    run.length > 1 ? `${run[0]}-${last(run)}` : run[0],
  );
  return `${numbers.length > 1 ? 'pages' : 'page'} ${ranges.join(', ')}`;
}

/** Programs fill this in with the name of the file, or with a placeholder. */
function meaningfulTitle(title: unknown): string | undefined {
  const isFiller = /^\(?(untitled|anonymous|about:blank)|^microsoft \w+ - |\.(docx?|pdf|dvi|indd|html?|tex|rtf)$/i;
  return typeof title === 'string' && !isFiller.test(title.trim()) ? title.trim() : undefined;
}
