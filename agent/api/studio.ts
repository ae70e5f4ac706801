import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BaasClient } from '../../sdk/index.ts';
import { openWorkbench } from '../author/draft.ts';
import { Studio } from '../author/studio/studio.ts';
import { type Handlers, type QaSetup, type RouteRequest, serverFor } from './handler.ts';
import type { LiveRuns } from './live-runs.ts';
import { Refusal } from './refusal.ts';

const maxStudios = 5;

interface Open {
  studio: Studio;
  scratch: string;
}

/** A studio belongs to the server, so that it outlasts a reload of its page. */
export function studioHandlers(setup: QaSetup, live: LiveRuns): Handlers<'studio'> {
  const { projectDir, env } = setup;
  const studios = new Map<string, Open>();

  async function close({ studio, scratch }: Open): Promise<void> {
    studios.delete(studio.state.id);
    await studio.close();
    await rm(scratch, { recursive: true, force: true });
  }
  live.beforeClose(async () => void (await Promise.all([...studios.values()].map(close))));

  function find({ params: { id } }: RouteRequest): Open {
    const open = studios.get(id);
    if (!open) throw new Refusal('NOT_FOUND', 'This test is no longer open.', 'What was saved is in qa/tests.');
    return open;
  }
  function idle(request: RouteRequest): Studio {
    const { studio } = find(request);
    if (studio.state.doing !== undefined)
      throw new Refusal('CONFLICT', 'A step is still running.', 'Wait for it, or stop it.');
    return studio;
  }

  return {
    async 'post /studio'({ body }, response) {
      const { name, login, ...app } = body;
      if (studios.size >= maxStudios) throw new Refusal('BUSY', `${maxStudios} tests are open.`, 'Close one of them.');
      const client = new BaasClient(serverFor(setup, response));
      const options = { ...app, projectDir, env, client };
      const scratch = await mkdtemp(join(tmpdir(), 'baas-studio-'));
      try {
        const studio = new Studio(await openWorkbench(options, scratch), options, { name, login });
        await studio.replay().catch((error) => studio.close().then(() => Promise.reject(error)));
        studios.set(studio.state.id, { studio, scratch });
        return { id: studio.state.id };
      } catch (error) {
        await rm(scratch, { recursive: true, force: true });
        throw error;
      }
    },
    'get /studio': () => [...studios.values()].map(({ studio }) => studio.state),
    'get /studio/:id': (request) => find(request).studio.state,
    'delete /studio/:id': (request) => close(find(request)),
    'post /studio/:id/messages': (request) => idle(request).say(request.body.text),
    'post /studio/:id/gestures': async (request) => ({
      question: await idle(request).record(request.body),
    }),
    'put /studio/:id/steps': (request) => idle(request).arrange(request.body.steps),
    'post /studio/:id/replay': (request) => idle(request).replay(),
    'post /studio/:id/resume': (request) => idle(request).resume(),
    'post /studio/:id/stop': (request) => find(request).studio.stop(),
    'post /studio/:id/save': (request) => idle(request).save(request.body.name),
  };
}
