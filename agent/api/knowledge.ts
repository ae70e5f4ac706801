import { type Response, Router } from 'express';
import { forgetKnowledge, listKnowledge, readKnowledge, writeKnowledge } from '../learning/knowledge/index.ts';
import { edit, Refusal, requireUnchanged } from './refusal.ts';
import type { QaSetup } from './setup.ts';
import type { KnowledgeEntry } from './types.ts';

/** An id is a path below `qa/knowledge`, with its slashes escaped. */
export function knowledgeRoutes({ projectDir }: QaSetup): Router {
  async function textOf(id: string): Promise<string | undefined> {
    // Some file systems take two spellings for one file.
    const found = (await listKnowledge(projectDir)).find((item) => item.id.toLowerCase() === id.toLowerCase());
    return found && readKnowledge(projectDir, found.id);
  }

  async function requireText(id: string): Promise<string> {
    const text = await textOf(id);
    if (text === undefined) throw new Refusal('NOT_FOUND', `There is no file qa/knowledge/${id}.`);
    return text;
  }

  return Router()
    .get('/knowledge', async (_request, response: Response<KnowledgeEntry[]>) =>
      response.json(await listKnowledge(projectDir)),
    )
    .get('/knowledge/:id', async ({ params: { id } }, response) => response.json({ text: await requireText(id) }))
    .put('/knowledge/:id', async ({ params: { id }, body }, response) => {
      const change = edit.parse(body);
      requireUnchanged(`qa/knowledge/${id}`, await textOf(id), change);
      await writeKnowledge(projectDir, id, change.text);
      response.json({});
    })
    .delete('/knowledge/:id', async ({ params: { id } }, response) => {
      await requireText(id);
      await forgetKnowledge(projectDir, id);
      response.json({});
    });
}
