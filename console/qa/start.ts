import type { RunRequest } from '../../agent/api/types.ts';
import { ConnectionError } from '../../sdk/index.ts';
import { randomId, useApi } from '../lib/api.ts';
import { type Action, useAction } from '../lib/requests.ts';
import { goToLater } from '../lib/router.ts';
import { useKept } from '../lib/work.ts';

/** Starts a run and opens its page. A retry reuses the `requestId`, so a lost reply never starts a second run. */
export function useStartRun(): Action<[RunRequest]> {
  const api = useApi();
  const [lost, setLost] = useKept<{ asked: string; requestId: string } | undefined>('run-lost', undefined);

  async function start(_signal: AbortSignal, request: RunRequest): Promise<void> {
    const goTo = goToLater();
    const asked = JSON.stringify(request);
    const requestId = lost?.asked === asked ? lost.requestId : randomId();
    try {
      const { runId } = await api.request<{ runId: string }>('POST', '/api/qa/runs', {
        body: { ...request, requestId },
      });
      setLost(undefined);
      goTo('runs', runId);
    } catch (error) {
      setLost({ asked, requestId });
      if (!(error instanceof ConnectionError)) throw error;
      throw new Error('No answer came, so the run may have begun. Press the button again: it will not begin twice.');
    }
  }
  return useAction(start, { keptAs: 'run-start' });
}
