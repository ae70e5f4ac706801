import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Response, Router } from 'express';
import { namesIn, readTextIfAny, writeAtomically } from '../base/files.ts';
import { reviewerInstructions, verifierInstructions } from '../learning/review/prompts.ts';
import { stepPrompts } from '../model/prompts.ts';
import { plannerInstructions, skimmerInstructions } from '../tickets/prompts.ts';
import { edit, Refusal, requireUnchanged } from './refusal.ts';
import type { QaSetup } from './setup.ts';
import type { Prompt } from './types.ts';

const texts = {
  ...stepPrompts,
  planner: plannerInstructions,
  skimmer: skimmerInstructions,
  reviewer: reviewerInstructions,
  verifier: verifierInstructions,
};

type Role = keyof typeof texts;

const purposes: Record<Role, string> = {
  reader: 'Splits a step into action and checks',
  matcher: 'Finds a remembered step in new words',
  actor: "Writes a step's program",
  judge: "Writes a step's checks",
  healer: 'Tells a redesign from a bug',
  planner: 'Turns a ticket into steps',
  skimmer: 'Takes notes from a long ticket',
  reviewer: 'Draws lessons from a finished run',
  verifier: 'Checks those lessons',
};

const roles = Object.keys(texts) as Role[];

export function promptRoutes({ projectDir }: QaSetup): Router {
  const folder = join(projectDir, 'qa', 'prompts');

  /** The file that a run would read, or else the one to make. */
  async function fileOf(role: string): Promise<string> {
    if (!Object.hasOwn(texts, role))
      throw new Refusal('NOT_FOUND', `There is no prompt "${role}".`, `There are: ${roles.join(', ')}.`);
    const own = (await namesIn(folder)).findLast((name) => [`${role}.md`, `${role}.txt`].includes(name.toLowerCase()));
    return own ?? `${role}.md`;
  }

  async function describe(role: Role): Promise<Prompt> {
    return {
      role,
      purpose: purposes[role],
      builtIn: texts[role],
      own: await readTextIfAny(join(folder, await fileOf(role))),
    };
  }

  return Router()
    .get('/prompts', async (_request, response: Response<Prompt[]>) =>
      response.json(await Promise.all(roles.map(describe))),
    )
    .put('/prompts/:role', async ({ params, body }, response) => {
      const change = edit.parse(body);
      const file = await fileOf(params.role);
      if (change.text.trim() === '')
        throw new Refusal('INVALID_REQUEST', 'A prompt cannot be empty.', 'Reset it to use the built-in one.');
      requireUnchanged(`qa/prompts/${file}`, await readTextIfAny(join(folder, file)), change);
      await writeAtomically(join(folder, file), change.text);
      response.json({});
    })
    .delete('/prompts/:role', async ({ params }, response) => {
      await rm(join(folder, await fileOf(params.role)), { force: true });
      response.json({});
    });
}
