import { RotateCcw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Prompt } from '../../agent/api/types.ts';
import { useApi } from '../lib/api.ts';
import { useGet } from '../lib/requests.ts';
import { linkTo } from '../lib/router.ts';
import { Button } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Badge, WhenLoaded } from '../ui/feedback.tsx';
import { Page } from '../ui/page.tsx';
import { FileEditor } from './file-editor.tsx';

export function Prompts({ id }: { id?: string }): ReactNode {
  const prompts = useGet<Prompt[]>('/api/qa/prompts');
  const shown = prompts.data?.find(({ role }) => role === id) ?? prompts.data?.[0];
  return (
    <Page fills title="Prompts" about="The instructions of each role that a model plays.">
      <WhenLoaded from={prompts}>
        {(all) => (
          <div className="browse">
            <nav className="card picker" aria-label="Roles">
              {all.map(({ role, purpose, own }) => (
                <a key={role} href={linkTo('prompts', role)} aria-current={role === shown?.role}>
                  <span className="row between">
                    {role.replace(/^./, (letter) => letter.toUpperCase())}
                    {own !== undefined && <Badge tone="info">Edited</Badge>}
                  </span>
                  <small>{purpose}</small>
                </a>
              ))}
            </nav>
            {shown && <Editor key={shown.role} {...shown} reload={prompts.reload} />}
          </div>
        )}
      </WhenLoaded>
    </Page>
  );
}

function Editor({ role, builtIn, own, reload }: Prompt & { reload(): Promise<void> }): ReactNode {
  const api = useApi();
  const [isResetting, setResetting] = useState(false);
  const route = `/api/qa/prompts/${role}`;
  const reset = (
    <Button kind="quiet" icon={RotateCcw} onClick={() => setResetting(true)}>
      Reset
    </Button>
  );
  return (
    <div className="stack">
      <FileEditor
        name={`qa/prompts/${role}.md`}
        route={route}
        stored={own ?? null}
        template={builtIn}
        reload={reload}
        actions={own !== undefined && reset}
        footer={
          <p>
            {own === undefined && 'This is the built-in text. '}
            Write <code>{'{{default}}'}</code> in its place to add to it, and still get its updates.
          </p>
        }
      />
      {isResetting && (
        <FormDialog
          title="Go back to the built-in prompt?"
          verb="Reset"
          isDangerous
          onSubmit={() => api.request('DELETE', route).then(reload)}
          onClose={() => setResetting(false)}
        >
          <p>Your text for the {role} is deleted.</p>
        </FormDialog>
      )}
    </div>
  );
}
