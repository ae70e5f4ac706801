// A page may write a value of the test in its own way: 1.5 hours as "1:30", or 2031-03-15 as "15 March 2031".

import { fold } from '../../base/text.ts';
import { numbersOf } from './language.ts';

const clockForm = /(?<![\d:.,])(\d+):([0-5]\d)(?![\d:])/g;
const months = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

/** What "3:30" may stand for: 3.5 of the larger unit, or 210 of the smaller. */
function amountsOf(whole: string, sixtieths: string): number[] {
  const small = Number(whole) * 60 + Number(sixtieths);
  return [small / 60, small];
}

/** The numbers of a text that are not among those given, in either form. */
export function numbersBeyond(text: string, given: ReadonlySet<number>): number[] {
  const rest = text.replace(clockForm, (all, whole, sixtieths) =>
    amountsOf(whole, sixtieths).some((amount) => given.has(amount)) ? ' ' : all,
  );
  return numbersOf(rest).filter((number) => !given.has(number));
}

/** The numbers of a text, and the amounts that its clock forms stand for. */
export function amountsIn(text: string): number[] {
  const clocks = [...text.matchAll(clockForm)];
  return [...numbersOf(text), ...clocks.flatMap(([, whole = '', sixtieths = '']) => amountsOf(whole, sixtieths))];
}

/** Whether a text has this ISO date, in any order and with the month by number or by name. */
export function hasDate(text: string, date: string): boolean {
  const [, year, month, day] = /^(\d{4})-(\d\d)-(\d\d)$/.exec(date)?.map(Number) ?? [];
  if (year === undefined || month === undefined) return false;
  const parts = (fold(text).match(/\d+|\b\p{L}{3,}/gu) ?? []).map((part) =>
    /\d/.test(part) ? Number(part) : months.indexOf(part.slice(0, 3)) + 1,
  );
  const forms = [year, year % 100].flatMap((shown) => [
    [shown, month, day],
    [month, day, shown],
    [day, month, shown],
  ]);
  return forms.some((form) => `,${parts.join()},`.includes(`,${form.join()},`));
}
