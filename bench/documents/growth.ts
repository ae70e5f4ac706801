import { readFileSync } from 'node:fs';
import { DocumentPool } from '../../server/workers/index.ts';
import { lastWords, type Sample } from './samples.ts';

interface Cost {
  ms: number;
  peakMegabytes: number;
}

/** The most memory that any worker of this process has had resident. It is read from /proc, so this needs Linux. */
function workerPeakMegabytes(): number {
  const children = readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').split(' ').filter(Boolean);
  const peaks = children.map((pid) => {
    try {
      if (!readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('worker-main')) return 0;
      return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
    } catch {
      return 0; // It has just ended.
    }
  });
  return Math.max(0, ...peaks);
}

/** In a new worker that has loaded its converter by reading the smallest such file. */
async function measure({ name, make }: Sample, size: number): Promise<Cost> {
  const bytes = await make(size);
  const pool = new DocumentPool();
  let peakMegabytes = 0;
  const sample = (): void => {
    peakMegabytes = Math.max(peakMegabytes, workerPeakMegabytes());
  };
  const timer = setInterval(sample, 20);
  try {
    await pool.run('convert', { name, bytes: await make(1) });
    const start = performance.now();
    const { markdown } = await pool.run('convert', { name, bytes });
    const ms = performance.now() - start;
    sample();
    if (!markdown.includes(lastWords)) throw new Error(`The end of ${name} is missing from its Markdown.`);
    return { ms, peakMegabytes };
  } finally {
    clearInterval(timer);
    await pool.close();
  }
}

export async function reportGrowth(samples: Sample[]): Promise<void> {
  console.log(
    '| File | Sizes | Time (s) | Growth | Peak memory (MB) | At rest (MB) |\n| --- | --- | --- | --- | --- | --- |',
  );
  for (const sample of samples) {
    const { name, unit, usual } = sample;
    const [rest, small, large] = [
      await measure(sample, 1),
      await measure(sample, usual),
      await measure(sample, usual * 10),
    ];
    const cells = [
      name,
      `${usual.toLocaleString('en')} → ${(usual * 10).toLocaleString('en')} ${unit}`,
      `${(small.ms / 1000).toFixed(2)} → ${(large.ms / 1000).toFixed(2)}`,
      `× ${(large.ms / small.ms).toFixed(1)}`,
      `${Math.round(small.peakMegabytes)} → ${Math.round(large.peakMegabytes)}`,
      Math.round(rest.peakMegabytes),
    ];
    console.log(`| ${cells.join(' | ')} |`);
  }
}
