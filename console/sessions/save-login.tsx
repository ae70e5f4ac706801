import type { ReactNode } from 'react';
import { hasStatus, useApi } from '../lib/api.ts';
import { FormDialog } from '../ui/dialog.tsx';
import { Field } from '../ui/field.tsx';

interface Props {
  sessionId: string;
  /** Of the tab that is shown, which may not be the one that programs act on. */
  url: string;
  onSaved(role: string): void;
  onClose(): void;
}

export function SaveLogin({ sessionId, url, onSaved, onClose }: Props): ReactNode {
  const api = useApi();
  async function save(field: (name: string) => string): Promise<void> {
    const state = await api.session(sessionId).getStorageState();
    await api.request('POST', '/api/qa/logins', { body: { role: field('role'), state, url } }).catch((error) => {
      throw hasStatus(error, 403)
        ? new Error('Saving a login takes the API key, or a token with the admin scope.')
        : error;
    });
    onSaved(field('role').toLowerCase());
  }
  return (
    <FormDialog title="Save this login for tests" verb="Save" onSubmit={save} onClose={onClose}>
      <p className="subtle">
        Log in first, and stop on a page that only a logged-in user sees. The cookies and storage are tried in a new
        browser, and kept in <code>.baas/logins</code>, out of git.
      </p>
      <Field label="Role" hint="Tests name it in their login field.">
        {(control) => <input {...control} name="role" placeholder="customer" autoComplete="off" required />}
      </Field>
    </FormDialog>
  );
}
