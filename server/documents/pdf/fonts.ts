import type { Face } from '../layout/model.ts';

/** What pdf.js knows of a font. */
export interface PdfFont {
  name?: string;
  loadedName?: string;
  fontMatrix?: ArrayLike<number>;
  bold?: boolean;
  black?: boolean;
  italic?: boolean;
  vertical?: boolean;
  isType3Font?: boolean;
}

export interface Font {
  face: Face;
  /** For text that is outlined as well as filled, which is how programs embolden a font that has no bold. */
  outlinedFace: Face;
  /** The size of a unit of glyph width, in ems. */
  unit: number;
  /** In ems. TeX's large brackets and operators hang below the point that they are drawn from. */
  drop: number;
  vertical: boolean;
  /** A Type 3 font. Its glyphs can have any scale, so the font size does not give their real size. */
  freelyScaled: boolean;
  /** Set when a freely scaled font is first used. */
  measuredEm?: number;
  /** The shape of a glyph, if the font is embedded. */
  outline(fontChar: string): string | undefined;
}

// Fonts often lack style flags, so the name is checked too. The short patterns are TeX's font names.
const bold =
  /bold|black|heavy|demi|[-,]medi(?!um)|[-,._](bd|bi|b|eb|blk|hv)(it|cn)?$|^(cm|sf|ec)\w{0,2}bx|^cmb\d|^Lin(Libertine|Biolinum)[TO]?[BZ]|-W[6-9]/i;
const italic =
  /ital|oblique|slant|[-,](bold|bd|semibold)?it$|^(cm|sf|ec)(bx)?(ti|sl)\d|^Lin(Libertine|Biolinum)[TO]?[BZ]?I/i;
const monospace =
  /mono(?!type)|courier|consol|menlo|typewriter|code(pro)?\b|nimbusmon|^(cm|sf|ec)(sl|i)?tt\d|^t1?xtt|^pcr/i;

export function describeFont(font: PdfFont, outline: Font['outline']): Font {
  const name = (font.name ?? '').replace(/^[A-Z]{6}\+/, '');
  const face = {
    name: name || (font.loadedName ?? ''),
    bold: Boolean(font.bold || font.black) || bold.test(name),
    italic: Boolean(font.italic) || italic.test(name),
    monospace: monospace.test(name),
    math: /math|^(cm|tx|px|r?mt)(mi|sy|ex)/i.test(name),
  };
  return {
    face,
    outline,
    outlinedFace: { ...face, bold: true },
    drop: /^(cm|tx|px)ex|mathextension/i.test(name) ? 0.8 : 0,
    unit: font.fontMatrix?.[0] ?? 0.001,
    vertical: font.vertical ?? false,
    freelyScaled: font.isType3Font ?? false,
  };
}
