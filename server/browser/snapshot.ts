// Joins the outlines of a page's frames into one text, and cuts it to size.
import type { Frame } from './frame.ts';
import { RANK, type SnapshotLine, type SnapshotOptions } from './in-page/contract.ts';
import { findFrame, Locator, type Scope } from './locator.ts';
import { within } from './progress.ts';
import { NotYet } from './step-error.ts';

type Options = Omit<SnapshotOptions, 'nextRef'>;

/** One stuck frame, such as an advertisement, must not cost the snapshot of the page around it. */
const FRAME_ANSWER_MS = 3000;
/** Room for the line that says what was left out. */
const NOTICE_CHARS = 90;
const MAX_LINE_CHARS_WHEN_CUT = 300;

async function linesOf(frame: Frame, options: Options, scope: Scope): Promise<SnapshotLine[]> {
  const { context, progress } = scope;
  const world = frame.requireWorld();
  const first = context.nextRef;
  // Should the answer never come, the page may still have used numbers, and they must not be handed out again.
  context.nextRef += 1_000_000;
  const { lines, nextRef } = await frame
    .call(progress.signal, 'snapshot', { ...options, nextRef: first })
    .catch((error: unknown) => {
      if (error instanceof NotYet && error.code === 'ELEMENT_NOT_FOUND') context.nextRef = first;
      throw error;
    });
  if (context.nextRef === first + 1_000_000) context.nextRef = nextRef;
  if (nextRef > first) world.refRanges.push([first, nextRef]);

  const all: SnapshotLine[] = [];
  for (const line of lines) {
    all.push(line);
    if (line.frame === undefined) continue;
    const inner = frame
      .frameIn(progress.signal, line.frame)
      .then((child) => linesOf(child, { ...options, selector: undefined }, scope));
    const answered = await within(FRAME_ANSWER_MS, inner).catch((error: unknown) => {
      progress.signal.throwIfAborted();
      if (!(error instanceof Error)) throw error;
    });
    if (!answered) line.text += ' [loading]';
    const bonus = line.rank >= RANK.inDialog ? RANK.inDialog : 0;
    for (const child of answered ?? [])
      all.push({ ...child, depth: child.depth + line.depth + 1, rank: child.rank + bonus });
  }
  return all;
}

export function snapshotLines(scope: Scope, options: Options): Promise<SnapshotLine[]> {
  return scope.progress.retry(async () => {
    if (options.selector === undefined) return linesOf(await findFrame(scope), options, scope);
    const { frame, query } = await new Locator(scope, options.selector).locate();
    return linesOf(frame, { ...options, selector: query.selector }, scope);
  });
}

const render = ({ depth, text }: SnapshotLine): string => `${'  '.repeat(depth)}- ${text}`;

function shortened(line: SnapshotLine): SnapshotLine {
  const long = new RegExp(`"((?:[^"\\\\]|\\\\.){${MAX_LINE_CHARS_WHEN_CUT}})(?:[^"\\\\]|\\\\.)+"`, 'g');
  return line.text.length > MAX_LINE_CHARS_WHEN_CUT ? { ...line, text: line.text.replace(long, '"$1…"') } : line;
}

/** A cut keeps dialogs first, then what can be acted on, then headings, then text; and what is in view before the rest. */
export function renderSnapshot(lines: SnapshotLine[], maxChars: number = Number.POSITIVE_INFINITY): string {
  const whole = lines.map(render).join('\n');
  if (whole.length <= maxChars) return whole;

  const ancestry: Entry[] = [];
  const entries = lines.map(shortened).map((line): Entry => {
    const entry = { text: render(line), rank: line.rank, parent: ancestry[line.depth - 1], kept: false };
    ancestry[line.depth] = entry;
    return entry;
  });
  let room = maxChars - NOTICE_CHARS;
  for (const entry of entries.toSorted((a, b) => b.rank - a.rank)) {
    const needed: Entry[] = [];
    for (let one: Entry | undefined = entry; one && !one.kept; one = one.parent) needed.push(one);
    const cost = needed.reduce((sum, { text }) => sum + text.length + 1, 0);
    if (cost > room) continue;
    room -= cost;
    for (const one of needed) one.kept = true;
  }
  const omitted = entries.filter(({ kept }) => !kept);
  const controls = omitted.filter(({ rank }) => rank % RANK.inDialog >= RANK.control).length;
  const notice = `… cut to fit: left out ${omitted.length} lines (${controls} controls) and the ends of long texts`;
  return [...entries.filter(({ kept }) => kept).map(({ text }) => text), notice].join('\n').slice(0, maxChars);
}

interface Entry {
  text: string;
  rank: number;
  parent?: Entry;
  kept: boolean;
}
