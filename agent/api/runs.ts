import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Request, type Response, Router } from 'express';
import { z } from 'zod';
import { listRuns } from '../results/history/index.ts';
import { runFiles, runsDir } from '../results/store/files.ts';
import { readRun } from '../results/store/index.ts';
import { parseRunId } from '../results/store/run-id.ts';
import type { LiveRun, LiveRuns } from './live-runs.ts';
import { Refusal } from './refusal.ts';
import { orderOf } from './run-request.ts';
import type { QaSetup } from './setup.ts';
import type { RunDetail, RunList } from './types.ts';

const pageSize = 25;
const keepAliveMs = 5_000;

const listQuery = z.object({
  before: z.string().optional(),
  verdict: z.enum(['passed', 'healed', 'failed', 'broken', 'cancelled']).optional(),
});

export function runRoutes({ projectDir }: QaSetup, live: LiveRuns): Router {
  const router = Router();
  /** One start at a time, since two typed tests of one name share a file until each has been read. */
  let lastStart: Promise<unknown> = Promise.resolve();

  function folderOf({ params: { id } }: Request<{ id: string }>): string {
    const folder = join(runsDir(projectDir), id);
    if (parseRunId(id) && existsSync(folder)) return folder;
    throw new Refusal('NOT_FOUND', `There is no run "${id}".`, 'It may have been pruned.');
  }

  function liveRunOf({ params: { id } }: Request<{ id: string }>): LiveRun {
    const run = live.find(id);
    if (!run) throw new Refusal('NOT_FOUND', `This server is not running "${id}".`);
    return run;
  }

  router.post('/runs', async ({ body }, response) => {
    const start = async (): Promise<string> => live.start(await orderOf(body, projectDir));
    const started = lastStart.then(start, start);
    lastStart = started;
    response.status(202).json({ runId: await started });
  });

  router.get('/runs', async ({ query }, response: Response<RunList>) => {
    const active = live.active().reverse();
    const found = await listRuns(projectDir, { ...listQuery.parse(query), limit: pageSize + 1 });
    const runs = found.slice(0, pageSize);
    response.json({
      active,
      runs: runs.filter(({ runId }) => !active.some((run) => run.runId === runId)),
      next: found.length > pageSize ? runs.at(-1)?.runId : undefined,
    });
  });

  router.get('/runs/:id', async (request, response: Response<RunDetail>) => {
    const { id } = request.params;
    const active = live.active().find(({ runId }) => runId === id);
    const publications = live.find(id)?.publications ?? [];
    response.json(
      active ? { active } : { record: (await readRun(projectDir, folderOf(request))).record, publications },
    );
  });

  router.get('/runs/:id/events', (request, response) => {
    const run = liveRunOf(request);
    response.writeHead(200, { 'Content-Type': 'application/x-ndjson', 'X-Accel-Buffering': 'no' });
    const keepAlive = setInterval(() => response.writableEnded || response.write('\n'), keepAliveMs);
    const unfollow = run.follow((line) => {
      response.write(`${JSON.stringify(line)}\n`);
      if (line.type === 'runEnded') response.end();
    });
    response.on('close', () => {
      clearInterval(keepAlive);
      unfollow();
    });
  });

  router.post('/runs/:id/cancel', (request, response) => {
    liveRunOf(request).stop.abort();
    response.status(202).json({});
  });

  router.get('/runs/:id/report', (request, response) => sendFile(response, folderOf(request), runFiles.html));
  router.get('/runs/:id/files/:name', (request, response) =>
    sendFile(response, join(folderOf(request), 'files'), request.params.name),
  );
  return router;
}

/** As an attachment of no type: the app under test may have supplied it. */
function sendFile(response: Response, root: string, name: string): void {
  if (/^\.|[/\\\0]/.test(name) || !existsSync(join(root, name)))
    throw new Refusal('NOT_FOUND', `The run has no file "${name}".`);
  response.attachment(name).type('application/octet-stream').sendFile(name, { root, cacheControl: false });
}
