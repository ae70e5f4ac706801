import { z } from 'zod';
import type { Step } from './step.ts';

const opinion = z.object({
  number: z.number(),
  seen: z.string(),
  holds: z.enum(['yes', 'no', 'unsure']),
  checks: z.array(z.object({ code: z.string(), before: z.string().nullable() })),
});

export type Opinion = z.infer<typeof opinion>;

const schema = z.object({ claims: z.array(opinion) });

export async function askJudge(
  { stage }: Pick<Step, 'stage'>,
  prompt: string,
  screenshots: (string | undefined)[],
): Promise<Opinion[]> {
  const reference = `Commands:\n${stage.commands.describe('check')}`;
  return (await stage.modelClient.ask({ role: 'judge', reference, prompt, screenshots, schema })).claims;
}
