// npm run bench [-- --json] [WORKLOAD...]
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { findBrowser } from '../../server/browser/install/executable.ts';
import { startBaas } from './baas.ts';
import type { Contender } from './contender.ts';
import { growth } from './growth.ts';
import { treeMegabytes } from './memory.ts';
import { startPlaywright, startPuppeteer } from './peers.ts';
import { startRawCdp } from './raw-cdp.ts';
import { type Site, startSite } from './site.ts';
import { timed, type Workload, workloads } from './workloads.ts';

interface Row {
  id: string;
  title: string;
  unit: string;
  medians: Record<string, number>;
  /** How many times better than Playwright; for characters, our share of theirs. */
  ratio?: number;
}

const idleSessions = 20;
const rounded = (value: number): number => (value < 1000 ? Number(value.toPrecision(3)) : Math.round(value));
const median = (values: number[]): number =>
  rounded(values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN);

async function measure(
  { id, title, unit, rounds, prepare }: Workload,
  contenders: Contender[],
  site: Site,
): Promise<Row> {
  const entrants = [];
  for (const contender of contenders) {
    const sampler = await prepare(contender, site);
    if (sampler) entrants.push({ name: contender.name, sampler, samples: [] as number[] });
  }
  // Interleaved, so that drift in the machine falls on all alike. A first round warms up, unless each is long anyway.
  for (let round = unit === 'ms' ? -1 : 0; round < rounds; round++) {
    for (const { sampler, samples } of entrants) {
      const sample = await sampler.sample();
      if (round >= 0) samples.push(sample);
    }
  }
  await Promise.all(entrants.map(({ sampler }) => sampler.close?.()));
  const medians = Object.fromEntries(entrants.map(({ name, samples }) => [name, median(samples)]));
  const share = (medians.BaaS ?? Number.NaN) / (medians.Playwright ?? Number.NaN);
  return { id, title, unit, medians, ratio: rounded(unit === 'ms' ? 1 / share : share) };
}

async function bareHttp({ formUrl }: Site): Promise<Row> {
  const samples: number[] = [];
  for (let round = 0; round < 500; round++)
    samples.push((await timed(async () => (await fetch(formUrl, { method: 'POST', body: '{}' })).text()))[0]);
  return { id: 'http', title: 'A bare HTTP round trip', unit: 'ms', medians: { 'Raw CDP': median(samples) } };
}

async function idleMemory(baas: Contender & { pid: number }, { formUrl }: Site): Promise<Row> {
  const settledSize = (): Promise<number> => sleep(2000).then(() => treeMegabytes(baas.pid));
  const pages = [await baas.open?.(formUrl)];
  const before = await settledSize();
  while (pages.length <= idleSessions) pages.push(await baas.open?.(formUrl));
  const each = ((await settledSize()) - before) / idleSessions;
  await Promise.all(pages.map((page) => page?.close()));
  return { id: 'memory', title: 'Memory for each idle session', unit: 'MB', medians: { BaaS: rounded(each) } };
}

const { values: flags, positionals: only } = parseArgs({
  options: { json: { type: 'boolean' } },
  allowPositionals: true,
});
const isWanted = (id: string): boolean => only.length === 0 || only.some((prefix) => id.startsWith(prefix));
const browser = await findBrowser({ executable: process.env.BROWSER_EXECUTABLE, headful: false });
if (browser?.kind !== 'shell')
  throw new Error("The benchmark needs Chrome's headless shell. Set BROWSER_EXECUTABLE to one.");

using site = await startSite();
const baas = await startBaas(browser.path);
const contenders = [
  baas,
  ...(await startPlaywright(browser.path)),
  await startPuppeteer(browser.path),
  await startRawCdp(browser.path),
];
const names = contenders.map(({ name }) => name);
const rows: Row[] = [];
const printRow = (cells: (string | number)[]): void => console.log(`| ${cells.join(' | ')} |`);
const report = (row: Row): void => {
  rows.push(row);
  if (!flags.json)
    printRow([
      `${row.title} (${row.unit})`,
      ...names.map((name) => row.medians[name] ?? ''),
      row.ratio ? `${row.ratio}x` : '',
    ]);
};
try {
  if (!flags.json)
    for (const cells of [['Work', ...names, 'Against Playwright'], Array(names.length + 2).fill('---')])
      printRow(cells);
  for (const workload of workloads) if (isWanted(workload.id)) report(await measure(workload, contenders, site));
  if (isWanted('title')) report(await bareHttp(site));
  if (isWanted('growth'))
    for await (const [id, title, ms] of growth()) report({ id, title, unit: 'ms', medians: { BaaS: median(ms) } });
  if (isWanted('memory') && process.platform === 'linux') report(await idleMemory(baas, site));
} finally {
  for (const contender of contenders.toReversed()) await contender.close();
}
if (flags.json)
  console.log(JSON.stringify({ node: process.version, cpu: cpus()[0]?.model, cores: cpus().length, rows }, null, 2));
