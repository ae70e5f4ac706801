import { type ReactNode, useState } from 'react';
import type { Edit } from '../../agent/api/types.ts';
import { hasStatus, useApi } from '../lib/api.ts';
import { useAction } from '../lib/requests.ts';
import { useDraft } from '../lib/work.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNote } from '../ui/feedback.tsx';

interface Props {
  /** The file's path in the project. */
  name: string;
  /** The route that takes an `Edit`. */
  route: string;
  /** Null when there is no file yet. */
  stored: string | null;
  /** The initial text of a new file. */
  template?: string;
  actions?: ReactNode;
  footer?: ReactNode;
  reload(): Promise<void>;
}

interface Draft extends Edit {
  /** The texts of earlier saves. If a reply was lost, the file holds one of them, and that is no conflict. */
  sent?: string[];
}

/** Unsaved changes survive leaving the page. They keep the text that they were based on, to detect conflicts. */
export function FileEditor({ name, route, stored, template = '', actions, footer, reload }: Props): ReactNode {
  const api = useApi();
  const [draft, setDraft] = useDraft(`edit:${name}`);
  const [wasSaved, setSaved] = useState(false);
  const edit: Draft = draft ? JSON.parse(draft) : { text: stored ?? template, was: stored };

  async function save({ text, was, sent = [] }: Draft): Promise<void> {
    setDraft(JSON.stringify({ text, was, sent: [...new Set([...sent, text])] }));
    let conflict: unknown;
    for (const old of [was, ...sent]) {
      try {
        return await api.request('PUT', route, { body: { text, was: old } });
      } catch (error) {
        if (!hasStatus(error, 409)) throw error;
        conflict ??= error;
      }
    }
    throw conflict;
  }

  const finish = useAction(async (_signal, keeps: boolean) => {
    if (keeps) await save(edit);
    await reload();
    setDraft('');
    setSaved(keeps);
  });

  return (
    <section className="card panel file-editor" aria-label="Editor">
      <header className="panel-head">
        <h2>{name}</h2>
        <div className="row">
          <small role="status">{draft ? 'Not saved' : wasSaved && 'Saved'}</small>
          {draft ? (
            <Button kind="quiet" onClick={() => finish.run(false)}>
              Discard
            </Button>
          ) : (
            actions
          )}
          <Button kind="primary" disabled={!draft} isBusy={finish.isBusy} onClick={() => finish.run(true)}>
            Save
          </Button>
        </div>
      </header>
      <ErrorNote error={finish.error} />
      <textarea
        aria-label={`Text of ${name}`}
        spellCheck={false}
        readOnly={finish.isBusy}
        value={edit.text}
        onChange={({ target }) => setDraft(JSON.stringify({ ...edit, text: target.value }))}
        onKeyDown={(event) => {
          if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
          event.preventDefault();
          if (draft) finish.run(true);
        }}
      />
      {footer && <footer className="panel-foot">{footer}</footer>}
    </section>
  );
}
