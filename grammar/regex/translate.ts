import { type Range, rangesOf, within } from './character-sets.ts';
import type { Part } from './pattern.ts';
import { firstLineMark, lineEnds, surrogateShift } from './subject.ts';

/** One turn of a repetition, captured by a group that the program does not see. */
export interface Turn {
  group: number;
  optional: boolean;
}

export interface Capture {
  group: number;
  name?: string;
  /** JavaScript forgets a capture when a repetition around it goes round again, and RE2 does not. */
  turns: readonly Turn[];
}

const re2MaxCount = 1000;
const nothing = '[^\\x{0}-\\x{10ffff}]';

function hex(code: number): string {
  return `\\x{${code.toString(16)}}`;
}

function hasCapture(part: Part): boolean {
  if (part.kind === 'repeat') return hasCapture(part.body);
  return part.kind === 'group' && (part.captures || part.branches.flat().some(hasCapture));
}

/** Writes a pattern in RE2's syntax, for text that `Subject` has encoded. */
export class Translation {
  readonly captures: Capture[] = [];
  groupCount = 0;
  readonly #flags: string;
  readonly #marksLines: boolean;

  constructor(flags: string, marksLines: boolean) {
    this.#flags = flags;
    this.#marksLines = marksLines;
  }

  /** Yields after each set of characters, since working one out can take milliseconds. */
  *write(part: Part, turns: readonly Turn[] = []): Generator<undefined, string> {
    switch (part.kind) {
      case 'assertion':
        return part.source.length === 1 && this.#flags.includes('m') ? `(?m:${part.source})` : part.source;
      case 'character': {
        if (part.code !== undefined && !this.#flags.includes('i')) return this.#set([[part.code, part.code]]);
        const set = this.#set(rangesOf(part.source, this.#flags));
        yield;
        return set;
      }
      case 'group': {
        if (part.captures) this.captures.push({ group: ++this.groupCount, name: part.name, turns });
        const branches: string[] = [];
        for (const branch of part.branches) {
          let text = '';
          for (const inner of branch) text += yield* this.write(inner, turns);
          branches.push(text);
        }
        return `(${part.captures ? '' : '?:'}${branches.join('|')})`;
      }
      case 'repeat': {
        const { body, min, max } = part;
        const lazy = part.lazy ? '?' : '';
        if (!hasCapture(body)) return repeat(yield* this.write(body, turns), min, max, lazy);
        const turn = { group: ++this.groupCount, optional: min === 0 };
        return `(${yield* this.write(body, [...turns, turn])})${count(min, max)}${lazy}`;
      }
    }
  }

  #set(ranges: readonly Range[]): string {
    let plain = ranges;
    if (!this.#flags.includes('u')) {
      const shifted = within(ranges, 0xd800, 0xdfff).map(([a, b]): Range => [a + surrogateShift, b + surrogateShift]);
      plain = [...within(ranges, 0, 0xd7ff), ...within(ranges, 0xe000, 0xffff), ...shifted];
    }
    if (!this.#marksLines) return characterClass(plain);

    const marks = lineEnds.flatMap((code, index): Range[] =>
      within(plain, code, code).map(() => [firstLineMark + index, firstLineMark + index]),
    );
    const others = characterClass([...within(plain, 0, 0x09), ...within(plain, 0x0b, firstLineMark - 1)]);
    return marks.length === 0 ? others : `(?:${others}|\\n${characterClass(marks)}\\n)`;
  }
}

function characterClass(ranges: readonly Range[]): string {
  if (ranges.length === 0) return nothing;
  return `[${ranges.map(([from, to]) => (from === to ? hex(from) : `${hex(from)}-${hex(to)}`)).join('')}]`;
}

function count(min: number, max: number): string {
  return `{${min},${max === Infinity ? '' : max}}`;
}

/** A count that RE2 would refuse is written as several in a row. */
function repeat(body: string, min: number, max: number, lazy: string): string {
  if ((max === Infinity ? min : max) <= re2MaxCount) return `${body}${count(min, max)}${lazy}`;
  const first = Math.min(min, re2MaxCount);
  return repeat(body, first, re2MaxCount, lazy) + repeat(body, min - first, max - re2MaxCount, lazy);
}
