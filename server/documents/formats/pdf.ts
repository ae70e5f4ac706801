import { PDFParse } from 'pdf-parse';
import { getDocument, type PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { ApiError } from '../../errors.ts';
import { element, escapeLines } from '../html/build.ts';
import { readBookmarks } from '../pdf/bookmarks.ts';
import { last, splitWhere } from '../pdf/collections.ts';
import { DamageWatch } from '../pdf/damage.ts';
import { layOut } from '../pdf/layout.ts';
import type { Page } from '../pdf/model.ts';
import { checkPageCount, explainFailure, pdfOptions } from '../pdf/open.ts';
import { readPage } from '../pdf/page.ts';
import { damaged } from '../refusals.ts';
import type { Content, Source } from '../types.ts';

/** A page that one picture fills, with fewer words than this, is taken for a scan with a stamp on it. */
const wordsOfStamp = 12;
/** The mark of a PDF's end may be followed by padding. */
const endLength = 65_536;

export async function read(source: Source): Promise<Content> {
  const { bytes, password, limits } = source;
  const watch = new DamageWatch();
  const parser = new PDFParse(pdfOptions(bytes, password));
  // Decoding pictures would take most of the time, and their text is not read.
  const loading = getDocument({ ...pdfOptions(bytes, password), maxImageSize: 1 });
  try {
    const document = await loading.promise;
    checkPageCount(document.numPages, limits);
    const { info } = await parser.getInfo();
    return { kind: 'html', html: await readText(document, parser, watch, source), title: meaningfulTitle(info?.Title) };
  } catch (error) {
    throw explainFailure(error, password);
  } finally {
    watch.stop();
    await Promise.all([loading.destroy(), parser.destroy()]);
  }
}

async function readText(
  document: PDFDocumentProxy,
  parser: PDFParse,
  watch: DamageWatch,
  source: Source,
): Promise<string> {
  const pages = await readPages(document, watch);
  if (pages.length === 0) return readPlainText(parser, source.warn);
  const { html, bare } = layOut(pages, await readBookmarks(document));

  const numbers = (test: (page: Page) => boolean): number[] => pages.filter(test).map(({ number }) => number);
  const garbled = numbers((page) => page.garbled);
  const scanned = numbers((page) => !page.garbled && bare.has(page.number) && page.pictured > 0.02);
  const stamped = numbers((page) => !bare.has(page.number) && page.pictured > 0.8 && page.words.length < wordsOfStamp);
  const broken = [...watch.damagedPages];
  const isIncomplete = watch.hasLostPages || !source.bytes.subarray(-endLength).includes('%%EOF');
  if (bare.size === pages.length) {
    if (broken.length > 0 || watch.hasLostPages) throw damaged('PDF');
    if (garbled.length > 0) throw needsOcr("The PDF's fonts do not say which characters they draw.");
    if (scanned.length > 0) throw needsOcr('The PDF is a scan: its pages are pictures, with no text.');
  }

  if (isIncomplete)
    source.warn(`The file is damaged or cut short, and may have had more than the ${document.numPages} page(s) found.`);
  const findings: [number[], string][] = [
    [broken, 'Skipped, wholly or in part, as damaged'],
    [garbled, 'Skipped because the fonts do not say which characters they draw'],
    [scanned, 'Skipped as pictures with no text'],
    [stamped, 'Mostly a picture, whose text is not read'],
  ];
  for (const [found, finding] of findings) if (found.length > 0) source.warn(`${finding}: ${namePages(found)}.`);
  return html;
}

function needsOcr(message: string): ApiError {
  const hint = 'Run it through OCR first, or turn its pages into images for a model that reads them.';
  return new ApiError('DOCUMENT_SCANNED', message, { hint });
}

async function readPages(document: PDFDocumentProxy, watch: DamageWatch): Promise<Page[]> {
  const layers = await document.getOptionalContentConfig();
  const context = {
    fonts: new Map(),
    isTagged: Boolean(await document.getMarkInfo()),
    isLayerVisible: (layer: unknown): boolean => layers.isVisible(layer),
  };
  const pages: Page[] = [];
  for (let number = 1; number <= document.numPages; number++) {
    watch.page = number;
    try {
      const page = await document.getPage(number);
      pages.push(await readPage(page, context));
      page.cleanup();
    } catch {
      watch.damagedPages.add(number);
    }
  }
  watch.page = undefined;
  return pages;
}

/** Text alone asks less of a file than its drawing does. */
async function readPlainText(parser: PDFParse, warn: Source['warn']): Promise<string> {
  const { pages } = await parser.getText();
  if (pages.every(({ text }) => !text.trim())) throw damaged('PDF');
  warn('The layout of the PDF could not be read, so its text is given without headings, lists or tables.');
  return pages.map(({ text }) => element('p', escapeLines(text))).join('\n');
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
