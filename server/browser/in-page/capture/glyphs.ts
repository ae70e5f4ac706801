// A character that no font has is drawn as an empty box, which says nothing of what it was.
import { codeOf } from '../contract.ts';
import { descendantsOf } from '../dom/tree.ts';

/** Everything but ASCII, spaces and what is never drawn. */
const drawn = /[^\p{ASCII}\p{Z}\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}]/gu;
/** Unicode promises never to assign this one. */
const noCharacter = '\u{10FFFF}';
const size = 32;

class Glyphs {
  readonly missing = new Set<string>();
  readonly #known = new Map<string, boolean>();
  readonly #pen = new OffscreenCanvas(size * 2, size * 2).getContext('2d', { willReadFrequently: true });

  lacks(character: string, family: string): boolean {
    const key = `${character} ${family}`;
    const lacks = this.#known.get(key) ?? this.#drawsAsBox(character, family);
    this.#known.set(key, lacks);
    if (lacks) this.missing.add(character);
    return lacks;
  }

  #drawsAsBox(character: string, family: string): boolean {
    const pen = this.#pen;
    if (!pen) return false;
    pen.font = `${size}px ${family}`;
    if (pen.measureText(character).width !== pen.measureText(noCharacter).width) return false;
    const pixelsOf = (text: string): Uint8ClampedArray => {
      pen.clearRect(0, 0, size * 2, size * 2);
      pen.fillText(text, size / 2, size * 1.5);
      return pen.getImageData(0, 0, size * 2, size * 2).data;
    };
    const box = pixelsOf(noCharacter);
    return pixelsOf(character).every((value, index) => value === box[index]);
  }
}

function* textsIn(root: Document): Generator<[Text, Element]> {
  for (const element of descendantsOf(root)) {
    for (const node of element.childNodes) {
      if (node instanceof Text && node.data.search(drawn) >= 0) yield [node, element];
    }
  }
}

export function missingGlyphs(): string[] {
  const glyphs = new Glyphs();
  for (const [{ data }, element] of textsIn(document)) {
    if (!element.checkVisibility()) continue;
    const { fontFamily } = getComputedStyle(element);
    for (const [character] of data.matchAll(drawn)) glyphs.lacks(character, fontFamily);
  }
  return [...glyphs.missing];
}

export function spellMissingGlyphs(bands: string[]): { missing: string[]; bands: string[] } {
  const glyphs = new Glyphs();
  const spell = (text: string, family: string): string =>
    text.replace(drawn, (character) => (glyphs.lacks(character, family) ? `[${codeOf(character)}]` : character));
  // All is read before anything is written, as each write would make the next read lay the page out again.
  const spelt = [...textsIn(document)]
    .filter(([, element]) => element.checkVisibility())
    .map(([node, element]) => ({ node, text: spell(node.data, getComputedStyle(element).fontFamily) }));
  for (const { node, text } of spelt) if (node.data !== text) node.data = text;
  // A header or footer is a document of its own, which has only the machine's fonts.
  const speltBands = bands.map((html) => html.replace(/(?<=>)[^<]+/g, (text) => spell(text, 'sans-serif')));
  return { missing: [...glyphs.missing], bands: speltBands };
}
