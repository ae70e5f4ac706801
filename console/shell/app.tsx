import { type ReactNode, useEffect, useState } from 'react';
import { Api, ApiContext, hasStatus } from '../lib/api.ts';
import { asError } from '../lib/requests.ts';
import { Waiting } from '../ui/feedback.tsx';
import { claimTab, dropKey, followSignOut, signOut, storedKey } from './key.ts';
import { Shell } from './shell.tsx';
import { SignIn } from './sign-in.tsx';

type State =
  | { is: 'signed out'; refusal?: Error }
  /** A key from a link or from storage may be wrong, or have expired. */
  | { is: 'checking'; key: string }
  | { is: 'signed in'; api: Api };

export function App(): ReactNode {
  const [state, setState] = useState((): State => {
    const key = storedKey();
    return key ? { is: 'checking', key } : { is: 'signed out' };
  });

  useEffect(() => {
    const leaving = new AbortController();
    const follow = (): unknown => followSignOut() && setState({ is: 'signed out' });
    // A frozen tab misses `storage` events, so also check when it wakes.
    for (const type of ['storage', 'pageshow', 'focus']) addEventListener(type, follow, leaving);
    return () => leaving.abort();
  }, []);

  useEffect(() => {
    if (state.is !== 'checking') return;
    const leaving = new AbortController();
    enter(state.key, setState, leaving.signal);
    return () => leaving.abort();
  }, [state]);

  if (state.is === 'checking') return <Waiting />;
  if (state.is === 'signed out')
    return <SignIn refusal={state.refusal} onSignIn={(key) => setState({ is: 'checking', key })} />;
  return (
    <ApiContext value={state.api}>
      <Shell />
    </ApiContext>
  );
}

async function enter(key: string, setState: (state: State) => void, signal: AbortSignal): Promise<void> {
  const api = new Api(key, {
    signOut() {
      signOut();
      setState({ is: 'signed out' });
    },
    signInAgain(refusal) {
      dropKey(key);
      setState({ is: 'signed out', refusal });
    },
  });
  const error = await api.commands({ signal }).then(() => undefined, asError);
  if (signal.aborted) return;
  // Only a 401 means a bad key. The pages show other errors themselves.
  if (hasStatus(error, 401)) return api.account.signInAgain(error);
  claimTab(key);
  setState({ is: 'signed in', api });
}
