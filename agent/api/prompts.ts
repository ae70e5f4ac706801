import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomically } from '../../util/write-atomically.ts';
import { authorInstructions, explorerInstructions } from '../author/explore/prompts.ts';
import { namesIn, readTextIfAny } from '../base/files.ts';
import { reviewerInstructions, verifierInstructions } from '../learning/review/prompts.ts';
import { stepPrompts } from '../model/prompts.ts';
import { plannerInstructions, skimmerInstructions } from '../tickets/prompts.ts';
import type { Handlers, QaSetup } from './handler.ts';
import { Refusal, requireUnchanged } from './refusal.ts';
import type { Prompt } from './types.ts';

const prompts: Omit<Prompt, 'own'>[] = [
  { role: 'reader', builtIn: stepPrompts.reader, purpose: 'Splits a step into action and checks' },
  { role: 'matcher', builtIn: stepPrompts.matcher, purpose: 'Finds a remembered step in new words' },
  { role: 'actor', builtIn: stepPrompts.actor, purpose: "Writes a step's program" },
  { role: 'judge', builtIn: stepPrompts.judge, purpose: "Writes a step's checks" },
  { role: 'healer', builtIn: stepPrompts.healer, purpose: 'Tells a redesign from a bug' },
  { role: 'planner', builtIn: plannerInstructions, purpose: 'Turns a ticket into steps' },
  { role: 'skimmer', builtIn: skimmerInstructions, purpose: 'Takes notes from a long ticket' },
  { role: 'explorer', builtIn: explorerInstructions, purpose: 'Chooses the tests of a first suite' },
  { role: 'author', builtIn: authorInstructions, purpose: 'Writes one of those tests' },
  { role: 'reviewer', builtIn: reviewerInstructions, purpose: 'Draws lessons from a finished run' },
  { role: 'verifier', builtIn: verifierInstructions, purpose: 'Checks those lessons' },
];

const roles = prompts.map(({ role }) => role);

export function promptHandlers({ projectDir }: QaSetup): Handlers<'prompts'> {
  const folder = join(projectDir, 'qa', 'prompts');

  /** The file that a run would read, or else the one to make. */
  async function fileOf(role: string): Promise<string> {
    if (!roles.includes(role))
      throw new Refusal('NOT_FOUND', `There is no prompt "${role}".`, `There are: ${roles.join(', ')}.`);
    const own = (await namesIn(folder)).findLast((name) => [`${role}.md`, `${role}.txt`].includes(name.toLowerCase()));
    return own ?? `${role}.md`;
  }

  const ownText = async (role: string): Promise<string | undefined> => readTextIfAny(join(folder, await fileOf(role)));

  return {
    'get /prompts': () => Promise.all(prompts.map(async (one) => ({ ...one, own: await ownText(one.role) }))),
    async 'put /prompts/:role'({ params: { role }, body: change }) {
      const file = await fileOf(role);
      if (change.text.trim() === '')
        throw new Refusal('INVALID_REQUEST', 'A prompt cannot be empty.', 'Reset it to use the built-in one.');
      requireUnchanged(`qa/prompts/${file}`, await ownText(role), change);
      await writeAtomically(join(folder, file), change.text);
    },
    'delete /prompts/:role': async ({ params }) => rm(join(folder, await fileOf(params.role)), { force: true }),
  };
}
