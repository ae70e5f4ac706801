// The parts that need no browser, each at two sizes.
import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Memory } from '../../agent/index.ts';
import { parse } from '../../grammar/index.ts';
import { timed } from './workloads.ts';

type Samples = [id: string, title: string, ms: number[]];

const sizes = [1000, 10_000];
const stepsOfTest = 20;
const options = { warn: assert.fail };

async function sampled(rounds: number, work: () => unknown): Promise<number[]> {
  const samples: number[] = [];
  for (let round = -1; round < rounds; round++) samples.push((await timed(async () => work()))[0]);
  return samples.slice(1);
}

async function parsing(size: number): Promise<Samples> {
  const statement = (index: number): string =>
    `if (text('#a${index}') !== 'Done') fill('#b', \`row \${${index} + 1}\`);`;
  const source = Array.from({ length: size }, (_, index) => statement(index)).join('\n');
  const ms = await sampled(7, () => assert.equal(parse(source).body.length, size));
  return [`growth-parser-${size}`, `Parsing ${size.toLocaleString('en')} statements`, ms];
}

async function remembering(size: number): Promise<Samples> {
  const [model] = (await Memory.open(fileURLToPath(new URL('qa/memory', import.meta.url)), options)).steps();
  assert(model);
  const folder = await mkdtemp(join(tmpdir(), 'baas-bench-'));
  try {
    const writer = await Memory.open(folder, options);
    for (let index = 0; index < size; index++) await writer.save({ ...model, pattern: `${model.pattern} ${index}` });
    const openAndFind = async (): Promise<void> => {
      const memory = await Memory.open(folder, options);
      for (let index = 0; index < stepsOfTest; index++)
        assert.equal(memory.stepsWorded(`${model.pattern} ${index}`).length, 1);
    };
    const title = `Opening a memory of ${size.toLocaleString('en')} steps, and finding ${stepsOfTest}`;
    return [`growth-memory-${size}`, title, await sampled(3, openAndFind)];
  } finally {
    await rm(folder, { recursive: true });
  }
}

export async function* growth(): AsyncGenerator<Samples> {
  for (const size of sizes) yield parsing(size);
  for (const size of sizes) yield remembering(size);
}
