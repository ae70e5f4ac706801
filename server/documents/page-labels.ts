/** Stands for a field that gives the page's number, or the number of pages. */
export const pageField = '\ufdd7';

/** By the code of a field in Word. */
export const countsPages = (code: string): boolean => /^\s*(PAGE|NUMPAGES|SECTIONPAGES)\b/i.test(code);

const number = `(?:\\d+|${pageField})`;
const label = new RegExp(
  `(?:\\b(?:page|seite|página)(?: no\\.)? ?${number}|${pageField})(?: ?(?:of|von|de|sur|/) ?${number})?`,
  'gi',
);
/** What is left where a program has stored no value for its fields. */
const bareLabel = /^(page|seite|página)( (of|von|de|sur|\/))?$/i;

/** A header or footer without its "Page 2 of 5". It is empty if it said nothing else. */
export function withoutPageLabel(line: string): string {
  const spaced = line.replace(/\s+/g, ' ').trim();
  const rest = spaced.replace(label, '').replace(bareLabel, '');
  if (!/[\p{L}\p{N}]/u.test(rest)) return '';
  return rest === spaced ? rest : rest.replace(/^[ ,|·•–—-]+|[ ,|·•–—-]+$/g, '').replace(/ +/g, ' ');
}
