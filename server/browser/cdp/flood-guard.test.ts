import { afterEach, expect, test, vi } from 'vitest';
import { FloodGuard } from './flood-guard.ts';

afterEach(() => vi.useRealTimers());

test.each([
  { seconds: 1, perSecond: 100_000, bytes: 300, isStopped: false },
  { seconds: 100, perSecond: 3000, bytes: 300, isStopped: false },
  { seconds: 600, perSecond: 25, bytes: 500_000, isStopped: false },
  { seconds: 10, perSecond: 20_000, bytes: 300, isStopped: true },
  { seconds: 20, perSecond: 10, bytes: 10_000_000, isStopped: true },
])('%j', ({ seconds, perSecond, bytes, isStopped }) => {
  vi.useFakeTimers({ toFake: ['performance'] });
  const codes = new Set<string>();
  const guard = new FloodGuard(({ code }) => codes.add(code));
  for (let second = 0; second < seconds; second++) {
    for (let n = 0; n < perSecond; n++) guard.count(bytes);
    vi.advanceTimersByTime(1000);
  }
  expect([...codes]).toEqual(isStopped ? ['LIMIT_EXCEEDED'] : []);
});
