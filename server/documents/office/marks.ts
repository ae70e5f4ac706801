// anydoc has no model of formulas, raised text or the ends of slides. They pass through it as Unicode's noncharacters,
// which are set aside for such private use.

export const marks = {
  sup: ['\ufdd0', '\ufdd1'],
  sub: ['\ufdd2', '\ufdd3'],
  tex: ['\ufdd4', '\ufdd5'],
  newSlide: '\ufdd6',
} as const;

export function mark(kind: 'sup' | 'sub' | 'tex', text: string): string {
  return marks[kind].join(text);
}

/** Turns the marks in a text that is already escaped into elements. */
export function marksToHtml(html: string): string {
  return html
    .replace(/\ufdd0([^\ufdd1]*)\ufdd1/g, '<sup>$1</sup>')
    .replace(/\ufdd2([^\ufdd3]*)\ufdd3/g, '<sub>$1</sub>')
    .replace(/\ufdd4([^\ufdd5]*)\ufdd5/g, '<span data-tex="inline">$1</span>')
    .replace(/[\ufdd0-\ufdd6]/g, '');
}
