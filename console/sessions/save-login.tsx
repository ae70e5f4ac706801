import { type ReactNode, useState } from 'react';
import type { Project } from '../../agent/api/types.ts';
import { useApi } from '../lib/api.ts';
import { useGet } from '../lib/requests.ts';
import { FormDialog } from '../ui/dialog.tsx';
import { Note } from '../ui/feedback.tsx';
import { Field } from '../ui/field.tsx';
import { Moment } from '../ui/page.tsx';

interface Props {
  sessionId: string;
  /** The address of the tab that is shown, which may not be the one that programs act on. */
  url: string;
  onSaved(role: string): void;
  onClose(): void;
}

export function SaveLogin({ sessionId, url, onSaved, onClose }: Props): ReactNode {
  const api = useApi();
  const project = useGet<Project>('/api/qa/project');
  const [typed, setTyped] = useState('');
  const role = typed.toLowerCase();
  const origin = /^https?:/.test(url) ? new URL(url).origin : undefined;
  const replaced = project.data?.savedLogins.find((login) => login.role === role && login.url === origin);

  async function save(_field: unknown, signal: AbortSignal): Promise<void> {
    if (!origin) throw new Error('The session is on no page of an app. Take over, open the app and log in.');
    const state = await api.session(sessionId).getStorageState({ signal });
    await api.request('POST', '/api/qa/logins', { body: { role, state, url }, signal });
    onSaved(role);
  }
  return (
    <FormDialog
      title="Save this login for tests"
      verb={replaced ? 'Replace it' : 'Save'}
      isCancellable
      onSubmit={save}
      onClose={onClose}
    >
      <p className="subtle">
        Log in first, and stop on a page that only a logged-in user sees. The cookies and storage are tried in a new
        browser, and kept in <code>.baas/logins</code>, out of git.
      </p>
      <Field label="Role" hint="Tests name it in their login field.">
        {(control) => (
          <input
            {...control}
            placeholder="customer"
            autoComplete="off"
            required
            maxLength={40}
            pattern="(?!(?:[Nn][Oo][Nn][Ee])$)[A-Za-z\d][\w\-]*"
            title='Letters, digits and dashes, and not "none"'
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
        )}
      </Field>
      {replaced && (
        <Note tone="warn">
          This replaces the login {role} that was saved <Moment at={replaced.savedAt} />.
        </Note>
      )}
    </FormDialog>
  );
}
