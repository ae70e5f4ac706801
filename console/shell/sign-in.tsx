import { type ReactNode, useEffect, useState } from 'react';
import { Api } from '../lib/api.ts';
import { useAction } from '../lib/requests.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNote } from '../ui/feedback.tsx';
import { Field } from '../ui/field.tsx';
import { Form } from '../ui/form.tsx';
import { storeKey } from './key.ts';

interface Props {
  /** Why the tab's stored key was refused. */
  refusal?: Error;
  onSignIn(key: string): void;
}

export function SignIn({ refusal, onSignIn }: Props): ReactNode {
  const [key, setKey] = useState('');
  const [onDevice, setOnDevice] = useState(false);
  const signIn = useAction(async (signal) => {
    await new Api(key.trim()).commands({ signal });
    storeKey(key.trim(), { onDevice });
    onSignIn(key.trim());
  });
  useEffect(() => {
    document.title = 'Sign in · BaaS';
  }, []);
  return (
    <main className="sign-in">
      <Form className="card stack" onSubmit={() => signIn.run()}>
        <span className="logo large" />
        <div>
          <h1>Sign in to BaaS</h1>
          <p className="subtle">{location.host}</p>
        </div>
        <Field
          label="API key or token"
          hint={
            <>
              On the server's machine, <code>baas key</code> prints it.
            </>
          }
        >
          {(control) => (
            <input
              {...control}
              ref={focusOnce}
              type="password"
              autoComplete="current-password"
              required
              value={key}
              onChange={(event) => setKey(event.target.value)}
            />
          )}
        </Field>
        <label className="check">
          <input type="checkbox" checked={onDevice} onChange={(event) => setOnDevice(event.target.checked)} />
          Stay signed in on this device
        </label>
        <ErrorNote error={signIn.error ?? (key === '' ? refusal : undefined)} />
        <Button type="submit" kind="primary" isBusy={signIn.isBusy}>
          Sign in
        </Button>
      </Form>
    </main>
  );
}

function focusOnce(field: HTMLInputElement | null): void {
  field?.focus();
}
