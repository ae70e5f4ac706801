// Tells a field that formats its text from one that has lost or changed some of it.

const content = /[\p{L}\p{N}]/u;
/** Masks put these between groups of digits, and swap one for another. */
const separators = /^[\s()./:,-]*$/;
/** Dots are left out, since they also make versions, addresses and decimals. */
const phoneOrCard = /^\+?(?:[ ()-]*\d){7,}$/;
const thousands = /^-?\d{1,3}(,\d{3})+(\.\d+)?$/;
/** Such as a postcode or an IBAN, whose spaces only help the eye. */
const code = /^(?=.*\d)[\p{Lu}\d ]+$|^(?:\p{L}*\d[\p{L}\d]*(?: |$))+$/u;

/** The letters and digits, which formatting leaves alone. */
export function essenceOf(text: string): string {
  return text
    .toLowerCase()
    .normalize('NFC')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** The number that a text shows, read with either decimal mark. */
function amountsIn(text: string): number[] {
  if (!/\d/.test(text)) return [];
  return [text.replace(/[^\d.-]/g, ''), text.replace(/[^\d,-]/g, '').replace(',', '.')].map(Number);
}

/**
 * What stands before, between and after the letters and digits. Texts with the same letters and digits have equally
 * many.
 */
const gapsOf = (text: string): string[] => text.toLowerCase().normalize('NFC').split(content);

function keepsSigns(value: string, wanted: string): boolean {
  const shownGaps = gapsOf(value);
  const isFigures = !/\p{L}/u.test(wanted);
  const dropsSeparators = phoneOrCard.test(wanted);
  const dropsSpaces = wanted.length <= 64 && code.test(wanted);
  return gapsOf(wanted).every((gap, at) => {
    const shown = shownGaps[at] ?? '';
    const isKept = (sign: string): boolean => {
      if (shown.includes(sign)) return true;
      if (/\s/.test(sign)) return shown !== '' || dropsSeparators || (sign === ' ' && dropsSpaces);
      return separators.test(sign) && (dropsSeparators || (isFigures && at > 0 && shown !== ''));
    };
    return [...gap].every(isKept);
  });
}

export function holds(shown: string, given: string): boolean {
  const [value, wanted] = [shown.trim(), given.trim()];
  if (value === wanted) return true;
  const amount = thousands.test(wanted) ? wanted.replaceAll(',', '') : wanted;
  const isAmount = /^-?\d{1,12}(\.\d+)?$/.test(amount) && !/^0\d/.test(amount);
  if (isAmount && amountsIn(value).includes(Number(amount))) return true;
  // In an amount, the sign and the point are content.
  if (isAmount && /[-.]/.test(wanted)) return false;
  // An emptied field may still show its mask or its zero, as `__/__` or `$0.00`.
  if (essenceOf(wanted) === '') return wanted === '' && /^0*$/.test(essenceOf(value));
  const withoutCountryCode = value.replace(/^\+\d{1,3}(?=\D)/, '');
  return [value, withoutCountryCode].some((text) => essenceOf(text) === essenceOf(wanted) && keepsSigns(text, wanted));
}
