import { RotateCw } from 'lucide-react';
import { type ReactNode, type SubmitEvent, use, useState } from 'react';
import type { Pause } from '../../agent/api/types.ts';
import { useApi } from '../lib/api.ts';
import { useAction } from '../lib/requests.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNote } from '../ui/feedback.tsx';
import { Field } from '../ui/field.tsx';
import { RunIdContext } from './evidence.tsx';

/** A step that failed, while its browser is still open. */
export function PausedStep({ test, number, text, reason }: Pause): ReactNode {
  const api = useApi();
  const path = `/api/qa/runs/${use(RunIdContext)}/resume`;
  const [step, setStep] = useState(text);
  const retry = useAction(() => api.request('POST', path, { body: { step } }));
  const giveUp = useAction(() => api.request('POST', path, { body: {} }));
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    retry.run();
  }
  return (
    <form className="card padded stack" aria-label="Paused step" onSubmit={submit}>
      <div>
        <h2>Paused in “{test}”</h2>
        <p>{reason}</p>
      </div>
      <Field
        label={`Step ${number}`}
        hint="What follows → is expected. To use the page yourself, open the session. The test's file stays as it is."
      >
        {(control) => <input {...control} required value={step} onChange={(event) => setStep(event.target.value)} />}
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
    </form>
  );
}
