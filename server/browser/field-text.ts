// Tells a field that formats its text from one that has lost or changed some of it.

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

export function holds(shown: string, given: string): boolean {
  const [value, wanted] = [shown.trim(), given.trim()];
  if (value === wanted) return true;
  const isAmount = /^-?\d{1,12}(\.\d+)?$/.test(wanted) && !/^0\d/.test(wanted);
  if (isAmount && amountsIn(value).includes(Number(wanted))) return true;
  // In an amount, the sign and the point are content.
  if (isAmount && /[-.]/.test(wanted)) return false;
  // An emptied field may still show its mask or its zero, as `__/__` or `$0.00`.
  if (essenceOf(wanted) === '') return wanted === '' && /^0*$/.test(essenceOf(value));
  const withoutCountryCode = value.replace(/^\+\d{1,3}(?=\D)/, '');
  const keepsSigns = (sign: string): boolean => /[\s()+./:,-]/.test(sign) || value.includes(sign);
  const sameEssence = [value, withoutCountryCode].some((text) => essenceOf(text) === essenceOf(wanted));
  return sameEssence && (wanted.match(/[^\p{L}\p{N}]/gu) ?? []).every(keepsSigns);
}
