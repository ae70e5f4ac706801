import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type { DocumentInitParameters } from 'pdfjs-dist/types/src/display/api.js';
import { ApiError } from '../../errors.ts';
import { damaged, empty, encrypted, tooLarge } from '../errors.ts';
import type { DocumentLimits } from '../limits.ts';

const pdfjsFolder = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));

export function pdfOptions(bytes: Uint8Array, password: string | undefined): DocumentInitParameters {
  return {
    // A copy, since pdf.js takes the buffer away from its owner.
    data: new Uint8Array(bytes),
    password,
    // Without these, East Asian text in fonts that are not embedded comes out blank.
    cMapUrl: `${pdfjsFolder}/cmaps/`,
    standardFontDataUrl: `${pdfjsFolder}/standard_fonts/`,
    wasmUrl: `${pdfjsFolder}/wasm/`,
    isEvalSupported: false,
    // pdf.js reports damage only as warnings, so they must be on.
    verbosity: 1,
  };
}

export function checkPageCount(pages: number, { maxPages }: DocumentLimits): void {
  if (pages === 0) throw empty('The PDF has no pages.');
  if (pages > maxPages) throw tooLarge(`The PDF has ${pages} pages; the limit is ${maxPages}.`);
}

export function explainFailure(error: unknown, password: string | undefined): ApiError {
  if (error instanceof ApiError) return error;
  return error instanceof Error && error.name === 'PasswordException' ? encrypted(password) : damaged('PDF', error);
}
