import { MatcherInput, RE2JS, RE2JSException, RE2Set } from 're2js';
import { ExactMatcher, needsExactMatcher } from './exact-matcher.ts';
import { type Match, readPattern, tooLarge } from './pattern.ts';
import { Recent } from './recent.ts';
import { SearchTooLong, type Subject } from './subject.ts';
import { type Capture, Translation } from './translate.ts';

/** A compiled pattern. It holds nothing of any search, so sessions share it. */
export interface Matcher {
  find(subject: Subject, from: number, sticky: boolean): Match | undefined;
}

const maxTranslatedLength = 500_000;
const maxSearchMs = 1_000;
/** Characters times instructions. Below this a search is short whatever the text holds. */
const safeWork = 5_000_000;

const compiled = new Recent<Matcher>(2_000_000);

/** Text that checks the deadline as RE2 reads it. */
class WatchedText extends String {
  readonly #deadline = performance.now() + maxSearchMs;
  #reads = 0;
  readonly #text: string;

  constructor(text: string) {
    super(text);
    this.#text = text;
  }

  override charCodeAt(index: number): number {
    if (++this.#reads % 1024 === 0 && performance.now() > this.#deadline) throw new SearchTooLong();
    return this.#text.charCodeAt(index);
  }
}

/** Yields wherever the caller may pause. */
export function* compileMatcher(source: string, flags: string, marksLines: boolean): Generator<undefined, Matcher> {
  const key = `${marksLines}/${flags}/${source}`;
  const cached = compiled.get(key);
  if (cached) return cached;

  const root = readPattern(source, flags);
  if (needsExactMatcher(root, flags)) {
    const exact = new ExactMatcher(root, flags);
    const find: Matcher['find'] = ({ text }, from, sticky) =>
      exact.find(text, from, sticky, performance.now() + maxSearchMs);
    return compiled.set(key, { find }, 5_000 + exact.size * 20);
  }
  const translation = new Translation(flags, marksLines);
  const translated = yield* translation.write(root);
  try {
    if (translated.length <= maxTranslatedLength) {
      const engine = RE2JS.compile(translated);
      const weight = 5_000 + translated.length + engine.programSize() * 20;
      return compiled.set(key, new Re2Matcher(engine, translation), weight);
    }
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
  }
  throw tooLarge();
}

class Re2Matcher implements Matcher {
  readonly #engine: RE2JS;
  readonly #translation: Translation;

  constructor(engine: RE2JS, translation: Translation) {
    this.#engine = engine;
    this.#translation = translation;
  }

  find(subject: Subject, from: number, sticky: boolean): Match | undefined {
    const { encoded } = subject;
    const isRisky = (encoded.length - from) * this.#engine.programSize() > safeWork;
    const input = MatcherInput.utf16(isRisky ? new WatchedText(encoded) : encoded);
    for (let at = subject.toEncoded(from); ; ) {
      const [found, offsets] = this.#engine
        .re2()
        .matchMachineInput(input, at, encoded.length, RE2Set.UNANCHORED, this.#translation.groupCount + 1);
      if (!found) return undefined;
      const start = subject.toOriginal(offsets[0]);
      // An empty match can fall inside what stands for a line end.
      if (subject.toEncoded(start) !== offsets[0]) {
        at = offsets[0] + 1;
        continue;
      }
      // RE2 anchors only at the start of the text. A match at `from`, if there is one, is the leftmost.
      if (sticky && start !== from) return undefined;
      const captures = this.#translation.captures.map((capture) => readCapture(capture, offsets, subject));
      return { start, end: subject.toOriginal(offsets[1]), captures };
    }
  }
}

function readCapture(
  { group, name, turns }: Capture,
  offsets: readonly number[],
  subject: Subject,
): Match['captures'][0] {
  const spanOf = (index: number): [number, number] => [offsets[2 * index] ?? -1, offsets[2 * index + 1] ?? -1];
  const [start, end] = spanOf(group);
  const isCurrent = turns.every((turn) => {
    const [from, to] = spanOf(turn.group);
    return from <= start && end <= to && (from < to || !turn.optional);
  });
  return start >= 0 && isCurrent ? { name, span: [subject.toOriginal(start), subject.toOriginal(end)] } : { name };
}
