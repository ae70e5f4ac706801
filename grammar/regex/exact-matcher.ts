// A matcher for the patterns that RE2 answers otherwise than JavaScript. No library has both JavaScript's rules and
// linear time. It follows all ways through the pattern at once, in the order in which JavaScript would try them.
import { type Match, type Part, tooLarge } from './pattern.ts';
import { SearchTooLong } from './subject.ts';

type Instruction =
  /** Node's engine tests one character or one place, which cannot take long. */
  | { kind: 'character' | 'assertion'; test: RegExp }
  | { kind: 'fork'; first: number; second: number }
  | { kind: 'jump'; to: number }
  | { kind: 'mark'; slot: number }
  | { kind: 'forget'; from: number; to: number }
  /** Around a turn that a repetition could do without. JavaScript rejects it if it takes no character. */
  | { kind: 'beginTurn' | 'endTurn' }
  | { kind: 'done' };

interface Thread {
  next: number;
  /** The start and end of the match, and then of each group. */
  marks: readonly number[];
  isTurnEmpty: boolean;
}

/** `+` writes its body twice, so nesting can double the size again and again. */
const maxInstructions = 100_000;
const maxPrefixLength = 16;

function canBeEmpty(part: Part): boolean {
  if (part.kind === 'group') return part.branches.some((branch) => branch.every(canBeEmpty));
  return part.kind === 'repeat' ? part.min === 0 || canBeEmpty(part.body) : part.kind === 'assertion';
}

function partsOf(part: Part): Part[] {
  const inner = part.kind === 'group' ? part.branches.flat() : part.kind === 'repeat' ? [part.body] : [];
  return [part, ...inner.flatMap(partsOf)];
}

const groupsOf = (part: Part): Part[] => partsOf(part).filter((one) => one.kind === 'group' && one.captures);

/** RE2 takes a turn that matches nothing, and its `\b` does not know that `ſ` and the Kelvin sign fold to letters. */
export function needsExactMatcher(root: Part, flags: string): boolean {
  const foldsWords = flags.includes('i') && flags.includes('u');
  return partsOf(root).some((part) =>
    part.kind === 'repeat' ? canBeEmpty(part.body) : foldsWords && part.kind === 'assertion' && part.source.length > 1,
  );
}

export class ExactMatcher {
  readonly #code: Instruction[] = [];
  readonly #tests = new Map<string, RegExp>();
  readonly #groups: Part[];
  readonly #flags: string;
  /** A repetition is written many times, and its body may be long. */
  readonly #groupsInBody = new Map<Part, Part[]>();
  /** The characters with which every match begins. */
  readonly #prefix?: RegExp;

  constructor(root: Part, flags: string) {
    this.#groups = [root, ...groupsOf(root)];
    this.#flags = `${flags.replace(/[gy]/g, '')}y`;
    this.#write(root);
    this.#code.push({ kind: 'done' });
    const choice = this.#code.findIndex(({ kind }) => kind === 'fork');
    const prefix = this.#code
      .slice(0, choice)
      .flatMap((one) => (one.kind === 'character' ? `(?:${one.test.source})` : []))
      .slice(0, maxPrefixLength);
    if (prefix.length > 0) this.#prefix = new RegExp(prefix.join(''), this.#flags.replace('y', 'g'));
  }

  get size(): number {
    return this.#code.length;
  }

