// Times `baas qa` and `playwright test` on the example shop, each from the command's start to its exit.
// npm run bench:rerun [-- test | suite | effects]
import { execFile } from 'node:child_process';
import { mkdtemp, rm, symlink } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { shopPassword, startShop } from '../../examples/shop/index.ts';
import { copyProject, literalTests, testFile } from '../../examples/shop/project.ts';
import { findBrowser } from '../../server/browser/install/executable.ts';
import { builtFile } from '../../server/built-file.ts';
import { copyLearned } from '../eval/learned.ts';
import { timed } from '../speed/workloads.ts';

const workloads = [
  { id: 'test', title: 'One literal test', tests: 'qa/tests/cart-total.md', rounds: 7 },
  { id: 'suite', title: "The shop's 25 tests", tests: 'qa', rounds: 1 },
];

const baas = builtFile('cli/main.js');
const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli');
const browser = await findBrowser({ executable: process.env.BROWSER_EXECUTABLE, headful: false });
const project = await mkdtemp(join(tmpdir(), 'baas-bench-'));

/** In seconds, on a shop with fresh data. It throws unless all tests pass. No model is configured. */
async function timeOf(argsFor: (url: string) => string[]): Promise<number> {
  await using shop = await startShop({ seed: 1 });
  const { PATH, HOME } = process.env;
  const env = { PATH, HOME, BROWSER_EXECUTABLE: browser?.path, BASE_URL: shop.url, SHOP_PASSWORD: shopPassword };
  const [ms] = await timed(() => promisify(execFile)(process.execPath, argsFor(shop.url), { cwd: project, env }));
  return ms / 1000;
}

/** The medians of interleaved samples. */
async function compare(contenders: ((url: string) => string[])[], rounds: number): Promise<string[]> {
  const samples = contenders.map((): number[] => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, argsFor] of contenders.entries()) samples[index]?.push(await timeOf(argsFor));
  return samples.map((times) => times.toSorted((a, b) => a - b)[rounds >> 1]?.toFixed(2) ?? '');
}

/** Literal tests need no memory, so leaving it out leaves out only their effects. */
async function costOfEffects(): Promise<string> {
  const watched = (url: string): string[] => [baas, 'qa', ...literalTests.map(testFile), '--url', url];
  await timeOf(watched);
  const [withThem, without] = await compare([watched, (url) => [...watched(url), '--no-memory']], 7);
  return `The shop's literal tests take ${withThem} s with effects, and ${without} s without.`;
}

async function measure({ id, tests, rounds }: (typeof workloads)[number]): Promise<string[]> {
  const ours = (url: string): string[] => [baas, 'qa', tests, '--url', url];
  const theirs = (trace: string) => (): string[] => [playwright, 'test', '--config', id, '--trace', trace];
  // The first run records the effects, and gives Playwright its specs.
  await timeOf(ours);
  await timeOf(() => [baas, 'export', '--playwright', '--out', id]);
  return compare([ours, theirs('retain-on-failure'), theirs('off')], rounds);
}

try {
  await copyProject(project);
  await copyLearned('shop', project);
  await symlink(fileURLToPath(new URL('../../node_modules', import.meta.url)), join(project, 'node_modules'));
  console.log('| Work (s) | BaaS | Playwright with traces | Playwright without |\n|---|---|---|---|');
  for (const workload of workloads.filter(({ id }) => id === (process.argv[2] ?? id)))
    console.log(`| ${[workload.title, ...(await measure(workload))].join(' | ')} |`);
  if ((process.argv[2] ?? 'effects') === 'effects') console.log(`\n${await costOfEffects()}`);
} finally {
  await rm(project, { recursive: true, force: true });
}
