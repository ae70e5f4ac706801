import { MatcherInput, RE2JS, RE2JSException, RE2Set } from 're2js';
import { PatternError, readPattern } from './pattern.ts';
import { Recent } from './recent.ts';
import { SearchTooLong, type Subject } from './subject.ts';
import { type Capture, Translation } from './translate.ts';

export interface Match {
  start: number;
  end: number;
  captures: { name?: string; span?: readonly [start: number, end: number] }[];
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

/** A compiled pattern. It holds nothing of any search, so sessions share it. */
export class Matcher {
  readonly #engine: RE2JS;
  readonly #translation: Translation;

  private constructor(engine: RE2JS, translation: Translation) {
    this.#engine = engine;
    this.#translation = translation;
  }

  /** Yields wherever the caller may pause. */
  static *compile(source: string, flags: string, marksLines: boolean): Generator<undefined, Matcher> {
    const key = `${marksLines}/${flags}/${source}`;
    const cached = compiled.get(key);
    if (cached) return cached;

    const translation = new Translation(flags, marksLines);
    const translated = yield* translation.write(readPattern(source, flags));
    try {
      if (translated.length <= maxTranslatedLength) {
        const engine = RE2JS.compile(translated);
        const weight = 5_000 + translated.length + engine.programSize() * 20;
        return compiled.set(key, new Matcher(engine, translation), weight);
      }
    } catch (error) {
      if (!(error instanceof RE2JSException)) throw error;
    }
    const hint = 'Use * or + in place of large counts, or several simpler patterns.';
    throw new PatternError('UNSUPPORTED_SYNTAX', 'Regular expressions this large are not supported', hint);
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
