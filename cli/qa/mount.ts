import { routeList } from '../../agent/api/routes.ts';
import type { LiveRun, QaApi } from '../../agent/index.ts';
import { ApiError, type Mount } from '../../server/index.ts';

/** The console's QA routes, for the project in that folder. The agent is loaded when they are first called. */
export function qaMount(
  projectDir: string,
  serverEnv: NodeJS.ProcessEnv,
  ownRun?: LiveRun,
): Mount & { close(): Promise<void> } {
  // The API key is removed, or an admin's token could read it by having a test type it into a page.
  const { API_KEY: _key, ...env } = serverEnv;
  let api: QaApi | undefined;
  return {
    path: '/api/qa',
    access: 'admin',
    routes: routeList,
    maxBodyBytes: 16 * 2 ** 20,
    async load({ url, qaKey }) {
      const { createQaApi } = await import('../../agent/index.ts');
      api = await createQaApi({ projectDir, env, ownRun, server: { url, apiKey: qaKey } });
      const { router, refusalOf } = api;
      return (request, response, next) =>
        router(request, response, (error?: unknown) => {
          const refusal = refusalOf(error);
          next(refusal ? new ApiError(refusal.code, refusal.message, { hint: refusal.hint }) : error);
        });
    },
    close: async () => api?.close(),
  };
}
