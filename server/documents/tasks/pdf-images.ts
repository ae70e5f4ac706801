import { PDFParse } from 'pdf-parse';
import { formatSize } from '../../../util/format.ts';
import { ApiError } from '../../errors.ts';
import { empty, tooLarge } from '../errors.ts';
import { transcode } from '../images.ts';
import type { DocumentLimits } from '../limits.ts';
import { checkPageCount, explainFailure, pdfOptions } from '../pdf/open.ts';

interface Input {
  bytes: Uint8Array;
  password?: string;
  /** Dots per inch, from 1 to 1200. The default is 150. */
  density?: number;
  format?: 'png' | 'jpeg';
}

const pointsPerInch = 72;

/** One image for each page, in order. */
export async function renderPages(input: Input, limits: DocumentLimits): Promise<Buffer[]> {
  const { bytes, password, density = 150, format = 'png' } = input;
  if (!(density >= 1 && density <= 1200))
    throw new ApiError('INVALID_REQUEST', 'The density must be from 1 to 1200 dots per inch.');
  if (bytes.length === 0) throw empty('The file is empty.');
  if (!Buffer.from(bytes.subarray(0, 2048)).includes('%PDF-')) {
    throw new ApiError('UNSUPPORTED_FORMAT', 'The file is not a PDF.', {
      hint: 'Only the pages of a PDF can be turned into images.',
    });
  }
  const parser = new PDFParse(pdfOptions(bytes, password));
  const scale = density / pointsPerInch;
  const hint = 'Ask for a lower density, or split the document.';
  try {
    checkPageCount((await parser.getInfo()).total, limits);
    const images: Buffer[] = [];
    let totalBytes = 0;
    for (const { pageNumber, width, height } of (await parser.getInfo({ parsePageInfo: true })).pages) {
      if (width * height * scale ** 2 > limits.maxPixels)
        throw tooLarge(`Page ${pageNumber} would have more than ${limits.maxPixels} pixels.`, hint);
      const { pages } = await parser.getScreenshot({ partial: [pageNumber], scale, imageDataUrl: false });
      for (const { data } of pages) {
        const image = format === 'png' ? Buffer.from(data) : await transcode(data, format);
        totalBytes += image.length;
        images.push(image);
      }
      if (totalBytes > limits.maxUnpackedBytes) {
        throw tooLarge(`The images take more than the limit of ${formatSize(limits.maxUnpackedBytes)}.`, hint);
      }
    }
    return images;
  } catch (error) {
    throw explainFailure(error, password);
  } finally {
    await parser.destroy();
  }
}
