import { type ReactNode, useState } from 'react';
import { Api, hasStatus } from '../lib/api.ts';
import { useAction } from '../lib/requests.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNote } from '../ui/feedback.tsx';
import { Field } from '../ui/field.tsx';
import { storeKey } from './key.ts';

export function SignIn({ onSignIn }: { onSignIn(key: string): void }): ReactNode {
  const [key, setKey] = useState('');
  const [onDevice, setOnDevice] = useState(false);
  const signIn = useAction(async (signal) => {
    await new Api(key.trim()).commands({ signal }).catch((error: Error) => {
      // The server's hint is about headers.
      throw hasStatus(error, 401) ? new Error(error.message) : error;
    });
    storeKey(key.trim(), { onDevice });
    onSignIn(key.trim());
  });
  return (
    <main className="sign-in">
      <form
        className="card stack"
        onSubmit={(event) => {
          event.preventDefault();
          signIn.run();
        }}
      >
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
        <ErrorNote error={signIn.error} />
        <Button type="submit" kind="primary" isBusy={signIn.isBusy}>
          Sign in
        </Button>
      </form>
    </main>
  );
}

function focusOnce(field: HTMLInputElement | null): void {
  field?.focus();
}
