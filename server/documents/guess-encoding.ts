// chardet's statistics need a few hundred bytes of prose. A short file is judged by whether a reading makes sensible words.
import { analyse } from 'chardet';
import iconv from 'iconv-lite';

export const western = 'windows-1252';
const turkish = 'windows-1254';

const between =
  (first: number, final: number) =>
  (code: number): boolean =>
    code >= first && code <= final;
const euc =
  (first: number, final: number) =>
  (code: number): boolean =>
    between(first, final)(code) && (code & 0xff) > 0xa0;

/** Multi-byte encodings, each with the codes that everyday text in it is made of. The narrower come first. */
const eastAsian = [
  { encoding: 'euc-kr', isCommon: euc(0xb0a1, 0xc8fe) },
  { encoding: 'shift_jis', isCommon: (code: number) => between(0x8140, 0x9872)(code) || code >= 0xfa40 },
  { encoding: 'euc-jp', isCommon: euc(0xa1a1, 0xcfd3), needs: /[\u3041-\u30ff]{2}/ },
  { encoding: 'gb18030', isCommon: euc(0xa1a1, 0xd7f9) },
  { encoding: 'big5', isCommon: between(0xa140, 0xc67e) },
];
const otherAlphabets = [
  'windows-1251',
  'koi8-r',
  'windows-1253',
  'windows-1255',
  'windows-1256',
  'windows-874',
  'cp866',
];
const latin = [western, 'windows-1250', 'macintosh', 'cp850'];

/** What a wrong reading is full of. */
const oddity = new RegExp(
  [
    /[\ufffd\x80-\x9f]/u, // no character at all
    /\p{L}[^\p{ASCII}\p{L}\p{M}\s’–—…·´]\p{L}/u, // a sign within a word
    /\p{L}{2}[¹³¾¿]/u, // or at its end
    /\p{Ll}(?![A-Z])\p{Lu}/u, // a capital within a word
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

/** `sample` is whole lines, each with a byte that is not ASCII. */
export function guessEncoding(sample: Buffer): string {
  const [best] = analyse(sample);
  const name = best?.name.toLowerCase() ?? '';
  const isSure = best && best.confidence >= 25 && sample.length > 200 && iconv.encodingExists(name);
  const fitting = eastAsian.filter((entry) => fits(sample, entry)).map(({ encoding }) => encoding);
  if (fitting[0]) return isSure && fitting.includes(name) ? name : fitting[0];
  if (isTurkish(iconv.decode(sample, turkish))) return turkish;

  // Accented letters stand among plain ones, whereas words of other scripts are high bytes throughout.
  const bytes = sample.toString('latin1');
  const isLatin = lengthOfMatches(bytes, /[\x80-\xff]{3,}/g) * 2 < lengthOfMatches(bytes, /[\x80-\xff]/g);
  const statistical = isSure && name !== 'iso-8859-1' && !name.startsWith('utf') ? [name] : [];
  const candidates = isLatin
    ? [...statistical.filter((found) => /125[04]|8859-[29]/.test(found)), ...latin]
    : [...statistical, ...otherAlphabets, ...latin];
  const oddities = (encoding: string): number => iconv.decode(sample, encoding).match(oddity)?.length ?? 0;
  return candidates.reduce((fewest, encoding) => (oddities(encoding) < oddities(fewest) ? encoding : fewest));
}

/** Windows-1254 has ğ, ı and ş where Windows-1252 has the ð, ý and þ of Icelandic, so neither reading looks odd. */
function isTurkish(text: string): boolean {
  const foreign = lengthOfMatches(text, /[^\P{L}\p{ASCII}çğıöşüâîûÇĞİÖŞÜÂÎÛ]/gu);
  if (foreign * 20 > lengthOfMatches(text, /[çğıöşüÇĞİÖŞÜ]/g)) return false;
  // Icelandic has no ç or ü, and its þ begins a word. A final ı may be the ý of Czech.
  return /ı[a-z]|İ[A-Za-z]|[a-zı]ş/.test(text) || (/[ğışĞŞ]/.test(text) && /[çüÇÜ]/.test(text));
}

function lengthOfMatches(text: string, pattern: RegExp): number {
  return text.match(pattern)?.join('').length ?? 0;
}

function fits(sample: Buffer, { encoding, isCommon, needs }: (typeof eastAsian)[number]): boolean {
  const text = iconv.decode(sample, encoding);
  // Half-width kana are single bytes, which any accented capital would pass for.
  const wide = text.match(/[^\p{ASCII}\uff61-\uff9f]/gu) ?? [];
  const common = wide.filter((character) => {
    const encoded = iconv.encode(character, encoding);
    return encoded.length === 2 && isCommon(encoded.readUInt16BE());
  });
  const inWords = lengthOfMatches(text, /\P{ASCII}{2,}/gu);
  const isSound = !text.includes('\ufffd') && (needs?.test(text) ?? true);
  return isSound && common.length >= Math.max(2, wide.length * 0.8) && inWords >= wide.length * 0.6;
}
