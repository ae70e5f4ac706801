import { z } from 'zod';
import type { Model } from './types.ts';

/** Only a real question shows that the address, the key and the model's name are all right. */
export async function askIfReady(model: Model): Promise<void> {
  await model.ask({
    name: 'ready',
    system: 'You are checking that a connection works.',
    prompt: 'Answer with "ready" set to true.',
    schema: z.object({ ready: z.boolean() }),
    timeoutMs: 120_000,
  });
}
