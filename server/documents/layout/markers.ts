const bullet = '[•◦▪▫■□●○◆◇‣⁃∙·►▶▸➢➤✓✔❖◎ㅇ・]';
/** These are bullets only with a space after them. */
const plainBullet = '[-–—*∗o]';
const counter = '(?:\\d{1,3}|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})';
const label = `${counter}[.)]|\\(${counter}\\)|\\[\\d{1,3}\\]|[①-⑳]|\\.\\d{1,2}(?= \\p{Lu})`;

const wholeMarker = new RegExp(`^(?:${bullet}|${plainBullet}|${label})$`, 'u');
const leadingMarker = new RegExp(`^(?:${bullet} ?|${plainBullet} |(${label})(?: |(?=\\p{Lo})))(?=\\S)`, 'u');

const clauseNumber = new RegExp(`^(?:${bullet}|${label}|\\.\\d{1,2}|\\d{1,2}(?:\\.\\d{1,2})+\\.?)$`, 'u');

export interface Marker {
  /** The marker's length in characters. */
  length: number;
  /** The printed number or letter. Bullets have no label. */
  label?: string;
}

export function isMarker(text: string): boolean {
  return wholeMarker.test(text);
}

/** A marker, or a number such as `2.1` or `.1`. */
export function isClauseNumber(text: string): boolean {
  return clauseNumber.test(text);
}

/** The bullet or number at the start of the text, if it has one. */
export function findMarker(text: string): Marker | undefined {
  const found = leadingMarker.exec(text);
  return found ? { length: found[0].trimEnd().length, label: found[1] } : undefined;
}
