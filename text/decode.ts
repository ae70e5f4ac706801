// Node's own decoder turns the euro sign of Windows-1252 into a control character, hence iconv-lite.
import { isUtf8 } from 'node:buffer';
import { MIMEType } from 'node:util';
import iconv from 'iconv-lite';
import { type Guess, guessEncoding, western } from './guess.ts';

export interface DecodedText {
  /** Without a byte order mark, and with its line ends as they were. */
  text: string;
  encoding: string;
  /** Nothing said what the encoding is, and it is neither UTF-8 nor UTF-16. */
  guessed: boolean;
  /** Another encoding that fits as well as the guess, and gives other letters. */
  rival?: string;
  /** Some bytes do not fit the encoding, and appear as U+FFFD. */
  lossy: boolean;
  /** Too much of it is control characters for it to be text at all. */
  binary: boolean;
}

interface Options {
  /** What the sender or the file itself declares. */
  charset?: string;
  /** With `false`, what would need a guess is read as UTF-8, and is `lossy`. */
  guess?: boolean;
}

const byteOrderMarks = [
  ['efbbbf', 'utf-8'],
  ['fffe0000', 'utf-32le'],
  ['0000feff', 'utf-32be'],
  ['fffe', 'utf-16le'],
  ['feff', 'utf-16be'],
] as const;
const sampleLength = 65_536;
const replacement = '\ufffd';
const utf8SequenceOrByte = /([\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})|[\x80-\xff]/g;

/**
 * The one way from bytes to text. A byte order mark counts first, then being UTF-16 or UTF-8, then the declared
 * `charset`. The last resort is a guess.
 */
export async function decodeText(input: Uint8Array, { charset, guess = true }: Options = {}): Promise<DecodedText> {
  const bytes = Buffer.from(input.buffer, input.byteOffset, input.length);
  const known = knownEncoding(bytes, standardName(charset)) ?? (guess ? undefined : 'utf-8');
  const { encoding, rival }: Guess =
    known || isMostlyUtf8(bytes) ? { encoding: known ?? 'utf-8' } : await guessEncoding(bytes);
  const isExact = encoding === 'utf-8' && isUtf8(bytes);
  const text = known || encoding !== 'utf-8' ? decode(bytes, encoding) : decodeMixed(bytes);
  return {
    text,
    encoding,
    guessed: !known,
    rival: rival && rival !== encoding && decode(bytes, rival) !== text ? rival : undefined,
    lossy: !isExact && text.includes(replacement),
    binary: isBinary(text),
  };
}

/** For the text of a library that uses Node's own decoder, such as postal-mime. */
export function fixWestern(text: string): string {
  return text.replace(/[\x80-\x9f]+/g, (controls) => decode(Buffer.from(controls, 'latin1'), western));
}

/** The `charset` of a `Content-Type`. */
export function charsetOf(contentType: string | undefined): string | undefined {
  try {
    return new MIMEType(contentType ?? '').params.get('charset') ?? undefined;
  } catch {
    return undefined;
  }
}

function knownEncoding(bytes: Buffer, declared: string | undefined): string | undefined {
  const start = bytes.toString('hex', 0, 4);
  const marked = byteOrderMarks.find(([mark]) => start.startsWith(mark));
  if (marked) return marked[1];
  // These are valid UTF-8 too. A page that says "utf-16" in plain ASCII has no zero byte, and is wrong.
  if (declared === 'iso-2022-jp' && bytes.includes(0x1b)) return declared;
  if (declared?.match(/^utf-?(16|32)/) && bytes.includes(0)) return declared;
  if (isUtf16(bytes)) return 'utf-16';
  // Other encodings hardly ever make valid UTF-8 by chance, whereas wrong declarations are common.
  if (isUtf8(bytes)) return 'utf-8';
  return declared?.startsWith('utf') ? undefined : declared;
}

/** The name by the rules of browsers, which read Latin-1 and ASCII as Windows-1252. */
function standardName(charset: string | undefined): string | undefined {
  if (!charset) return undefined;
  try {
    return new TextDecoder(charset).encoding;
  } catch {
    return iconv.encodingExists(charset) ? charset.toLowerCase() : undefined;
  }
}

function decode(bytes: Buffer, encoding: string): string {
  return iconv.encodingExists(encoding) ? iconv.decode(bytes, encoding) : new TextDecoder(encoding).decode(bytes);
}

/** Text in any script has spaces, digits and line ends. iconv-lite finds the byte order. */
function isUtf16(bytes: Buffer): boolean {
  const sample = bytes.subarray(0, 4096);
  if (!sample.includes(0)) return false;
  const text = iconv.decode(sample, 'utf-16');
  return !isBinary(text) && (text.match(/[\t\n\r -~]/g)?.length ?? 0) >= Math.max(2, text.length / 25);
}

function isMostlyUtf8(bytes: Buffer): boolean {
  const text = bytes.toString();
  const faults = text.length - text.replaceAll(replacement, '').length;
  return text.replace(/\p{ASCII}+/gu, '').length >= faults * 2;
}

/** UTF-8 that an older program has added to: each byte that does not fit is taken as Windows-1252. */
function decodeMixed(bytes: Buffer): string {
  const asUtf8 = bytes
    .toString('latin1')
    .replace(utf8SequenceOrByte, (found, sequence?: string) =>
      sequence ? found : Buffer.from(decode(Buffer.from(found, 'latin1'), western)).toString('latin1'),
    );
  return decode(Buffer.from(asUtf8, 'latin1'), 'utf-8');
}

/** Padding at the end is no sign of a binary file. Nor are a terminal's colours, DOS's end mark or one stray character. */
function isBinary(text: string): boolean {
  const sample = text.slice(0, sampleLength).replace(/\0{1,512}$/, '');
  const controls = sample.match(/[^\P{Cc}\s\x80-\x9f]/gu) ?? [];
  const unexpected = controls.filter((character) => character !== '\x1b' && character !== '\x1a');
  return unexpected.length > (sample.length > 20 ? 1 : 0) + sample.length / 100;
}
