// Finds running headers, footers and page numbers, which would interrupt the text at every page.

import { groupBy } from '../../../util/collections.ts';
import { splitWhere } from './collections.ts';
import { charactersOf, plainText, toRows } from './lines.ts';
import type { Line, Page } from './model.ts';

export interface PageLines {
  page: Page;
  lines: Line[];
}

export interface RunningLine {
  page: Page;
  line: Line;
  edge: 'header' | 'footer';
  /** A number in it rises with the page. */
  counts: boolean;
}

interface Candidate {
  page: Page;
  line: Line;
  /** The edge, and the distance from it. */
  place: string;
  text: string;
  /** Something in its row looks like a page number. */
  besideNumber: boolean;
}

const marginShare = 0.2;
export const pageNumber =
  /^[-–—(]?(?:page|seite|página|p\.)?(\d{1,4}|[ivx]{1,6})(?:(?:of|von|de|sur|\/)\d{1,4})?[-–—)]?$/i;
/** A labelled number or a code, such as "Serial 9001". Size alone proves nothing: a journal may begin at page 1431. */
const identifier =
  /(?:\b(?:serial|s\/n|invoice|receipt|order|ticket|voucher|coupon|certificate|cheque|account|customer|member|employee|batch|lot|ref|reference|id|rechnung|beleg|facture|factura)\b\.?|(?<!\b(?:page|p|pg|sheet|slide|seite|página)\.? ?)(?:\b(?:no|nr|number)\b\.?|[#№]))[ :#]*[a-z-]*\d[\d/-]*|\b[a-z]{2,}-\d{3,}[\d-]*|(?<![\d.,])00\d{2,}/gi;

export function findRunningLines(pages: PageLines[], bodySize: number): RunningLine[] {
  const candidates = pages
    .flatMap(marginLines)
    .filter(({ line, besideNumber }) => line.size < bodySize * (besideNumber ? 1.5 : 1.25));
  const running: RunningLine[] = [];
  for (const atPlace of groupBy(candidates, ({ place }) => place).values()) {
    const series = findSeries(atPlace, pages.length < 8 ? 2 : 3, bodySize);
    const repeated = series.flat();
    const counting = new Set(series.filter((group) => group.some(({ text }) => text !== group[0]?.text)).flat());
    // Where most pages have something repeated, what stands beside it is the title of the current chapter.
    const isStrip = pageCount(repeated) >= Math.max(4, pageCount(atPlace) * 0.8, pages.length / 3);
    const identifying = findIdentifying(atPlace);
    for (const candidate of new Set(isStrip ? atPlace : repeated)) {
      const { line, page, text, place } = candidate;
      const edge = place.startsWith('top') ? 'header' : 'footer';
      // On the first page, a running head is the letterhead or the title.
      const isLetterhead = page.number === 1 && edge === 'header' && !pageNumber.test(text);
      if (!isLetterhead && !identifying.has(line)) running.push({ line, page, edge, counts: counting.has(candidate) });
    }
  }
  return running;
}

const pageCount = (group: Candidate[]): number => new Set(group.map(({ page }) => page)).size;

/** Lines with an identifier that only one page has, as on a batch of tickets or invoices. They stay in the text. */
function findIdentifying(candidates: Candidate[]): Set<Line> {
  const found = candidates.flatMap(({ line, page, text }) => {
    const keys = pageNumber.test(text) ? [] : (plainText(line, page.mirrored).match(identifier) ?? []);
    // "Quick reference 12" is a title and a page number, which lags behind by the front matter.
    const mayBePage = (key: string): boolean => Number(/ ([1-9]\d*)$/.exec(key)?.[1]) <= page.number;
    return keys.filter((key) => !mayBePage(key)).map((key) => ({ key, line }));
  });
  const unique = [...groupBy(found, ({ key }) => key).values()].filter((group) => group.length === 1);
  return new Set(unique.flat().map(({ line }) => line));
}

/** Groups of lines that are the same on several pages, or differ only in a number that rises with the page. */
function findSeries(candidates: Candidate[], fewestPages: number, bodySize: number): Candidate[][] {
  const readings = candidates.flatMap((candidate) => {
    const { text, page, line, place, besideNumber } = candidate;
    // A numbered heading, such as "Exercise 3", can open every page and is not a running header.
    const mayBeHeading =
      place.startsWith('top') && line.size >= bodySize && !besideNumber && !/page|seite|página/i.test(text);
    const counting = (mayBeHeading ? [] : [...text.matchAll(/\d+/g)]).map(
      ({ 0: digits, index }) =>
        `${text.slice(0, index)} ${Number(digits) - page.number} ${text.slice(index + digits.length)}`,
    );
    return [/^[ivx]+$/.test(text) ? 'i' : text, ...counting].map((key) => ({ key, candidate }));
  });
  const groups = [...groupBy(readings, ({ key }) => key).values()].map((group) =>
    group.map(({ candidate }) => candidate),
  );
  const ownNumbers = candidates.filter(({ text, page }) => pageNumber.exec(text)?.[1] === `${page.number}`);
  return [...groups.filter((group) => pageCount(group) >= fewestPages), ...ownNumbers.map((one) => [one])];
}

/** The lines at the top and at the bottom of a page that stand apart from its body. */
function marginLines({ page, lines }: PageLines): Candidate[] {
  const groups = splitWhere(
    toRows(lines),
    ([above], [below]) => below.top - above.bottom > 0.9 * Math.min(above.size, below.size),
  );
  if (groups.length < 2 && page.words.length === lines.flatMap(({ words }) => words).length && page.pictured < 0.5)
    return [];
  const outermost = new Set([groups[0], groups.at(-2), groups.at(-1)]);
  return [...outermost].flatMap((rows) => {
    if (!rows || rows.length > 3 || rows.some((row) => row.length > 4)) return [];
    const besideNumber = rows.flat().some((line) => pageNumber.test(charactersOf(line)));
    // On a short page the last groups are near the top. They are its body, even if other pages repeat them.
    const isAtTop = rows[0][0].baseline < page.height / 2;
    if (isAtTop && rows !== groups[0] && !besideNumber) return [];
    return rows.flat().flatMap((line) => {
      const fromBottom = page.height - line.baseline;
      if (Math.min(line.baseline, fromBottom) > page.height * marginShare) return [];
      const place =
        line.baseline < fromBottom ? `top ${Math.round(line.baseline / 4)}` : `bottom ${Math.round(fromBottom / 4)}`;
      return { page, line, place, text: charactersOf(line), besideNumber };
    });
  });
}
