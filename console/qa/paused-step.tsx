import { RotateCw } from 'lucide-react';
import { type ReactNode, use } from 'react';
import type { Pause } from '../../agent/api/types.ts';
import { useApi } from '../lib/api.ts';
import { useAction } from '../lib/requests.ts';
import { useDraft } from '../lib/work.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNote } from '../ui/feedback.tsx';
import { Field } from '../ui/field.tsx';
import { Form } from '../ui/form.tsx';
import { RunIdContext } from './evidence.tsx';

/** A step that failed, while its browser is still open. */
export function PausedStep({ test, number, text, reason }: Pause): ReactNode {
  const api = useApi();
  const runId = use(RunIdContext);
  const path = `/api/qa/runs/${runId}/resume`;
  const [step, setStep] = useDraft(`paused:${runId}:${test}:${number}:${text}`, text);
  const retry = useAction(() => api.request('POST', path, { body: { step } }));
  const giveUp = useAction(() => api.request('POST', path, { body: {} }));
  return (
    <Form className="card padded stack" aria-label="Paused step" onSubmit={() => retry.run()}>
      <div>
        <h2>Paused in “{test}”</h2>
        <p>{reason}</p>
      </div>
      <Field
        label={`Step ${number}`}
        hint="What follows → is expected. You can take the browser over first. The test's file stays as it is."
      >
        {(control) => (
          <input
            {...control}
            required
            maxLength={10_000}
            value={step}
            onChange={(event) => setStep(event.target.value)}
          />
        )}
      </Field>
      <div className="row">
        <Button kind="primary" type="submit" icon={RotateCw} isBusy={retry.isBusy}>
          Try again
        </Button>
        <Button isBusy={giveUp.isBusy} onClick={() => giveUp.run()}>
          End the test
        </Button>
      </div>
      <ErrorNote error={retry.error ?? giveUp.error} />
    </Form>
  );
}
