// Corrects a cell's number format where SheetJS would refuse it, or show it differently from Excel.
import { SSF } from 'xlsx';

const literal = /"[^"]*"|[\\_*].|\[[^\]]*\]/.source;
/** Units such as 年 or zł, which programs other than Excel leave without quotes. The letters of dates are no part of one. */
const bareWord = new RegExp(`${literal}|([a-cfi-ln-rt-xz]*[^\\p{ASCII}]+)`, 'giu');
/** Before a zero, a point begins the fraction of a second. */
const pointOfDate = new RegExp(`${literal}|(\\.(?!0))`, 'g');
/** The T of an ISO 8601 time. */
const timeMark = new RegExp(`${literal}|((?<=d)T(?=h))`, 'gi');
const eraOrYear = new RegExp(`${literal}|General|(g+)(e*)`, 'gi');
const sectionEnd = new RegExp(`${literal}|(;)`, 'g');
const dayMs = 86_400_000;
const japanese = new Intl.DateTimeFormat('ja-JP-u-ca-japanese', { era: 'long', year: '2-digit', timeZone: 'UTC' });
const japaneseShort = new Intl.DateTimeFormat('ja-JP-u-ca-japanese', {
  era: 'narrow',
  year: 'numeric',
  timeZone: 'UTC',
});

/** `shown` is the library's own text for the cell, if it has one. */
export function formatNumber(value: number, format: string, shown: string | undefined, date1904: boolean): string {
  const text = applyFormat(value, format, shown, date1904);
  return text.trim() || !SSF.is_date(format) ? text : outsideCalendar(value, format);
}

/** The library shows nothing for a time below zero or a date past 9999. Only an empty section of a format may do that. */
function outsideCalendar(value: number, format: string): string {
  const sections = format.replace(sectionEnd, (all, end) => (end ? '\0' : all)).split('\0');
  const [positive = '', negative, zero] = sections.filter((section) => section !== '@');
  const section = (value < 0 ? negative : value === 0 ? zero : undefined) ?? positive;
  if (!SSF.is_date(section)) return '';
  const isDuration = value < 0 && !/[dy]|A\/P|AM\/PM/i.test(section.replace(new RegExp(literal, 'g'), ''));
  const length = isDuration && applyFormat(-value, section, undefined, false);
  if (!length) return String(value);
  return /^[-−(]/.test(length) ? length : `-${length}`;
}

function applyFormat(value: number, format: string, shown: string | undefined, date1904: boolean): string {
  if (format === 'General') return shown ?? String(value);
  // Excel rounds in decimal, so that 1.005 is 1.01. In binary it lies just below the half.
  const isHalf = /\.\d*5$/.test(String(value)) && !SSF.is_date(format);
  const isMisread = /general./i.test(format) || /g+e/.test(format);
  if (shown !== undefined && !isHalf && !isMisread) return shown;
  const isDate: boolean = SSF.is_date(format.replace(bareWord, quoted));
  try {
    const mended = isDate
      ? withEra(format, value + (date1904 ? 1462 : 0))
      : format.replace(/general/gi, `"${SSF.format('General', format.includes(';') ? Math.abs(value) : value)}"`);
    const safe = (isDate ? mended.replace(pointOfDate, quoted).replace(timeMark, quoted) : mended).replace(
      bareWord,
      quoted,
    );
    return SSF.format(safe, isHalf && !isDate ? value * (1 + 2 * Number.EPSILON) : value, { date1904 });
  } catch {
    return shown ?? String(value);
  }
}

function quoted(all: string, text: string | undefined): string {
  return text ? `"${text}"` : all;
}

/** `ggge` is a Japanese era and the year within it. */
function withEra(format: string, serial: number): string {
  return format.replace(eraOrYear, (all, era: string | undefined, year: string) => {
    if (!era) return all;
    const date = Date.UTC(1899, 11, 30) + serial * dayMs;
    const part = (calendar: Intl.DateTimeFormat, name: string): string =>
      calendar.formatToParts(date).find(({ type }) => type === name)?.value ?? '';
    const name = era.length === 1 ? part(japaneseShort, 'era') : part(japanese, 'era').slice(0, era.length - 1);
    const number = String(Number(part(japanese, 'year')) || 1);
    return `"${name}${year && number.padStart(year.length, '0')}"`;
  });
}
