import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Action, Contender, JobResult, OpenPage } from './contender.ts';
import { buttons, fieldNames, type Site, window } from './site.ts';

/** Takes one sample, and throws unless the work was really done. */
export interface Sampler {
  sample(): Promise<number>;
  close?(): Promise<unknown>;
}

export interface Workload {
  id: string;
  title: string;
  unit: 'ms' | 'jobs/s' | 'characters';
  rounds: number;
  /** Undefined for a contender that does not take part. */
  prepare(contender: Contender, site: Site): Promise<Sampler | undefined>;
}

/** Long enough for any pool to refill, so that no contender pays for another's clean-up. */
const restMs = 350;
const jobsPerSample = 12;

export async function timed<T>(work: () => Promise<T>): Promise<[ms: number, result: T]> {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

async function checkJob({ heading, png, disposed }: JobResult): Promise<void> {
  assert.deepEqual([heading, png.readUInt32BE(16), png.readUInt32BE(20)], ['Order form', window.width, window.height]);
  await disposed;
}

const oneShot: Workload = {
  id: 'one-shot',
  title: 'One-shot on an idle server',
  unit: 'ms',
  rounds: 21,
  prepare: async (contender, { formUrl }) => ({
    async sample() {
      await sleep(restMs);
      const [ms, result] = await timed(() => contender.job(formUrl));
      await checkJob(result);
      return ms;
    },
  }),
};

const throughput = (clients: number): Workload => ({
  id: `throughput-${clients}`,
  title: `One-shot jobs, ${clients} ${clients === 1 ? 'client' : 'clients'}`,
  unit: 'jobs/s',
  rounds: 5,
  prepare: async (contender, { formUrl }) => ({
    async sample() {
      await sleep(restMs);
      const work = async (): Promise<void> => {
        for (let job = 0; job < jobsPerSample / clients; job++) await checkJob(await contender.job(formUrl));
      };
      const [ms] = await timed(() => Promise.all(Array.from({ length: clients }, work)));
      return (jobsPerSample * 1000) / ms;
    },
  }),
});

function onPage(
  urlOf: (site: Site) => string,
  sample: (page: OpenPage) => Promise<number>,
  needs: keyof OpenPage = 'act',
): Workload['prepare'] {
  return async (contender, site) => {
    const page = await contender.open?.(urlOf(site));
    if (page?.[needs]) return { sample: () => sample(page), close: () => page.close() };
    await page?.close();
    return undefined;
  };
}

function acting(id: string, title: string, actions: Action[], per = 1): Workload {
  const clicks = actions.filter((action) => 'click' in action).length;
  const keys = actions.reduce((sum, action) => sum + ('type' in action ? action.type.length : 0), 0);
  const sample = async (page: OpenPage): Promise<number> => {
    // An uneven pause, so that no contender keeps meeting the same phase of a frame.
    await sleep(100 + Math.random() * 17);
    const [ms] = await timed(() => page.act(actions));
    assert.equal(await page.evaluate('tally()'), [clicks, keys, keys].join());
    return ms / per;
  };
  return { id, title, unit: 'ms', rounds: 15, prepare: onPage((site) => site.formUrl, sample) };
}

function snapshot(elements: number, unit: 'ms' | 'characters', rounds: number): Workload {
  const sample = async (page: OpenPage): Promise<number> => {
    const [ms, text = ''] = await timed(async () => page.snapshot?.());
    assert.equal(text.match(/button "Add to cart"/g)?.length, elements / 10);
    return unit === 'ms' ? ms : text.length;
  };
  const id = `snapshot-${elements}${unit === 'ms' ? '' : '-size'}`;
  const title = `Snapshot of ${elements.toLocaleString('en')} elements`;
  return { id, title, unit, rounds, prepare: onPage((site) => site.catalogueUrl(elements), sample, 'snapshot') };
}

function locator(elements: number, rounds: number): Workload {
  const name = `Item ${elements / 10 - 1}`;
  const sample = async (page: OpenPage): Promise<number> => {
    const [ms, text] = await timed(async () => page.linkText?.(name));
    assert.equal(text, name);
    return ms;
  };
  const title = `A link by role and name among ${elements.toLocaleString('en')} elements`;
  const prepare = onPage((site) => site.catalogueUrl(elements), sample, 'linkText');
  return { id: `locator-${elements}`, title, unit: 'ms', rounds, prepare };
}

const rememberedTest: Workload = {
  id: 'test',
  title: 'A remembered 20-step test',
  unit: 'ms',
  rounds: 5,
  prepare: async ({ testChores }, { choresUrl }) =>
    testChores && {
      async sample() {
        const folder = await mkdtemp(join(tmpdir(), 'baas-bench-'));
        await sleep(restMs);
        const [ms, steps] = await timed(() => testChores(choresUrl, folder));
        await rm(folder, { recursive: true });
        assert.equal(steps, 20);
        return ms;
      },
    },
};

const title: Workload = {
  id: 'title',
  title: 'Reading the title',
  unit: 'ms',
  rounds: 500,
  prepare: onPage(
    (site) => site.formUrl,
    async (page) => {
      const [ms, text] = await timed(() => page.title());
      assert.equal(text, 'Form');
      return ms;
    },
  ),
};

const clicking = (count: number): Action[] => Array.from({ length: count }, (_, index) => ({ click: `#b${index}` }));
const typing = (fields: number, type: string): Action[] =>
  Array.from({ length: fields }, (_, index) => ({ into: `#f${index}`, type }));
const sentence = 'the quick brown fox jumps over';

export const workloads: Workload[] = [
  oneShot,
  throughput(1),
  throughput(4),
  acting('click', 'A checked click, ten in one program', clicking(10), 10),
  acting('form', 'A 20-action form', [...typing(fieldNames, 'abcdefghij'), ...clicking(buttons)]),
  acting('overflow', 'Four fields typed past their width, and a click', [...typing(4, sentence), ...clicking(1)]),
  acting('typing', 'Typing 30 characters', typing(1, sentence)),
  snapshot(2000, 'ms', 21),
  snapshot(2000, 'characters', 1),
  snapshot(20_000, 'ms', 3),
  locator(2000, 15),
  locator(20_000, 5),
  title,
  rememberedTest,
];
