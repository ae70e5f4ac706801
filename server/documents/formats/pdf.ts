import { PDFParse } from 'pdf-parse';
import { getDocument, type PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { damaged } from '../errors.ts';
import { element, escapeLines } from '../html/build.ts';
import { layOut } from '../layout/layout.ts';
import type { Page, Word } from '../layout/model.ts';
import { warnOfPages } from '../layout/page-warnings.ts';
import { readBookmarks } from '../pdf/bookmarks.ts';
import { DamageWatch } from '../pdf/damage.ts';
import { worthReading } from '../pdf/figures.ts';
import { unnamed } from '../pdf/glyphs.ts';
import { checkPageCount, explainFailure, pdfOptions } from '../pdf/open.ts';
import { readPage } from '../pdf/page.ts';
import type { Content, Source } from '../types.ts';

/** A page that one picture fills, with fewer words than this, is taken for a scan with a stamp on it. */
const wordsOfStamp = 12;
/** How far from the end to look for %%EOF, which padding may follow. */
const endLength = 65_536;

export async function read(source: Source): Promise<Content> {
  const { bytes, password, limits } = source;
  const watch = new DamageWatch();
  const parser = new PDFParse(pdfOptions(bytes, password));
  // Decoding pictures would take most of the time, so that is left to the pages that need OCR.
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
  const bookmarks = await readBookmarks(document);
  const written = layOut(pages, bookmarks);
  const pictures = pages.filter((page) => needsOcr(page, written.bare.has(page.number)));
  const ocr = pictures.length > 0 ? new (await import('../ocr/ocr.ts')).Ocr(source) : undefined;
  if (written.bare.size === pages.length) ocr?.checkPageCount(pictures.length);
  const scans = ocr ? await (await import('../pdf/scans.ts')).readScans(pictures, ocr, watch, source) : [];
  const all = pages.map((page) => scans.find(({ number }) => number === page.number) ?? page);
  const withText = pages.filter((page) => !pictures.includes(page));
  const figures = worthReading(withText);
  if (figures.length > 0) await (await import('../pdf/scans.ts')).readPictures(figures, watch, source);
  const { html, bare, warnings } = scans.length + figures.length > 0 ? layOut(all, bookmarks) : written;

  const broken = [...watch.damagedPages].sort((a, b) => a - b);
  if (bare.size === pages.length) {
    if (broken.length > 0 || watch.hasLostPages) throw damaged('PDF');
    ocr?.refuseIfUnread();
  }
  if (watch.hasLostPages || !source.bytes.subarray(-endLength).includes('%%EOF'))
    source.warn(`The file is damaged or cut short, and may have had more than the ${document.numPages} page(s) found.`);
  warnOfPages(source.warn, 'Skipped, wholly or in part, as damaged', broken);
  ocr?.warn();
  for (const warning of warnings) source.warn(warning);
  const warnWhere = (finding: string, among: Page[], test: (page: Page) => boolean): void =>
    warnOfPages(
      source.warn,
      finding,
      among.filter(test).map(({ number }) => number),
    );
  warnWhere("The text is the file's own OCR of a scan, and may have mistakes", all, (page) => page.hasOcrLayer);
  warnWhere('Any text in the pictures was left out', withText, hasUnreadPicture);
  warnWhere('Formulas are given as plain characters, so fractions and roots may read wrongly', all, hasFormula);
  warnWhere(`Characters that their font does not name are shown as ${unnamed}`, all, hasUnnamed);
  return html;
}

const hasUnreadPicture = ({ pictures, hasOtherPictures, hasOcrLayer }: Page): boolean =>
  (hasOtherPictures && !hasOcrLayer) || pictures.some(({ html }) => html === undefined);
/** A math font also draws bullets and footnote signs, so only its letters count. */
const hasFormula = ({ words }: Page): boolean => words.some(({ face, text }) => face.math && /\p{L}/u.test(text));
const hasUnnamed = ({ words, turned }: Page): boolean =>
  [...words, ...turned].some(({ text }) => text.includes(unnamed));

/** A page that `isBare` has no text but for running heads. */
function needsOcr({ garbled, pictured, words, height }: Page, isBare: boolean): boolean {
  const isAtEdge = ({ baseline }: Word): boolean => Math.abs(baseline / height - 0.5) > 0.4;
  const isStamped = pictured > 0.5 && (words.length < wordsOfStamp || words.every(isAtEdge));
  return garbled || isStamped || (isBare && pictured > 0.02);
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

/** The fallback for a file whose pages cannot be drawn: plain text extraction tolerates more damage. */
async function readPlainText(parser: PDFParse, warn: Source['warn']): Promise<string> {
  const { pages } = await parser.getText();
  if (pages.every(({ text }) => !text.trim())) throw damaged('PDF');
  warn('The layout of the PDF could not be read, so its text is given without headings, lists or tables.');
  return pages.map(({ text }) => element('p', escapeLines(text))).join('\n');
}

/** Ignores a title that is only a file name or a placeholder. */
function meaningfulTitle(title: unknown): string | undefined {
  const isFiller = /^\(?(untitled|anonymous|about:blank)|^microsoft \w+ - |\.(docx?|pdf|dvi|indd|html?|tex|rtf)$/i;
  return typeof title === 'string' && !isFiller.test(title.trim()) ? title.trim() : undefined;
}
