import type { INumberingOptions, IStylesOptions } from 'docx';
import type { Layout } from '../layout.ts';
import { hexColor } from '../pictures.ts';

export const twips = (pixels: number): number => Math.round(pixels * 15);
export const halfPoints = (pixels: number): number => Math.max(Math.round(pixels * 1.5), 2);
export const shade = { type: 'clear', color: 'auto', fill: 'f3f5f7' } as const;
export const thinLine = { style: 'single', size: 4, color: 'd1d9e0' } as const;
/** In twips, for each level of a list or a quotation. */
export const indentStep = 480;
export const deepestLevel = 8;

const wordFonts = new Map([
  ['serif', 'Times New Roman'],
  ['monospace', 'Consolas'],
  ['sans-serif', 'Arial'],
  ['system-ui', 'Arial'],
  ['-apple-system', 'Arial'],
]);
const wordFont = ([name = 'Arial']: string[]): string => wordFonts.get(name) ?? name;

export function wordStyles({ colors, fonts, fontSize, headingSizes }: Layout): IStylesOptions {
  const headings = headingSizes.map((size, index) => [
    `heading${index + 1}`,
    {
      run: { font: wordFont(fonts.heading), size: halfPoints(size), bold: true, color: hexColor(colors.primary) },
      paragraph: { spacing: { before: 280, after: 120 }, keepNext: true, outlineLevel: index },
    },
  ]);
  const code = { font: 'Consolas', size: halfPoints(fontSize * 0.88) };
  const quiet = hexColor(colors.secondary);
  const bar = { style: 'single', size: 18, space: 10, color: hexColor(colors.accent) } as const;
  return {
    default: {
      document: {
        run: { font: wordFont(fonts.body), size: halfPoints(fontSize), color: hexColor(colors.text) },
        paragraph: { spacing: { after: 140, line: 276, lineRule: 'auto' } },
      },
      ...Object.fromEntries(headings),
      listParagraph: { paragraph: { spacing: { after: 60 } } },
      hyperlink: { run: { color: hexColor(colors.accent), underline: {} } },
    },
    paragraphStyles: [
      { id: 'Normal', name: 'Normal', quickFormat: true },
      { id: 'Quote', name: 'Quote', basedOn: 'Normal', run: { color: quiet }, paragraph: { border: { left: bar } } },
      { id: 'SourceCode', name: 'Source Code', basedOn: 'Normal', run: code, paragraph: { shading: shade } },
      {
        id: 'TableText',
        name: 'Table Text',
        basedOn: 'Normal',
        paragraph: { spacing: { after: 0, line: 240, lineRule: 'auto' } },
      },
      { id: 'PageBand', name: 'Page Band', basedOn: 'TableText', run: { size: halfPoints(11), color: quiet } },
    ],
    characterStyles: [{ id: 'VerbatimChar', name: 'Verbatim Char', run: { ...code, shading: shade } }],
  };
}

/** Word holds a list's first number in its definition, so every list has its own. No `start` means bullets. */
export function listDefinition(reference: string, start?: number): INumberingOptions['config'][number] {
  const levels = Array.from({ length: deepestLevel + 1 }, (_, level) => ({
    level,
    start,
    format: start === undefined ? ('bullet' as const) : ('decimal' as const),
    text: start === undefined ? '•◦▪'[level % 3] : `%${level + 1}.`,
    style: { paragraph: { indent: { left: indentStep * (level + 1), hanging: 360 } } },
  }));
  return { reference, levels };
}
