import { ideographic } from './lines.ts';
import type { Page, Word } from './model.ts';

/** What stands between a line and the next: a space, nothing, or nothing once a hyphen is taken away. */
export type Joint = 'space' | 'none' | 'dehyphenate';

const hangul = /[\uac00-\ud7af]/;
/** TeX always hyphenates. */
const texRoman = /^(cmr|sfrm|lmroman)\d/i;
const bare = (text: string): string => text.toLowerCase().replace(/^[^\p{L}]+|[^\p{L}]+$/gu, '');

/** Rejoins words that were split at a line end. The document's own words are the dictionary, so any language works. */
export class LineEnds {
  readonly #vocabulary = new Set<string>();
  /** Whether the typesetter broke words at all. If not, a hyphen at a line end is the author's. */
  readonly #hyphenates: boolean;
  /** Korean wraps inside words. If the file draws spaces at line ends, a missing one means that a word was split. */
  readonly #drawsFinalSpaces: boolean;

  constructor(pages: Page[]) {
    const broken: [string, string][] = [];
    let finalSpaces = 0;
    for (const { words } of pages) {
      let head: string | undefined;
      for (const [index, word] of words.entries()) {
        const endsLine = (words[index + 1]?.baseline ?? Infinity) > word.baseline + word.size / 2;
        if (head === undefined) this.#vocabulary.add(bare(word.text));
        else broken.push([head, bare(word.text)]);
        head = endsLine && /\p{L}[-‐]$/u.test(word.text) ? bare(word.text) : undefined;
        if (endsLine && word.spaceAfter && hangul.test(word.text.slice(-1))) finalSpaces++;
      }
    }
    const isSyllable = ([head, tail]: [string, string]): boolean =>
      this.#vocabulary.has(head + tail) || /^(ing|tions?|ments?|ly|ed|ers?|ble|ty|ness|tive)$/.test(tail);
    const unknownTails = broken.filter(([, tail]) => !this.#vocabulary.has(tail)).length;
    const isByTex = pages.some(({ words }) => words.some(({ face }) => texRoman.test(face.name)));
    this.#hyphenates = isByTex || broken.some(isSyllable) || unknownTails >= Math.max(3, pages.length);
    this.#drawsFinalSpaces = finalSpaces >= 3;
  }

  joint(end: Word, start: Word): Joint {
    if (end.text.endsWith('\u00ad')) return 'dehyphenate';
    if (/[\p{L}\p{N}][-‐]$/u.test(end.text)) return this.#afterHyphen(end.text, start.text);
    const [final, initial] = [end.text.slice(-1), start.text.slice(0, 1)];
    if (hangul.test(final) && hangul.test(initial)) {
      const isCut = this.#drawsFinalSpaces ? !end.spaceAfter : this.#vocabulary.has(bare(end.text + start.text));
      return isCut ? 'none' : 'space';
    }
    const isAddress = /^(https?:|www\.)\S*[/_=.:]$/.test(end.text) && /^[a-z\d/]\S*[/.]\w/.test(start.text);
    return isAddress || /\S[—–]$|[\p{L}\d]_$/u.test(end.text) || (ideographic.test(final) && ideographic.test(initial))
      ? 'none'
      : 'space';
  }

  #afterHyphen(end: string, start: string): Joint {
    const [head, tail] = [bare(end), bare(start)];
    // As in "pre- and post-war".
    if (/^(and|or|und|oder)$/.test(tail) && !this.#vocabulary.has(head + tail)) return 'space';
    if (this.#vocabulary.has(`${head}-${tail}`) || /\d-$|\//.test(end)) return 'none';
    if (this.#vocabulary.has(head + tail) && /^\p{L}/u.test(start)) return 'dehyphenate';
    const isCompound = tail.length > 3 && head.length > 2 && this.#vocabulary.has(tail);
    const isOneWord =
      /^\p{Ll}/u.test(start) || (/^\p{Lu}{2,}-\p{Lu}{4,}\P{L}*$/u.test(end + start) && !this.#vocabulary.has(tail));
    return this.#hyphenates && !isCompound && isOneWord ? 'dehyphenate' : 'none';
  }
}
