import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { createOCREngine, type OCREngine } from 'tesseract-wasm';
import { ApiError } from '../../errors.ts';
import type { Bitmap } from './bitmap.ts';

export interface ReadWord {
  text: string;
  /** Roughly, in pixels. */
  left: number;
  right: number;
  /** From 0 to 100. */
  confidence: number;
}

/** Reads one line of ink, in one language. It takes time in proportion to its width, which `squeeze` scales. */
export type Reader = (ink: Bitmap, squeeze?: number) => ReadWord[];

const { resolve } = createRequire(import.meta.url);
/** Tesseract's own `osd` and `equ` are no languages. */
const modelName = /^(?!osd\.|equ\.)(.+)\.traineddata(\.gz)?$/;
const readers = new Map<string, Promise<Reader>>();

/** One for English, and one for each model in `folder`. Each is loaded once in a process. */
export async function loadReaders(folder: string | undefined): Promise<Reader[]> {
  const models = new Map([['eng', resolve('@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz')]]);
  for (const name of folder ? await readdir(folder) : []) {
    const language = modelName.exec(name)?.[1];
    if (folder && language) models.set(language, join(folder, name));
  }
  return Promise.all(
    [...models.values()].map((path) => {
      const reader = readers.get(path) ?? loadReader(path);
      readers.set(path, reader);
      return reader;
    }),
  );
}

async function loadReader(path: string): Promise<Reader> {
  const wasmBinary = await readFile(join(resolve('tesseract-wasm'), '../tesseract-core.wasm'));
  const engine = await createOCREngine({ wasmBinary });
  try {
    const model = await readFile(path);
    engine.loadModel(path.endsWith('.gz') ? gunzipSync(model) : model);
  } catch (cause) {
    const hint = 'Replace it with a model from tessdata_fast or tessdata_best, or take it out of BAAS_OCR_MODELS.';
    throw new ApiError('UNAVAILABLE', `The OCR model ${path} cannot be loaded.`, { hint, cause });
  }
  // It is always given dark on light, so there is no need to try the reverse.
  engine.setVariable('tessedit_do_invert', '0');
  engine.setVariable('user_defined_dpi', '300');
  return (ink, squeeze = 1) => read(engine, ink, squeeze);
}

function read(engine: OCREngine, ink: Bitmap, squeeze: number): ReadWord[] {
  const { height, data } = ink;
  const width = Math.max(1, Math.round(ink.width * squeeze));
  const strongest = data.reduce((most, value) => Math.max(most, value), 1);
  const pixels = new Uint32Array(width * height);
  for (let x = 0; x < width; x++) {
    const from = Math.min(x / squeeze, ink.width - 1.001);
    const [column, weight] = [Math.floor(from), from % 1];
    for (let y = 0; y < height; y++) {
      const at = y * ink.width + column;
      const value = (data[at] ?? 0) * (1 - weight) + (data[at + 1] ?? 0) * weight;
      pixels[y * width + x] = 0xff000000 | (0x010101 * (255 - Math.floor((value * 255) / strongest)));
    }
  }
  engine.loadImage({ width, height, data: new Uint8ClampedArray(pixels.buffer) });
  // 13 takes the whole picture for one line. Loading a picture resets it.
  engine.setVariable('tessedit_pageseg_mode', '13');
  return engine
    .getTextBoxes('word')
    .map(({ text, rect, confidence }) => ({
      text: text.trim(),
      left: rect.left / squeeze,
      right: rect.right / squeeze,
      confidence: confidence * 100,
    }))
    .filter(({ text }) => text);
}
