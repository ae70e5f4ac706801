import { counted } from '../../util/format.ts';
import type { Source } from './types.ts';

/** The pictures inside an Office file or a book are not read by OCR. */
export function warnOfPictures(count: number, warn: Source['warn']): void {
  if (count > 0)
    warn(`Any text in ${counted(count, 'picture')} was left out. Send a picture by itself to have it read by OCR.`);
}

export const countPictures = (html: string): number => html.split('<img').length - 1;
