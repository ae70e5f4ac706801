import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'playwright-core';
import { appRows, buttons, fields } from './app/sizes.ts';
import type { Action, Contender, JobResult, OpenPage } from './contender.ts';
import { elementsPerCard, type Site, viewport } from './site.ts';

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
/** Long enough for a page to draw a change, so that no contender pays for that. */
const paintMs = 60;
const jobsPerSample = 12;

export async function timed<T>(work: () => Promise<T>): Promise<[ms: number, result: T]> {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

async function checkJob({ heading, png, disposed }: JobResult): Promise<void> {
  assert.deepEqual(
    [heading, png.readUInt32BE(16), png.readUInt32BE(20)],
    ['Order form', viewport.width, viewport.height],
  );
  await disposed;
}

const oneShot: Workload = {
  id: 'one-shot',
  title: 'One-shot on an idle server',
  unit: 'ms',
  rounds: 15,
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
  rounds: 3,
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

function acting(
  id: string,
  title: string,
  actions: Action[],
  { per = 1, urlOf = (site: Site): string => site.formUrl } = {},
): Workload {
  const clicks = actions.filter((action) => 'click' in action).length;
  const keys = actions.reduce((sum, action) => sum + ('type' in action ? action.type.length : 0), 0);
  const sample = async (page: OpenPage): Promise<number> => {
    // An uneven pause, so that no contender keeps meeting the same phase of a frame.
    await sleep(100 + Math.random() * 17);
    const [ms] = await timed(() => page.act(actions));
    assert.equal(await page.evaluate('tally()'), [clicks, keys, keys].join());
    return ms / per;
  };
  return { id, title, unit: 'ms', rounds: 11, prepare: onPage(urlOf, sample) };
}

/** A page of items, each with a link and an "Add to cart". */
interface Listing {
  id: string;
  title: string;
  items: number;
  urlOf(site: Site): string;
}

const catalogue = (elements: number): Listing => ({
  id: String(elements),
  title: `${elements.toLocaleString('en')} elements`,
  items: elements / elementsPerCard,
  urlOf: (site) => site.catalogueUrl(elements),
});
const app: Listing = { id: 'app', title: 'the app', items: appRows, urlOf: (site) => site.appUrl };

/** Adds a line to the page, so that nothing which a contender has kept of it is still right. Gives that line. */
async function change(page: OpenPage): Promise<string> {
  const line = `Changed at ${Date.now()}`;
  await page.evaluate(`document.body.insertAdjacentHTML('afterbegin', '<p>${line}</p>')`);
  await sleep(paintMs);
  return line;
}

function snapshot({ id, title, items, urlOf }: Listing, unit: 'ms' | 'characters', rounds: number): Workload {
  const sample = async (page: OpenPage): Promise<number> => {
    const line = await change(page);
    const [ms, text = ''] = await timed(async () => page.snapshot?.());
    assert(text.includes(line));
    assert.equal(text.match(/button "Add to cart"/g)?.length, items);
    return unit === 'ms' ? ms : text.length;
  };
  const prepare = onPage(urlOf, sample, 'snapshot');
  return { id: `${unit === 'ms' ? 'snapshot' : 'size'}-${id}`, title: `Snapshot of ${title}`, unit, rounds, prepare };
}

function locator({ id, title, items, urlOf }: Listing, rounds: number): Workload {
  const name = `Item ${items - 1}`;
  const sample = async (page: OpenPage): Promise<number> => {
    await change(page);
    const [ms, text] = await timed(async () => page.linkText?.(name));
    assert.equal(text, name);
    return ms;
  };
  const prepare = onPage(urlOf, sample, 'linkText');
  return { id: `locator-${id}`, title: `A link by role and name in ${title}`, unit: 'ms', rounds, prepare };
}

async function runScript(browser: Browser, url: string): Promise<void> {
  const page = await browser.newPage({ viewport });
  await page.goto(url);
  for (let index = 0; index < fields; index++) await page.getByLabel(`Field ${index}`).pressSequentially('ab');
  for (let index = 0; index < buttons; index++) await page.locator(`#b${index}`).click();
  await page.screenshot();
  assert.equal(await page.evaluate('tally()'), [buttons, 2 * fields, 2 * fields].join());
}

/** For BaaS, the script connects to /api/cdp. */
const script: Workload = {
  id: 'script',
  title: 'A Playwright script, from asking for a browser to closing it',
  unit: 'ms',
  rounds: 7,
  prepare: async ({ browserForScript }, { formUrl }) =>
    browserForScript && {
      async sample() {
        await sleep(restMs);
        const [ms] = await timed(async () => {
          await using browser = await browserForScript();
          await runScript(browser, formUrl);
        });
        return ms;
      },
    },
};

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
const form = [...typing(fields, 'abcdefghij'), ...clicking(buttons)];

export const workloads: Workload[] = [
  oneShot,
  throughput(1),
  throughput(4),
  acting('click', 'A checked click, ten in one program', clicking(10), { per: 10 }),
  acting('form', 'A 20-action form', form),
  { ...acting('app-form', 'The same form in the app', form, { urlOf: app.urlOf }), rounds: 3 },
  acting('overflow', 'Four fields typed past their width, and a click', [...typing(4, sentence), ...clicking(1)]),
  acting('typing', 'Typing 30 characters', typing(1, sentence)),
  snapshot(catalogue(2000), 'ms', 21),
  snapshot(catalogue(2000), 'characters', 1),
  snapshot(app, 'ms', 21),
  snapshot(app, 'characters', 1),
  locator(catalogue(2000), 15),
  locator(app, 15),
  { ...snapshot(catalogue(20_000), 'ms', 3), id: 'large-snapshot' },
  { ...locator(catalogue(20_000), 5), id: 'large-locator' },
  script,
  title,
  rememberedTest,
];
