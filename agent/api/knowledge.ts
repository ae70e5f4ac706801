import { plainText } from '../base/files.ts';
import { forgetKnowledge, listKnowledge, readKnowledge, writeKnowledge } from '../learning/knowledge/library.ts';
import { notNamed, projectSecrets, secretsIn } from '../project/named-secrets.ts';
import type { Handlers, QaSetup } from './handler.ts';
import { Refusal, requireUnchanged } from './refusal.ts';

/** An id is a path below `qa/knowledge`, with its slashes escaped. */
export function knowledgeHandlers({ projectDir }: QaSetup): Handlers<'knowledge'> {
  async function textOf(id: string): Promise<string | undefined> {
    // Some file systems ignore letter case.
    const found = (await listKnowledge(projectDir)).find((item) => item.id.toLowerCase() === id.toLowerCase());
    return found && readKnowledge(projectDir, found.id);
  }

  async function requireText(id: string): Promise<string> {
    const text = await textOf(id);
    if (text === undefined) throw new Refusal('NOT_FOUND', `There is no file qa/knowledge/${id}.`);
    return text;
  }

  return {
    'get /knowledge': () => listKnowledge(projectDir),
    'get /knowledge/:id': async ({ params }) => ({ text: await requireText(params.id) }),
    async 'put /knowledge/:id'({ params: { id }, body: change }) {
      requireUnchanged(`qa/knowledge/${id}`, await textOf(id), change);
      // A note is one of the project's files, so writing one must not be a way to name more secrets.
      const named = await projectSecrets(projectDir, { anyFolder: true });
      const added = secretsIn(plainText(change.text)).find((name) => !named.includes(name));
      if (added) throw notNamed(added);
      await writeKnowledge(projectDir, id, change.text);
    },
    'delete /knowledge/:id': ({ params: { id } }) => requireText(id).then(() => forgetKnowledge(projectDir, id)),
  };
}
