import { expect, test } from 'vitest';
import { FrameBuffer, maxBufferedBytes, maxPictures } from './frame-buffer.ts';

function filled(times, size = 1) {
  const buffer = new FrameBuffer(() => size);
  for (const at of times) buffer.add({ at });
  return buffer;
}
const ticks = (count, from = 0) => Array.from({ length: count }, (_, index) => from + index * 100);

test('a long recording keeps its whole span, a screen that stood still, and its end in detail', () => {
  const kept = filled([...ticks(1000), ...ticks(3000, 110_000)]).items.map(({ at }) => at);
  const gaps = kept.slice(1).map((at, index) => at - kept[index]);
  expect([kept.length, kept[0], kept.at(-1)]).toEqual([maxPictures, 0, 409_900]);
  expect(kept).toContain(99_900);
  expect(gaps.filter((gap) => gap > 5000)).toHaveLength(1);
  expect(gaps.slice(-10)).toEqual(Array(10).fill(100));
});

test('large pictures are limited by their bytes', () => {
  const buffer = filled(ticks(100), maxBufferedBytes / 8);
  expect([buffer.items.length, buffer.bytes]).toEqual([8, maxBufferedBytes]);
});
