// Node's own decoder turns the euro sign of Windows-1252 into a control character, hence iconv-lite.
import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { guessEncoding, western } from './guess-encoding.ts';

const sampleBytes = 65_536;
const replacement = '\ufffd';
const byteOrderMarks = [
  ['efbbbf', 'utf-8'],
  ['fffe0000', 'utf-32le'],
  ['0000feff', 'utf-32be'],
  ['fffe', 'utf-16le'],
  ['feff', 'utf-16be'],
] as const;

interface Options {
  /** What the sender or the file itself declares. */
  charset?: string;
  /** The bytes are only the start of the text. */
  partial?: boolean;
  warn?(message: string): void;
}

export function isText(sample: Buffer): boolean {
  const wide = unicodeEncoding(sample);
  const text = wide ? iconv.decode(sample, wide) : sample.toString('latin1');
  // Padding at the end is no sign of a binary file, and neither is a stray control character.
  const controls = text.replace(/\0{1,512}$/, '').match(/[^\P{Cc}\s\x80-\x9f]/gu) ?? [];
  const unexpected = controls.filter((character) => character !== '\x1b' && character !== '\x1a');
  return unexpected.length <= (text.length > 20 ? 1 : 0) + text.length / 100;
}

export function decodeText(bytes: Buffer, { charset, partial, warn }: Options): string {
  const encoding = unicodeEncoding(bytes) ?? byteEncoding(partial ? withoutCutCharacter(bytes) : bytes, charset, warn);
  const text = encoding === 'mixed' ? decodeMixed(bytes) : decode(bytes, encoding);
  if (text.includes(replacement) && !isUtf8(bytes))
    warn?.(`Some bytes are not valid ${encoding} and appear as "${replacement}".`);
  return text
    .replaceAll('\0', '')
    .replace(/^\ufeff/, '')
    .replace(/\p{Cc}$/u, (last) => (last === '\x1a' ? '' : last));
}

function decode(bytes: Buffer, encoding: string): string {
  return iconv.encodingExists(encoding) ? iconv.decode(bytes, encoding) : new TextDecoder(encoding).decode(bytes);
}

function withoutCutCharacter(bytes: Buffer): Buffer {
  return bytes.subarray(0, bytes.findLastIndex((byte) => byte < 0x40) + 1 || bytes.length);
}

/** By its byte-order mark or, for UTF-16 without one, by the zero half of each Latin character, space and digit. */
function unicodeEncoding(bytes: Buffer): string | undefined {
  const start = bytes.toString('hex', 0, 4);
  const marked = byteOrderMarks.find(([mark]) => start.startsWith(mark));
  if (marked) return marked[1];
  const length = Math.min(bytes.length, 4096);
  let even = 0;
  let odd = 0;
  for (let index = 0; index + 1 < length; index += 2) {
    if (bytes[index] === 0 && bytes[index + 1] !== 0) even++;
    if (bytes[index] !== 0 && bytes[index + 1] === 0) odd++;
  }
  if (Math.max(even, odd) < Math.max(2, length / 50) || Math.min(even, odd) * 3 > Math.max(even, odd)) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

function byteEncoding(bytes: Buffer, charset: string | undefined, warn: Options['warn']): string {
  const declared = canonicalName(charset);
  // Other encodings hardly ever make valid UTF-8 by chance, whereas wrong declarations are common.
  if (isUtf8(bytes)) return declared === 'iso-2022-jp' ? declared : 'utf-8';
  if (declared && !declared.startsWith('utf-')) return declared;
  if (isMostlyUtf8(bytes)) return 'mixed';
  const guess = guessEncoding(informativeLines(bytes));
  if (guess !== western) warn?.(`The text does not declare its encoding, and was read as ${guess}.`);
  return guess;
}

/** The name by the rules of browsers, which read Latin-1 and ASCII as Windows-1252. */
function canonicalName(charset: string | undefined): string | undefined {
  if (!charset) return undefined;
  try {
    return new TextDecoder(charset).encoding;
  } catch {
    return iconv.encodingExists(charset) ? charset : undefined;
  }
}

function isMostlyUtf8(bytes: Buffer): boolean {
  const lines = informativeLines(bytes).toString('latin1').split('\n');
  return lines.filter((line) => isUtf8(Buffer.from(line, 'latin1'))).length * 2 >= lines.length;
}

/** UTF-8 that an older program has added to: each byte that does not fit is taken as Windows-1252. */
function decodeMixed(bytes: Buffer): string {
  const sequenceOrByte = /([\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})|[\x80-\xff]/g;
  return bytes
    .toString('latin1')
    .replace(sequenceOrByte, (found, sequence) => decode(Buffer.from(found, 'latin1'), sequence ? 'utf-8' : western));
}

/** Lines of plain ASCII say nothing of the encoding, and may run for megabytes before the first that does. */
function informativeLines(bytes: Buffer): Buffer {
  const lines = bytes.toString('latin1').split(/[\r\n]+/);
  const text = lines.filter((line) => /[\x80-\xff]/.test(line)).join('\n');
  const sample = Buffer.from(text.slice(0, sampleBytes), 'latin1');
  return text.length > sampleBytes ? withoutCutCharacter(sample) : sample;
}
