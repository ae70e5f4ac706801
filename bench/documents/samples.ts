// The files that are measured, each made at any size.
import { docx, paragraph, pptx, run, shape, workbook } from '../../server/documents/testing/office.ts';
import { makePaperwork } from '../../server/documents/testing/paperwork/paperwork.ts';
import { block, grid, pdf, row, text } from '../../server/documents/testing/pdf.ts';
import { scan, scannedPdf } from '../../server/documents/testing/scan.ts';

export interface Sample {
  name: string;
  unit: 'pages' | 'slides' | 'rows';
  /** The usual size. Ten times as much is measured too. */
  usual: number;
  make(size: number): Buffer | Promise<Buffer>;
}

const words = 'harbour tide vessel cargo pilot anchor channel berth crane ledger season weather'.split(' ');
const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));
const phrase = (seed: number, length: number): string =>
  times(length, (index) => words[(seed * 7 + index * 5) % words.length]).join(' ');
const record = (index: number): (string | number)[] => [
  index,
  phrase(index, 2),
  `2024-03-${10 + (index % 19)}`,
  index * 1.25,
  index % 97,
  `REF-${index}`,
  phrase(index + 1, 4),
  index % 2,
];
const header = ['Id', 'Name', 'Date', 'Amount', 'Count', 'Reference', 'Note', 'Paid'];

/** The last thing in every sample, so that a conversion which stops early is noticed. */
export const lastWords = 'Finis';

/** A heading, two columns of text and a ruled table. */
function pdfPage(page: number): string {
  const column = (x: number): string =>
    block(
      x,
      120,
      times(35, (line) => phrase(page + line, 7)),
    );
  const table = times(8, (line) => row(590 + line * 14, [75, 205, 305], [phrase(line, 2), `${page}`, `${line * 1.5}`]));
  const rules = grid(
    [72, 200, 300, 400],
    times(9, (line) => 580 + line * 14),
  );
  return text(72, 90, `Section ${page}`, { size: 16 }) + column(72) + column(320) + rules + table.join('');
}

function wordPage(page: number): string {
  const cells = (line: number): string =>
    times(3, (cell) => `<w:tc>${paragraph(phrase(line + cell, 2))}</w:tc>`).join('');
  const prose = times(6, (index) => paragraph(run(`${phrase(page + index, 70)} `) + run(phrase(index, 3), '<w:b/>')));
  return `${paragraph(`Section ${page}`, '<w:outlineLvl w:val="0"/>')}${prose.join('')}<w:tbl>${times(8, (line) => `<w:tr>${cells(line)}</w:tr>`).join('')}</w:tbl>`;
}

function webPage(page: number): string {
  const prose = times(6, (index) => `<p>${phrase(page + index, 70)} <a href="/${index}">${phrase(index, 3)}</a></p>`);
  return `<h2>Section ${page}</h2>${prose.join('')}<ol>${times(8, (item) => `<li>${phrase(item, 5)}`).join('')}</ol>`;
}

const records = (count: number): (string | number)[][] => [header, ...times(count, record), [lastWords]];

export const samples: Sample[] = [
  {
    name: 'report.pdf',
    unit: 'pages',
    usual: 50,
    make: (size) => pdf(times(size, (page) => pdfPage(page) + (page === size - 1 ? text(72, 720, lastWords) : ''))),
  },
  {
    name: 'scanned-invoices.pdf',
    unit: 'pages',
    usual: 2,
    make: async (size) => {
      const invoice = await scan(makePaperwork(6).bytes, { density: 200, angle: 1, noise: 8 });
      return scannedPdf([...times(size, () => invoice), text(72, 300, lastWords)]);
    },
  },
  {
    name: 'report.docx',
    unit: 'pages',
    usual: 50,
    make: (size) => docx(times(size, wordPage).join('') + paragraph(lastWords)),
  },
  {
    name: 'report.html',
    unit: 'pages',
    usual: 50,
    make: (size) => Buffer.from(`<!doctype html>${times(size, webPage).join('')}<p>${lastWords}`),
  },
  {
    name: 'deck.pptx',
    unit: 'slides',
    usual: 50,
    make: (size) =>
      pptx(
        times(size, (slide) => ({
          shapes: shape(`Slide ${slide}`, 'title') + shape(phrase(slide, 40)),
          notes: slide === size - 1 ? lastWords : phrase(slide, 30),
        })),
      ),
  },
  { name: 'ledger.xlsx', unit: 'rows', usual: 10_000, make: (size) => workbook({ Ledger: records(size) }) },
  {
    name: 'ledger.csv',
    unit: 'rows',
    usual: 10_000,
    make: (size) =>
      Buffer.from(
        records(size)
          .map((cells) => cells.join(','))
          .join('\r\n'),
      ),
  },
];
