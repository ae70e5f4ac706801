import { expect, test } from 'vitest';
import { PageMemory } from './page-memory.ts';

const pages = (...megabytes: number[]) => megabytes.map((size) => ({ pid: size, bytes: size * 2 ** 20 }));

test('when pages fill the machine together, the largest of the heaviest browser goes', () => {
  const memory = new PageMemory(1000 * 2 ** 20, 2000 * 2 ** 20);
  const [modest, greedy] = [{}, {}];
  expect(memory.judge(greedy, pages(500, 600, 1001)).map(({ pid }) => pid)).toEqual([1001]);
  expect(memory.judge(modest, pages(950))).toEqual([]);
  expect(memory.judge(greedy, pages(500, 600)).map(({ pid }) => pid)).toEqual([600]);
  expect(memory.judge(modest, pages(950))).toEqual([]);
});
