import { countUpTo } from '../text.ts';

/** Where the surrogates go when each must count as a character, as it does without the `u` flag. */
export const surrogateShift = 0x10000 - 0xd800;
export const lineEnds = [0x0a, 0x0d, 0x2028, 0x2029];
/** Four private or unassigned characters, one for each line end. */
export const firstLineMark = 0x10fffc;

const mostStandIns = 500_000;

/** One search cannot be paused, so it is given up when it would keep other sessions waiting for too long. */
export class SearchTooLong extends Error {
  override readonly name = 'SearchTooLong';
}

/**
 * Text as RE2 must see it to give JavaScript's answers. RE2 reads whole code points, and its `^` and `$` know only
 * `\n`. So surrogates become characters of their own, and where other line ends matter, each line end becomes a mark
 * between two `\n`. Most text needs neither.
 */
export class Subject {
  readonly encoded: string;
  readonly marksLines: boolean;
  readonly #ends: number[] = [];
  readonly #encodedEnds: number[] = [];

  constructor(
    readonly text: string,
    readonly unicode: boolean,
    readonly multiline: boolean,
  ) {
    this.marksLines = multiline && /[\r\u2028\u2029]/.test(text);
    const special = new RegExp(
      `[${unicode ? '' : '\\ud800-\\udfff'}${this.marksLines ? '\\n\\r\\u2028\\u2029' : ''}]`,
      'g',
    );
    for (let count = 0; special.test(text); count++) if (count > mostStandIns) throw new SearchTooLong();
    let growth = 0;
    this.encoded = text.replace(special, (character: string, index: number) => {
      const code = character.charCodeAt(0);
      const line = lineEnds.indexOf(code);
      const stand =
        line < 0 ? String.fromCodePoint(code + surrogateShift) : `\n${String.fromCodePoint(firstLineMark + line)}\n`;
      growth += stand.length - 1;
      this.#ends.push(index + 1);
      this.#encodedEnds.push(index + 1 + growth);
      return stand;
    });
  }

  toEncoded(offset: number): number {
    return offset + this.#growthOfFirst(countUpTo(this.#ends, offset));
  }

  toOriginal(offset: number): number {
    return offset - this.#growthOfFirst(countUpTo(this.#encodedEnds, offset));
  }

  #growthOfFirst(count: number): number {
    return count === 0 ? 0 : (this.#encodedEnds[count - 1] ?? 0) - (this.#ends[count - 1] ?? 0);
  }
}