  find(text: string, from: number, sticky: boolean, deadline: number): Match | undefined {
    const unset = new Array<number>(2 * this.#groups.length).fill(-1);
    const unicode = this.#flags.includes('u');
    const seenAt = new Map<number, number>();
    let arrived: Thread[] = [];
    let best: readonly number[] | undefined;
    let steps = 0;
    for (let at = from; at <= text.length; at += unicode && (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1) {
      if (this.#prefix && !best && !sticky && arrived.length === 0) {
        this.#prefix.lastIndex = at;
        const found = this.#prefix.exec(text);
        if (!found) break;
        at = Math.max(at, found.index);
      }
      if (!best && (at === from || !sticky)) arrived.push({ next: 0, marks: unset, isTurnEmpty: false });
      if (arrived.length === 0) break;
      const stack = arrived.reverse();
      arrived = [];
      for (let thread = stack.pop(); thread; thread = stack.pop()) {
        if (++steps % 256 === 0 && performance.now() > deadline) throw new SearchTooLong();
        // Of two threads in one state, the earlier wins whatever follows.
        const state = 2 * thread.next + Number(thread.isTurnEmpty);
        if (seenAt.get(state) === at) continue;
        seenAt.set(state, at);
        if (this.#advance(thread, text, at, stack, arrived)) continue;
        best = thread.marks;
        break;
      }
    }
    return best && this.#toMatch(best);
  }

  /** Adds what follows to `here`, or to `later` if it took a character. False at the end of the pattern. */
  #advance(thread: Thread, text: string, at: number, here: Thread[], later: Thread[]): boolean {
    const instruction = this.#code[thread.next];
    const { marks, isTurnEmpty } = thread;
    const next = thread.next + 1;
    switch (instruction?.kind) {
      case 'character':
      case 'assertion':
        instruction.test.lastIndex = at;
        if (!instruction.test.test(text)) break;
        if (instruction.kind === 'character') later.push({ next, marks, isTurnEmpty: false });
        else here.push({ next, marks, isTurnEmpty });
        break;
      case 'fork':
        here.push({ next: instruction.second, marks, isTurnEmpty }, { next: instruction.first, marks, isTurnEmpty });
        break;
      case 'jump':
        here.push({ next: instruction.to, marks, isTurnEmpty });
        break;
      case 'mark':
        here.push({ next, marks: marks.with(instruction.slot, at), isTurnEmpty });
        break;
      case 'forget':
        here.push({ next, marks: [...marks].fill(-1, instruction.from, instruction.to), isTurnEmpty });
        break;
      case 'beginTurn':
        here.push({ next, marks, isTurnEmpty: true });
        break;
      case 'endTurn':
        if (!isTurnEmpty) here.push({ next, marks, isTurnEmpty });
        break;
      default:
        return false;
    }
    return true;
  }

  #toMatch([start = 0, end = 0, ...marks]: readonly number[]): Match {
    const captures = this.#groups.slice(1).map((group, index): Match['captures'][0] => {
      const name = group.kind === 'group' ? group.name : undefined;
      const [from = -1, to = -1] = marks.slice(2 * index, 2 * index + 2);
      return to < 0 ? { name } : { name, span: [from, to] };
    });
    return { start, end, captures };
  }

  #write(part: Part): void {
    if (this.#code.length > maxInstructions) throw tooLarge();
    if (part.kind === 'group') this.#writeGroup(part);
    else if (part.kind === 'repeat') this.#writeRepeat(part);
    else {
      const test = this.#tests.get(part.source) ?? new RegExp(part.source, this.#flags);
      this.#tests.set(part.source, test);
      this.#code.push({ kind: part.kind, test });
    }
  }

  #writeGroup(group: Part & { kind: 'group' }): void {
    const code = this.#code;
    const slot = 2 * this.#groups.indexOf(group);
    if (slot >= 0) code.push({ kind: 'mark', slot });
    const exit = { kind: 'jump' as const, to: 0 };
    for (const branch of group.branches) {
      const fork = { kind: 'fork' as const, first: code.length + 1, second: 0 };
      const hasNext = branch !== group.branches.at(-1);
      if (hasNext) code.push(fork);
      for (const inner of branch) this.#write(inner);
      if (hasNext) fork.second = code.push(exit);
    }
    exit.to = code.length;
    if (slot >= 0) code.push({ kind: 'mark', slot: slot + 1 });
  }

  #writeRepeat({ body, min, max, lazy }: Part & { kind: 'repeat' }): void {
    const code = this.#code;
    const inner = this.#groupsInBody.get(body) ?? groupsOf(body);
    this.#groupsInBody.set(body, inner);
    const from = inner[0] ? 2 * this.#groups.indexOf(inner[0]) : 0;
    const writeTurn = (): void => {
      if (inner.length > 0) code.push({ kind: 'forget', from, to: from + 2 * inner.length });
      this.#write(body);
    };
    for (let turn = 0; turn < min; turn++) writeTurn();
    const forks = Array.from({ length: max === Infinity ? 1 : max - min }, () => {
      const fork = { kind: 'fork' as const, first: code.length + 1, second: code.length + 1 };
      code.push(fork, { kind: 'beginTurn' });
      writeTurn();
      code.push({ kind: 'endTurn' });
      if (max === Infinity) code.push({ kind: 'jump', to: fork.first - 1 });
      return fork;
    });
    for (const fork of forks) fork[lazy ? 'first' : 'second'] = code.length;
  }
}
