// The dates that a text shows.
import { datePatternsOf } from './date-patterns.ts';
import { plain, type Span, spanOf } from './locale.ts';

export interface Day {
  /** Below 100 when two digits are shown, and missing when none is. */
  year?: number;
  month: number;
  day: number;
}

export interface ShownDate extends Day, Span {
  /** It may as well be a fraction or a price, as 3/5 and 12.05. are. */
  isDoubtful?: boolean;
}

const inDigits = /(?<!\d[./]?)(\d{4}|\d{1,2})([./-])( ?)(\d{1,2})\2\3(\d{4}|\d{1,2})(?![./]?\d)/g;
const withoutYear = /(?<!\d[./]?)(\d{1,2})(?:\/(\d{1,2})|\. ?(\d{1,2})\.)(?![./]?\d)/g;
const dash = String.raw`\s?[-–—~〜]\s?`;
const onlyDash = new RegExp(`^\\.?${dash}$`);
const firstDay = new RegExp(String.raw`(?<![\d:.,/-])(\d{1,2})\.?${dash}$`);
const lastDay = new RegExp(String.raw`^${dash}(\d{1,2})(?![\d:]|[.,/]\d)(?:,? (\d{4}))?`);
const leapYear = 2000;

export function fullYearOf({ year = leapYear }: Day): number {
  return year >= 100 ? year : year + (year < 70 ? 2000 : 1900);
}

function exists(date: Day): boolean {
  const built = new Date(Date.UTC(fullYearOf(date), date.month - 1, date.day));
  return built.getUTCMonth() === date.month - 1 && built.getUTCDate() === date.day;
}

/** Reads the YYYY-MM-DD that a text starts with. */
export function readIsoDate(text: string): Day | undefined {
  const [, year, month, day] = /^(\d{4})-(\d\d)-(\d\d)(?!\d)/.exec(text.trim()) ?? [];
  return [{ year: Number(year), month: Number(month), day: Number(day) }].find(exists);
}

/** What is not shown of a year cannot differ. */
export function isSameDay({ year, month, day }: Day, wanted: Day): boolean {
  const sameYear = year === undefined || year === (year < 100 ? fullYearOf(wanted) % 100 : wanted.year);
  return sameYear && month === wanted.month && day === wanted.day;
}

/** The locale's order comes first. */
function bothOrders(first: number, second: number, year: number | undefined, locale: string): Day[] {
  const orders = [
    { year, day: first, month: second },
    { year, day: second, month: first },
  ];
  return datePatternsOf(locale).isDayFirst ? orders : orders.reverse();
}

function datesInDigits(text: string, locale: string): ShownDate[] {
  const whole = [...text.matchAll(inDigits)].flatMap((match) => {
    const [, first = '', , , second = '', third = ''] = match;
    const mayLead = first.length === 4 || (first.length === 2 && datePatternsOf(locale).isYearFirst);
    const readings = [
      ...(mayLead && third.length < 4 ? [{ year: Number(first), month: Number(second), day: Number(third) }] : []),
      ...(third.length > 1 ? bothOrders(Number(first), Number(second), Number(third), locale) : []),
    ];
    const date = readings.find(exists);
    return date ? { ...date, ...spanOf(match) } : [];
  });
  const partial = [...text.matchAll(withoutYear)].flatMap((match) => {
    const date = bothOrders(Number(match[1]), Number(match[2] ?? match[3]), undefined, locale).find(exists);
    return date ? { ...date, ...spanOf(match), isDoubtful: true } : [];
  });
  return [...whole, ...partial];
}

function datesInWords(text: string, locale: string): ShownDate[] {
  const { worded, months } = datePatternsOf(locale);
  return worded
    .flatMap((pattern) => [...text.matchAll(pattern)])
    .map((match) => {
      const { year, month = '', day } = match.groups ?? {};
      const date = {
        year: year ? Number(year) : undefined,
        month: months.get(month) ?? Number(month),
        day: Number(day),
      };
      return { ...date, start: match.index, end: match.index + match[0].trimEnd().length };
    })
    .filter(exists);
}

/** Of readings that overlap, the longest holds, and one on a single line before one that spans two. */
function withoutOverlaps(text: string, dates: ShownDate[]): ShownDate[] {
  const weightOf = ({ start, end, year }: ShownDate): number =>
    end - start + (year === undefined ? 0 : 100) + (text.slice(start, end).includes('\n') ? 0 : 50);
  const taken = new Uint8Array(text.length);
  const kept: ShownDate[] = [];
  for (const date of dates.sort((a, b) => weightOf(b) - weightOf(a))) {
    if (taken.subarray(date.start, date.end).includes(1)) continue;
    taken.fill(1, date.start, date.end);
    kept.push(date);
  }
  return kept.sort((a, b) => a.start - b.start);
}

/** A range writes only once what its ends share: 3–7 June, Jun 3 – 7, 2031, and Jun 28 – Jul 2, 2031. */
function withRange(text: string, date: ShownDate, previous?: ShownDate, next?: ShownDate): ShownDate[] {
  const before = text.slice(Math.max(previous?.end ?? 0, date.start - 10), date.start);
  const after = text.slice(date.end, Math.min(next?.start ?? text.length, date.end + 20));
  if (date.year === undefined && next?.year !== undefined && onlyDash.test(after)) {
    return [{ ...date, year: next.year - (date.month > next.month ? 1 : 0), isDoubtful: false }];
  }
  const written = text.slice(date.start, date.end);
  const first = Number.parseInt(written, 10) === date.day ? firstDay.exec(before) : null;
  if (first && Number(first[1]) < date.day) {
    return [{ ...date, day: Number(first[1]), start: date.start - first[0].length, end: date.start }, date];
  }
  const endsWithDay = /\p{L}/u.test(written) && Number(/(\d+)\p{L}{0,2}$/u.exec(written)?.[1]) === date.day;
  const last = endsWithDay ? lastDay.exec(after) : null;
  if (!last || Number(last[1]) <= date.day) return [date];
  const year = last[2] ? Number(last[2]) : date.year;
  return [
    { ...date, year },
    { ...date, year, day: Number(last[1]), start: date.end, end: date.end + last[0].length },
  ].filter(exists);
}

/** Their spans are places in `plain(shown)`. */
export function findDates(shown: string, locale: string): ShownDate[] {
  const text = plain(shown);
  const dates = withoutOverlaps(text, [...datesInDigits(text, locale), ...datesInWords(text, locale)]);
  return dates.flatMap((date, at) => withRange(text, date, dates[at - 1], dates[at + 1]));
}

/** Where the digits of a `plain` text certainly belong to a date, also to one without a day. */
export function findDateSpans(text: string, locale: string): Span[] {
  const months = [...text.matchAll(datePatternsOf(locale).monthOfYear)].map(spanOf);
  return [...findDates(text, locale).filter(({ isDoubtful }) => !isDoubtful), ...months];
}
