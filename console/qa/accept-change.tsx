import { Check } from 'lucide-react';
import { type ReactNode, use } from 'react';
import { useApi } from '../lib/api.ts';
import { useAction } from '../lib/requests.ts';
import { useKept } from '../lib/work.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNote, Note } from '../ui/feedback.tsx';
import { RunIdContext } from './evidence.tsx';

/** `test` is the test's index in the run's record. */
export function AcceptChange({ test }: { test: number }): ReactNode {
  const api = useApi();
  const runId = use(RunIdContext);
  const [isAccepted, setAccepted] = useKept(`accepted:${runId}:${test}`, false);
  const accept = useAction(async () => {
    await api.request('POST', `/api/qa/runs/${runId}/accept`, { body: { test } });
    setAccepted(true);
  });
  if (isAccepted) return <Note tone="info">Accepted. Run the test again, and commit what changed in qa/.</Note>;
  const button = api.caller.may('admin') && (
    <Button icon={Check} isBusy={accept.isBusy} onClick={() => accept.run()}>
      Accept the change
    </Button>
  );
  return (
    <>
      <Note tone="muted" action={button}>
        If the app is meant to work this way now, later runs can expect it.
      </Note>
      <ErrorNote error={accept.error} />
    </>
  );
}
