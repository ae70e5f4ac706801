import { ApiError } from '../../errors.ts';
import { tooLarge } from '../errors.ts';
import { count, median, share } from '../layout/collections.ts';
import type { Page } from '../layout/model.ts';
import { ocrNotice, warnOfPages } from '../layout/page-warnings.ts';
import type { Source } from '../types.ts';
import type { Bitmap } from './bitmap.ts';
import { compareFigures, figure } from './figures.ts';
import { meanConfidence } from './read-strip.ts';
import { type ReadStrip, recognize } from './recognize.ts';
import { loadReaders } from './tesseract.ts';
import { toPage } from './to-page.ts';

/** Confidence limits, from 0 to 100: below them a page is skipped, a page gets a warning, and a word is doubtful. */
const [illegible, unsure, doubtful] = [50, 82, 60];
/** The part of a conversion's time after which no further page is begun. */
const timeShare = 0.75;
const mostFiguresNamed = 10;

export interface Scan {
  number: number;
  load(): Promise<Bitmap>;
}

/** Reads the pictures of one file, and keeps account of what it could not read or is not sure of. */
export class Ocr {
  readonly #read: number[] = [];
  readonly #illegible: number[] = [];
  readonly #unsure: number[] = [];
  readonly #unread: number[] = [];
  readonly #doubtfulFigures: string[] = [];

  constructor(readonly source: Pick<Source, 'limits' | 'nesting' | 'warn'>) {}

  /** Refuses a file that is all scans, and has too many of them. */
  checkPageCount(pages: number): void {
    const { maxOcrPages } = this.source.limits;
    if (pages > maxOcrPages) throw tooLarge(`The file has ${pages} scanned pages; OCR reads at most ${maxOcrPages}.`);
  }

  /** The pages on which text was found. */
  async read(scans: Scan[]): Promise<Page[]> {
    const { maxOcrPages, ocrModels, timeoutMs } = this.source.limits;
    // The attachments of a message share one allowance.
    const { total } = this.source.nesting;
    total.ocr ??= { pages: 0, deadline: performance.now() + timeoutMs * timeShare };
    const readers = await loadReaders(ocrModels);
    const pages: Page[] = [];
    for (const { number, load } of scans) {
      if (++total.ocr.pages > maxOcrPages || (total.ocr.pages > 1 && performance.now() > total.ocr.deadline)) {
        this.#unread.push(number);
        continue;
      }
      const found = await recognize(await load(), readers);
      const strips = found ? this.#judge(compareFigures(found.strips), number) : [];
      if (!found || strips.length === 0) continue;
      pages.push(toPage({ ...found, strips }, number));
      this.#read.push(number);
    }
    return pages;
  }

  /** Gives the strips that are worth keeping. */
  #judge(all: ReadStrip[], number: number): ReadStrip[] {
    const usual = median(all.flatMap(({ ascent, blobs }) => blobs.map(() => ascent)));
    const strips = all.filter((strip) => !isScrap(strip, usual) && !isStrayStroke(strip, all));
    const words = strips.flatMap((strip) => strip.words);
    const lost = all.filter((strip) => isScrap(strip, usual) && (strip.aligned >= 5 || isFigureCell(strip, strips)));
    // A photo yields many specks, and a few read as a short word by chance, so demand a longer word there.
    const shortest = all.length > 20 ? 4 : 1;
    const hasWord = words.some(({ text, confidence }) => confidence >= doubtful && text.length >= shortest);
    if (meanConfidence(words) < illegible || !hasWord) {
      if (all.some(({ aligned }) => aligned >= 3)) this.#illegible.push(number);
      return [];
    }
    const isInDoubt = ({ confidence }: { confidence: number }): boolean => confidence < doubtful;
    if (meanConfidence(words) < unsure || share(words, isInDoubt) > 0.1 || lost.length > 0) this.#unsure.push(number);
    for (const { text } of words.filter(isInDoubt))
      if (/\d/.test(text)) this.#doubtfulFigures.push(`"${text}" on page ${number}`);
    return strips;
  }

  /** Call it when a file gave no text. It throws if the cause is a limit or an illegible scan. */
  refuseIfUnread(): void {
    if (this.#unread.length > 0) throw tooLarge(`It was not read, since ${this.#allowance()}.`);
    if (this.#illegible.length === 0) return;
    throw new ApiError('DOCUMENT_SCANNED', 'OCR could not make out the text in the file.', {
      hint: 'Send a sharper or larger picture of printed text. A language other than English needs its model in BAAS_OCR_MODELS.',
    });
  }

  #allowance(): string {
    const { maxOcrPages, timeoutMs } = this.source.limits;
    return `OCR stops after ${maxOcrPages} pages or ${(timeoutMs * timeShare) / 1000} s`;
  }

  warn(): void {
    const { warn } = this.source;
    warnOfPages(warn, ocrNotice, this.#read);
    warnOfPages(warn, 'Skipped because OCR could not make out the text', this.#illegible);
    warnOfPages(warn, 'Read by OCR with low confidence, so words and figures may be wrong or missing', this.#unsure);
    warnOfPages(warn, `Not read, since ${this.#allowance()}`, this.#unread);
    const figures = this.#doubtfulFigures;
    const more = figures.length > mostFiguresNamed ? `, and ${figures.length - mostFiguresNamed} more` : '';
    if (figures.length > 0) warn(`OCR is not sure of ${figures.slice(0, mostFiguresNamed).join(', ')}${more}.`);
  }
}

/** Whether a strip is noise, such as an icon, a signature or part of a photo. Figures are kept even when doubtful. */
function isScrap({ words, ascent }: ReadStrip, usualAscent: number): boolean {
  const text = words.map((word) => word.text).join('');
  const isOfUsualSize = Math.abs(ascent / usualAscent - 1) < 0.25;
  if (!/[\p{L}\p{N}\p{Sc}%#]/u.test(text) || (/^\D$/.test(text) && !isOfUsualSize)) return true;
  if (/^\P{L}*\d\P{L}*$/u.test(text) && isOfUsualSize) return false;
  return meanConfidence(words) < (text.length <= 2 ? doubtful : 30);
}

/** Whether an unreadable strip is probably a table's figure: it is in a row of text and a column of figures of its size. */
function isFigureCell(strip: ReadStrip, kept: ReadStrip[]): boolean {
  const isOnRow = (other: ReadStrip): boolean => Math.abs(other.baseline - strip.baseline) < 0.15 * strip.ascent;
  const isFigureInLine = ({ left, right, ascent, words }: ReadStrip): boolean =>
    left < strip.right &&
    right > strip.left &&
    Math.abs(strip.ascent / ascent - 1) < 0.15 &&
    words.every(({ text }) => figure.test(text));
  return kept.some(isOnRow) && count(kept, isFigureInLine) >= 2;
}

/** One letter with nothing else on its line is a scratch, or the edge of the paper. */
function isStrayStroke(strip: ReadStrip, all: ReadStrip[]): boolean {
  const isBeside = (other: ReadStrip): boolean =>
    other !== strip && Math.abs(other.baseline - strip.baseline) < strip.ascent;
  return /^[Il1i]$/.test(strip.words.map(({ text }) => text).join('')) && !all.some(isBeside);
}
