// The values in what an element shows.
import { boxGap, type ShownText, softGap } from '../browser/in-page/contract.ts';
import { type Day, findDates, fullYearOf, isSameDay, readIsoDate } from './dates.ts';
import { findDurations, type ShownDuration } from './durations.ts';
import { localeOf, plain } from './locale.ts';
import { findNumbers, type ShownNumber } from './numbers.ts';
import { findTimes } from './times.ts';

const softGaps = new RegExp(`${softGap}+`, 'g');

/** Boxes part numbers, except that the cents of a price are often a box of their own. */
function withLineBreaks(text: string): string {
  const parted = text.replaceAll(boxGap, '\n').replace(softGaps, (gap, at: number, whole: string) => {
    const around = whole.charAt(at - 1) + whole.charAt(at + gap.length);
    return /^[\p{L}\p{N}]{2}$/u.test(around) ? '\n' : '';
  });
  return plain(parted)
    .replace(/(?<=\d)\n(?=[.,]\n?\d)|(?<=\d\n[.,])\n(?=\d)/g, '')
    .trim();
}

export class Shown {
  readonly locale: string;
  readonly #lines: string;
  readonly #source: ShownText;

  constructor(source: ShownText, browserLocale: string | undefined) {
    this.#source = source;
    this.locale = localeOf(source.lang, browserLocale);
    this.#lines = withLineBreaks(source.text);
  }

  get text(): string {
    return this.#source.text.replace(softGaps, '').replaceAll(boxGap, ' ').replace(/\s+/g, ' ').trim();
  }

  get numbers(): ShownNumber[] {
    return findNumbers(this.#lines, this.#writtenIn);
  }

  get durations(): ShownDuration[] {
    return findDurations(this.#lines, this.#writtenIn);
  }

  get dates(): Day[] {
    return [...findDates(this.#lines, this.locale), ...this.#datetimes.flatMap((one) => readIsoDate(one) ?? [])];
  }

  /** Its first date, with the time of day if it has one, in milliseconds. */
  get moment(): number | undefined {
    const [stated] = this.#datetimes.map(Date.parse).filter(Number.isFinite);
    if (stated !== undefined) return stated;
    const dates = findDates(this.#lines, this.locale);
    const date = dates.find(({ isDoubtful }) => !isDoubtful) ?? dates[0];
    const seconds = findTimes(this.#lines)[0]?.seconds ?? 0;
    return date && Date.UTC(fullYearOf(date), date.month - 1, date.day) + seconds * 1000;
  }

  /** The value of a number field has a decimal point in any language. */
  get #writtenIn(): string {
    return this.#source.isMachineValue ? 'en' : this.locale;
  }

  /** People see the text of a `<time>`, so its attribute does not count against a date that the text shows. */
  get #datetimes(): string[] {
    const agrees = ({ datetime, text }: ShownText['times'][number]): boolean => {
      const [stated, shown] = [readIsoDate(datetime), findDates(text, this.locale)];
      const readings = shown.flatMap((date) => [date, { ...date, day: date.month, month: date.day }]);
      return stated !== undefined && (shown.length === 0 || readings.some((date) => isSameDay(date, stated)));
    };
    return this.#source.times.filter(agrees).map(({ datetime }) => datetime);
  }
}
