/** V8 lets a part of a string keep the whole alive. This copy stands alone, so its length is its true cost. */
export function detach(part: string): string {
  return part.length < 13 ? part : ` ${part}`.slice(1);
}

/** For quoting a user's text in a message. */
export function abbreviate(text: string, length = 40): string {
  return text.length > length ? detach(`${text.slice(0, length)}…`) : text;
}

/** How many of the ascending `offsets` are at most `offset`. */
export function countUpTo(offsets: readonly number[], offset: number): number {
  let low = 0;
  let high = offsets.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((offsets[middle] ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
