export const western = 'windows-1252';

/** What spreadsheets, editors and mail programs save in. A rare encoding would win short texts by chance. */
const candidates = [
  ...['cp1250', 'cp1251', 'cp1252', 'cp1253', 'cp1254', 'cp1255', 'cp1256', 'cp1257', 'cp874'],
  ...['cp932', 'euc-jp', 'cp949', 'gb18030', 'big5'],
  ...['iso-8859-2', 'iso-8859-5', 'iso-8859-7', 'koi8-r', 'cp866', 'cp850', 'mac-roman'],
];
/** A few accents or a pound sign fit many encodings about equally, and Windows-1252 is by far the commonest. */
const leadOverWestern = 0.015;
const sampleBytes = 65_536;

export interface Guess {
  encoding: string;
  /** One that fits a little better, but not by enough to be taken. */
  rival?: string;
}

/** For bytes that are no Unicode. */
export async function guessEncoding(bytes: Buffer): Promise<Guess> {
  const sample = informativeLines(bytes);
  // The library rules Shift-JIS out when few of its lead bytes occur, and all katakana share one.
  if (/(\x83[\x40-\x7e\x80-\x96]){3}/.test(sample.toString('latin1', 0, sampleBytes))) return { encoding: 'cp932' };
  const { chardet } = await import('jschardet');
  const guesses = chardet
    .detectAll(sample, { includeEncodings: candidates, ignoreThreshold: true, maxBytes: sampleBytes })
    .map(({ encoding, confidence }) => ({ encoding: encoding?.toLowerCase() ?? western, confidence }));
  const [best] = guesses;
  const toBeat = guesses.find(({ encoding }) => encoding === western)?.confidence;
  if (best && (toBeat === undefined || best.confidence > toBeat + leadOverWestern)) return { encoding: best.encoding };
  return { encoding: western, rival: best?.encoding };
}

/** The lines that are not plain ASCII. Only they tell the encoding, and megabytes of ASCII may come first. */
function informativeLines(bytes: Buffer): Buffer {
  const lines = bytes.toString('latin1').split(/[\r\n]+/);
  return Buffer.from(lines.filter((line) => /[\x80-\xff]/.test(line)).join('\n'), 'latin1');
}
