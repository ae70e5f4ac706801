import { type Response, Router } from 'express';
import { Memory } from '../learning/memory/store.ts';
import { readConfig } from '../project/config.ts';
import { memoryFolder, productsOf } from '../project/products.ts';
import { Refusal } from './refusal.ts';
import type { QaSetup } from './setup.ts';
import type { Remembered } from './types.ts';

export function memoryRoutes({ projectDir }: QaSetup): Router {
  async function everything(): Promise<Remembered[]> {
    const all: Remembered[] = [];
    for (const product of [undefined, ...productsOf(await readConfig(projectDir))]) {
      const { entries, damaged } = await Memory.open(memoryFolder(projectDir, product), { warn: () => {} });
      all.push(
        ...damaged.map((id) => ({ id, product })),
        ...[...entries].map(([id, entry]) => ({ id, product, entry })),
      );
    }
    return all;
  }

  return Router()
    .get('/memory', async (_request, response: Response<Remembered[]>) => response.json(await everything()))
    .delete('/memory/:id', async ({ params, query }, response) => {
      const found = (await everything()).find(({ id, product }) => id === params.id && product === query.product);
      if (!found) throw new Refusal('NOT_FOUND', `Nothing is remembered as "${params.id}".`);
      const problems: string[] = [];
      const memory = await Memory.open(memoryFolder(projectDir, found.product), {
        mode: 'off',
        warn: (message) => problems.push(message),
      });
      await memory.forget(found.id);
      if (problems[0]) throw new Refusal('CONFLICT', problems[0]);
      response.json({});
    });
}
