// Writes the lines of a snapshot as text, cut to size.
import { ranks, type SnapshotLine } from '../in-page/contract.ts';

/** Room for the line that says what was left out. */
const noticeChars = 90;
const maxQuotedChars = 300;
const longQuote = new RegExp(String.raw`( "(?:[^"\\]|\\u.{4}|\\.){${maxQuotedChars}})(?:[^"\\]|\\.)+"`, 'gu');
const startsItem = /^(heading|row|listitem|article)\b/;

interface Entry {
  line: SnapshotLine;
  text: string;
  rank: number;
  parent?: Entry;
  /** The line that tells a control from others of the same name, such as the title of its card. */
  caption?: Entry;
  kept: boolean;
}

const render = ({ depth, text }: SnapshotLine): string => `${'  '.repeat(depth)}- ${text}`;
const isControl = ({ line }: Entry): boolean => line.rank % ranks.inDialog >= ranks.control;
const gistOf = ({ line }: Entry): string => line.text.replace(/ \[(ref|url)=[^\]]+\]/g, '');

function toEntries(lines: SnapshotLine[]): Entry[] {
  const ancestry: Entry[] = [];
  return lines.map((line) => {
    const text = render(line).replace(longQuote, '$1…"');
    const entry = { line, text, rank: line.rank, parent: ancestry[line.depth - 1], kept: false };
    ancestry[line.depth] = entry;
    return entry;
  });
}

/** The one "Check out" matters more than the hundredth "Add to cart", and a field or button more than a link. */
function weighControls(entries: Entry[]): void {
  const counts = new Map<string, number>();
  for (const entry of entries) counts.set(gistOf(entry), (counts.get(gistOf(entry)) ?? 0) + 1);
  let caption: Entry | undefined;
  let isSpent = false;
  for (const entry of entries) {
    const { text } = entry.line;
    const isRepeated = counts.get(gistOf(entry)) !== 1;
    if (startsItem.test(text)) isSpent = true;
    if (!isRepeated && text.includes('"') && (isSpent || !caption)) [caption, isSpent] = [entry, false];
    if (!isControl(entry)) continue;
    if (isRepeated) [entry.caption, isSpent] = [caption, true];
    else if (!text.startsWith('link')) entry.rank += 1.5;
  }
}

function unkeptFor(entry: Entry): Set<Entry> {
  const needed = new Set<Entry>();
  for (const start of [entry, entry.caption]) for (let one = start; one && !one.kept; one = one.parent) needed.add(one);
  return needed;
}

/** A cut keeps dialogs first, then what can be acted on, then headings, then text; and what is in view before the rest. */
export function renderSnapshot(lines: SnapshotLine[], maxChars: number = Number.POSITIVE_INFINITY): string {
  const whole = lines.map(render).join('\n');
  if (whole.length <= maxChars) return whole;

  const entries = toEntries(lines);
  weighControls(entries);
  let room = maxChars - noticeChars;
  for (const entry of entries.toSorted((a, b) => b.rank - a.rank)) {
    const needed = [...unkeptFor(entry)];
    const cost = needed.reduce((sum, { text }) => sum + text.length + 1, 0);
    if (cost > room) continue;
    room -= cost;
    for (const one of needed) one.kept = true;
  }
  for (const entry of entries.filter(({ kept }) => kept)) {
    const lost = render(entry.line).length - entry.text.length;
    if (lost > room) continue;
    room -= lost;
    entry.text = render(entry.line);
  }
  const omitted = entries.filter(({ kept }) => !kept);
  const controls = omitted.filter(isControl).length;
  const notice = `… cut to fit: left out ${omitted.length} lines (${controls} controls) and the ends of long texts`;
  return [...entries.filter(({ kept }) => kept).map(({ text }) => text), notice].join('\n').slice(0, maxChars);
}
