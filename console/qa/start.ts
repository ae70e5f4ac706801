import type { RunRequest } from '../../agent/api/types.ts';
import { useApi } from '../lib/api.ts';
import { type Action, useAction } from '../lib/requests.ts';
import { goTo } from '../lib/router.ts';

/** Starts a run, and goes to its page. */
export function useStartRun(): Action<[RunRequest]> {
  const api = useApi();
  return useAction(async (_signal, body: RunRequest) => {
    const { runId } = await api.request<{ runId: string }>('POST', '/api/qa/runs', { body });
    goTo('runs', runId);
  });
}
