// From a picture to its words, rules and check boxes.
import type { CheckBox } from '../layout/check-boxes.ts';
import { count, share } from '../layout/collections.ts';
import { type Box, width } from '../layout/geometry.ts';
import { findInkBlobs, removeBackground } from './background.ts';
import { type Bitmap, mostPixels, resize, rotate } from './bitmap.ts';
import { type Blob, paint } from './blobs.ts';
import { takeCheckBoxes } from './check-boxes.ts';
import { meanConfidence, readStrip } from './read-strip.ts';
import { isPieceOfRule, takeRules } from './rules.ts';
import { findSlant, letterHeight } from './slant.ts';
import { type Cutout, cutter, findStrips, type Strip } from './strips.ts';
import type { Reader, ReadWord } from './tesseract.ts';

export interface ReadStrip extends Strip {
  words: ReadWord[];
}

/** In the pixels of the picture once it is upright. */
export interface Recognition {
  height: number;
  strips: ReadStrip[];
  rules: Box[];
  boxes: CheckBox[];
}

interface Sheet extends Omit<Recognition, 'strips'> {
  strips: Strip[];
  cut(strip: Strip, margin: number): Cutout;
}

/** In pixels. Smaller letters are enlarged, so that the gaps and dots between them can be told. */
const [smallestLetter, largestLetter] = [14, 32];
/** Above `sure`, the page is taken to be the right way up. Below `hopeless`, it has no readable text. */
const [sure, hopeless] = [88, 35];
const samples = 5;

/** Gives nothing for a picture without letters, and no words for one whose letters cannot be read. */
export async function recognize(picture: Bitmap, readers: Reader[]): Promise<Recognition | undefined> {
  const ink = await straighten(picture);
  if (!ink) return undefined;
  const upright = segment({ ...ink, data: Uint8Array.from(ink.data) });
  if (upright.strips.length === 0) return undefined;

  // Try every language on a few lines, since the English model reads German with high confidence too.
  let trials = rank(readers.map((reader) => trial(upright, reader)));
  const { confidence: asItIs = 0 } = trials[0] ?? {};
  if (asItIs < sure && readers.some((reader) => readsBetterTurned(upright, reader, asItIs))) {
    const turned = segment({ ...ink, data: ink.data.toReversed() });
    trials = rank([...trials, ...readers.map((reader) => trial(turned, reader))]);
  }
  const [best] = trials;
  if (!best) return undefined;
  const { sheet, confidence } = best;
  const others = trials.filter((other) => other !== best && other.sheet === sheet);
  const isWorthReading = confidence < hopeless ? () => false : textFilter(best);
  // A word that one language is unsure of may be in another.
  const wordsOf = (strip: Strip): ReadWord[] => {
    const words = best.read(strip);
    const rivals = words.some((word) => word.confidence < sure) ? others.map(({ read }) => read(strip)) : [];
    return rivals.reduce((kept, next) => (meanConfidence(next) > meanConfidence(kept) ? next : kept), words);
  };
  const strips = sheet.strips.map((strip) => ({ ...strip, words: isWorthReading(strip) ? wordsOf(strip) : [] }));
  return { ...sheet, strips };
}

/** A photo has hundreds of specks that look like a letter or two. A few of them show whether to read the rest. */
function textFilter({ sheet, read }: Trial): (strip: Strip) => boolean {
  const isShort = ({ aligned }: Strip): boolean => aligned < 4;
  const short = sheet.strips.filter(isShort);
  if (short.length < 60) return () => true;
  const tried = short.filter((_, index) => index % Math.floor(short.length / 12) === 0);
  const areText = share(tried, (strip) => meanConfidence(read(strip)) >= 75) >= 0.4;
  return (strip) => areText || !isShort(strip);
}

/** The ink of a picture, with its lines level and its letters at a size that can be worked on. */
async function straighten(picture: Bitmap): Promise<Bitmap | undefined> {
  const ink = removeBackground(picture);
  const blobs = findInkBlobs(ink);
  const letter = letterHeight(blobs);
  // The edges of large, soft letters are too gradual to be told from the ground.
  if (letter ? letter > largestLetter : picture.data.length > 1e6)
    return straighten(await resize(picture, letter ? (0.7 * largestLetter) / letter : 1 / 3));
  if (!letter) return undefined;
  const slant = findSlant(blobs);
  const room = Math.max(1, Math.sqrt(mostPixels / ink.data.length));
  const large = letter < smallestLetter - 2 ? await resize(ink, Math.min((smallestLetter + 2) / letter, room)) : ink;
  return slant === 0 ? large : rotate(large, -slant);
}

/** Changes `ink`. */
function segment(ink: Bitmap): Sheet {
  const all = findInkBlobs(ink);
  const letter = letterHeight(all) ?? smallestLetter;
  const rules = takeRules(ink, all, letter);
  const { boxes, rest } = takeCheckBoxes(ink, rules.length > 0 ? findInkBlobs(ink) : all, letter);
  // Remove dust, which would be read as decimal points.
  const isDust = (blob: Blob): boolean => blob.area < (0.1 * letter) ** 2 || isPieceOfRule(blob, rules, letter);
  for (const { spans } of rest.filter(isDust)) paint(ink, spans, 0);
  const strips = findStrips(
    rest.filter((blob) => !isDust(blob)),
    rules,
    letter,
  );
  return { height: ink.height, strips, rules, boxes, cut: cutter(ink, strips) };
}

interface Trial {
  sheet: Sheet;
  confidence: number;
  read(strip: Strip): ReadWord[];
}

function trial(sheet: Sheet, reader: Reader): Trial {
  const known = new Map<Strip, ReadWord[]>();
  const read = (strip: Strip): ReadWord[] => {
    const words = known.get(strip) ?? readStrip(strip, sheet.cut, reader);
    known.set(strip, words);
    return words;
  };
  return { sheet, read, confidence: meanConfidence(sampleOf(sheet).flatMap(read)) };
}

/** Turning the samples alone is much cheaper than turning the page. */
function readsBetterTurned(sheet: Sheet, reader: Reader, confidence: number): boolean {
  const words = sampleOf(sheet)
    .slice(0, 2)
    .map((strip) => sheet.cut(strip, 0.1))
    .flatMap((cutout) => reader({ ...cutout, data: cutout.data.toReversed() }));
  return confidence < 60 || meanConfidence(words) > confidence;
}

/** The strips that look most like text. */
function sampleOf({ strips }: Sheet): Strip[] {
  const likeness = (strip: Strip): number =>
    strip.aligned -
    count(strip.blobs, (blob) => width(blob) > 4 * strip.ascent) -
    (strip.blobs.length - strip.aligned) / 2;
  return strips.toSorted((a, b) => likeness(b) - likeness(a)).slice(0, samples);
}

const rank = (trials: Trial[]): Trial[] => trials.sort((a, b) => b.confidence - a.confidence);
