import { PDFParse } from 'pdf-parse';
import { ApiError } from '../../errors.ts';
import { element, escapeHtml } from '../html/build.ts';
import { checkPageCount, explainFailure, pdfOptions } from '../pdf/open.ts';
import type { Content, Source } from '../types.ts';

export async function read({ bytes, password, limits }: Source): Promise<Content> {
  const parser = new PDFParse(pdfOptions(bytes, password));
  try {
    checkPageCount((await parser.getInfo()).total, limits);
    const { pages } = await parser.getText();
    if (pages.every(({ text }) => !text.trim())) throw new ApiError('DOCUMENT_SCANNED', 'The PDF has no text layer.');
    return { kind: 'html', html: pages.map(({ text }) => element('p', escapeHtml(text))).join('\n') };
  } catch (error) {
    throw explainFailure(error, password);
  } finally {
    await parser.destroy();
  }
}
