import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Response } from 'express';
import { LRUCache } from 'lru-cache';
import { digest } from '../learning/memory/entry.ts';
import { hasPendingReview } from '../learning/review/pending-review.ts';
import { listRuns } from '../results/history/index.ts';
import { type RunVerdict, runVerdicts } from '../results/record.ts';
import { isRunFile, runFiles, runsDir } from '../results/store/files.ts';
import { readRun } from '../results/store/index.ts';
import { parseRunId } from '../results/store/run-id.ts';
import { acceptRun } from '../runner/accept.ts';
import { publicationsOf } from '../tickets/publish/publish.ts';
import { callerOf, type Handlers, type QaSetup, type RouteRequest, serverFor } from './handler.ts';
import type { LiveRun } from './live-run.ts';
import type { LiveRuns } from './live-runs.ts';
import { Refusal } from './refusal.ts';
import { readRunRequest } from './run-request.ts';

const pageSize = 25;
const keepAliveMs = 5_000;

export function runHandlers(setup: QaSetup, live: LiveRuns): Handlers<'runs'> {
  const { projectDir } = setup;
  /** Typed tests start one at a time, since two of one name share a file until each has been read. */
  let lastStart = Promise.resolve('');
  /** By their requests, so that one whose answer was lost can be sent again. */
  const starts = new LRUCache<string, Promise<string>>({ max: 200 });

  function once(request: string, start: () => Promise<string>): Promise<string> {
    const starting = starts.get(request) ?? start();
    starts.set(request, starting);
    starting.catch(() => starts.delete(request));
    return starting;
  }

  function folderOf({ params: { id } }: RouteRequest): string {
    const folder = join(runsDir(projectDir), id);
    if (parseRunId(id) && existsSync(folder)) return folder;
    throw new Refusal('NOT_FOUND', `There is no run "${id}".`, 'It may have been pruned.');
  }

  function liveRunOf({ params: { id } }: RouteRequest): LiveRun {
    const run = live.find(id);
    if (!run) throw new Refusal('NOT_FOUND', `This server is not running "${id}".`);
    return run;
  }

  return {
    async 'post /runs'({ body }, response) {
      const caller = callerOf(response);
      const knownAppsOnly = !caller.scopes.includes('admin');
      const start = async (): Promise<string> =>
        live.start({ ...(await readRunRequest(body, projectDir)), knownAppsOnly }, serverFor(setup, response), caller);
      function startInTurn(): Promise<string> {
        if (body.steps === undefined) return start();
        lastStart = lastStart.then(start, start);
        return lastStart;
      }
      const starting = body.requestId ? once(digest([caller.tenant, body]), startInTurn) : startInTurn();
      return { runId: await starting };
    },
    async 'get /runs'({ query }) {
      const active = live.active().reverse();
      const found = await listRuns(projectDir, { ...readListQuery(query), limit: pageSize + 1 });
      const runs = found.slice(0, pageSize).filter(({ runId }) => !active.some((run) => run.runId === runId));
      return { active, runs, next: found.length > pageSize ? found[pageSize - 1]?.runId : undefined };
    },
    async 'get /runs/:id'(request) {
      const active = live.active().find(({ runId }) => runId === request.params.id);
      if (active) return { active };
      // First, so that a review which ends meanwhile is in the record that is read.
      const isInReview = hasPendingReview(folderOf(request));
      const run = await readRun(projectDir, folderOf(request));
      return { record: run.record, publications: await publicationsOf(run), isInReview };
    },
    'get /runs/:id/events': (request, response) => sendEvents(response, liveRunOf(request)),
    'post /runs/:id/cancel'(request, response) {
      const [run, { tenant, scopes }] = [liveRunOf(request), callerOf(response)];
      if (run.tenant !== tenant && !scopes.includes('admin'))
        throw new Refusal('FORBIDDEN', "Another tenant's run can be cancelled only with the scope admin.");
      run.stop.abort();
    },
    'post /runs/:id/resume'(request) {
      if (!liveRunOf(request).resume(request.body.step)) throw new Refusal('CONFLICT', 'The run is not paused.');
    },
    async 'post /runs/:id/accept'(request) {
      return acceptRun(projectDir, await readRun(projectDir, folderOf(request)), request.body.test);
    },
    'get /runs/:id/report': (request, response) => sendFile(response, folderOf(request), runFiles.html),
    'get /runs/:id/files/:name': (request, response) =>
      sendFile(response, join(folderOf(request), 'files'), request.params.name),
  };
}

function readListQuery({ before, verdict: asked }: RouteRequest['query']): { before?: string; verdict?: RunVerdict } {
  const verdict = runVerdicts.find((one) => one === asked);
  if (asked !== verdict) throw new Refusal('INVALID_REQUEST', `verdict must be one of ${runVerdicts.join(', ')}.`);
  return { before: before?.toString(), verdict };
}

function sendEvents(response: Response, run: LiveRun): Response {
  response.writeHead(200, { 'Content-Type': 'application/x-ndjson', 'X-Accel-Buffering': 'no' });
  const keepAlive = setInterval(() => response.writableEnded || response.write('\n'), keepAliveMs);
  const unfollow = run.follow((line) => {
    response.write(`${JSON.stringify(line)}\n`);
    if (line.type === 'runEnded') response.end();
  });
  return response.on('close', () => {
    clearInterval(keepAlive);
    unfollow();
  });
}

/** Sent as an attachment with no media type, since the app under test may have supplied the content. */
function sendFile(response: Response, root: string, name: string): Response {
  if (!isRunFile(`files/${name}`) || !existsSync(join(root, name)))
    throw new Refusal('NOT_FOUND', `The run has no file "${name}".`);
  response.attachment(name).type('application/octet-stream').sendFile(name, { root, cacheControl: false });
  return response;
}
