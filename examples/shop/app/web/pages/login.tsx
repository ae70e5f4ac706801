import type { ReactNode } from 'react';
import type { User } from '../../model.ts';
import { api, useSubmit } from '../api.ts';
import { Field, Problem } from '../parts.tsx';
import { navigate } from '../router.tsx';
import { useShop } from '../state.tsx';

export function LoginPage({ next }: { next: string }): ReactNode {
  const { setUser } = useShop();
  const signingIn = useSubmit(async (credentials) => {
    setUser(await api<User>('POST', '/session', credentials));
    navigate(next);
  });
  return (
    <form className="panel stack narrow" onSubmit={signingIn.onSubmit} noValidate>
      <h1>Welcome back</h1>
      <Field label="Email" name="email" type="email" autoComplete="username" />
      <Field label="Password" name="password" type="password" autoComplete="current-password" />
      <Problem text={signingIn.error} />
      <button type="submit" className="primary" disabled={signingIn.busy}>
        Sign in
      </button>
    </form>
  );
}
