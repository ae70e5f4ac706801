import { z } from 'zod';
import { ModelError } from './errors.ts';
import type { Model } from './types.ts';

/** Only a real question shows that the address, the key and the model's name are all right. */
export async function askIfReady(model: Model): Promise<void> {
  const { value } = await model.ask({
    name: 'ready',
    system: 'You are checking that a connection works.',
    prompt: 'Answer with "ready" set to true.',
    schema: z.object({ ready: z.boolean() }),
    timeoutMs: 120_000,
  });
  if (!value.ready)
    throw new ModelError('INVALID_ANSWER', `${model.name} was told to answer true, and answered false.`, {
      hint: 'Use a larger model.',
    });
}
