import { Memory } from '../learning/memory/store.ts';
import { readConfig } from '../project/config.ts';
import { memoryFolder, productsOf } from '../project/products.ts';
import type { Handlers, QaSetup } from './handler.ts';
import { Refusal } from './refusal.ts';
import type { Remembered } from './types.ts';

export function memoryHandlers({ projectDir }: QaSetup): Handlers<'memory'> {
  async function everything(): Promise<Remembered[]> {
    const all: Remembered[] = [];
    for (const product of [undefined, ...productsOf(await readConfig(projectDir))]) {
      const memory = await Memory.open(memoryFolder(projectDir, product), { warn: () => {} });
      for (const id of memory.damaged) all.push({ id, product });
      for (const [id, entry] of memory.entries) all.push({ id, product, entry, kin: memory.kinOf(id) });
    }
    return all;
  }

  return {
    'get /memory': everything,
    async 'delete /memory/:id'({ params, query }) {
      const found = (await everything()).find(({ id, product }) => id === params.id && product === query.product);
      if (!found) throw new Refusal('NOT_FOUND', `Nothing is remembered as "${params.id}".`);
      const problems: string[] = [];
      const memory = await Memory.open(memoryFolder(projectDir, found.product), {
        warn: (text) => problems.push(text),
      });
      // Damaged files were reported with the list.
      problems.splice(0, memory.damaged.length);
      await memory.forget(found.id);
      if (problems[0]) throw new Refusal('CONFLICT', problems[0]);
    },
  };
}
