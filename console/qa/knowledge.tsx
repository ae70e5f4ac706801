import { BookOpen, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { KnowledgeItem } from '../../agent/api/types.ts';
import { useApi } from '../lib/api.ts';
import { useGet } from '../lib/requests.ts';
import { goTo, linkTo } from '../lib/router.ts';
import { Button } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Badge, Empty, type Tone, WhenLoaded } from '../ui/feedback.tsx';
import { Field } from '../ui/field.tsx';
import { Page } from '../ui/page.tsx';
import { FileEditor } from './file-editor.tsx';
import { useProject } from './project.tsx';
import { runName } from './verdict.tsx';

const tones: Record<string, Tone> = { fact: 'good', caution: 'warn', procedure: 'info', damaged: 'bad' };

const routeOf = (id: string): string => `/api/qa/knowledge/${encodeURIComponent(id)}`;

export function Knowledge({ id }: { id?: string }): ReactNode {
  const items = useGet<KnowledgeItem[]>('/api/qa/knowledge');
  const [isCreating, setCreating] = useState(false);
  const shown = id ?? items.data?.[0]?.id;
  const create = (
    <Button kind="primary" icon={Plus} onClick={() => setCreating(true)}>
      New note
    </Button>
  );
  return (
    <Page
      fills
      title="Knowledge"
      about="What the model is told about your app: your notes, and what runs have taught."
      actions={shown && create}
    >
      <WhenLoaded from={items}>
        {(all) =>
          shown === undefined ? (
            <div className="card">
              <Empty icon={BookOpen} title="The model knows nothing of your app yet" action={create}>
                Write down its pages, terms and rules. <code>baas knowledge add</code> takes in a manual.
              </Empty>
            </div>
          ) : (
            <div className="browse">
              <nav className="card picker" aria-label="Files">
                {all.map((item) => (
                  <a key={item.id} href={linkTo('knowledge', item.id)} aria-current={item.id === shown}>
                    <span className="clamp">{item.title}</span>
                    <span className="row">
                      <Badge tone={tones[item.kind]}>{item.kind}</Badge>
                      <small>{item.product}</small>
                    </span>
                  </a>
                ))}
              </nav>
              <Item key={shown} id={shown} item={all.find((item) => item.id === shown)} onChange={items.reload} />
            </div>
          )
        }
      </WhenLoaded>
      {isCreating && <NewNote onChange={items.reload} onClose={() => setCreating(false)} />}
    </Page>
  );
}

function Item({ id, item, onChange }: { id: string; item?: KnowledgeItem; onChange(): Promise<void> }): ReactNode {
  const api = useApi();
  const file = useGet<{ text: string }>(routeOf(id));
  const [isDeleting, setDeleting] = useState(false);
  const name = `qa/knowledge/${id}`;
  const source = item?.source;

  async function remove(): Promise<void> {
    await api.request('DELETE', routeOf(id));
    goTo('knowledge');
    await onChange();
  }

  return (
    <div className="stack">
      <WhenLoaded from={file}>
        {({ text }) => (
          <FileEditor
            name={name}
            route={routeOf(id)}
            stored={text}
            reload={async () => void (await Promise.all([file.reload(), onChange()]))}
            actions={<Button kind="quiet" icon={Trash2} title="Delete" onClick={() => setDeleting(true)} />}
            footer={
              source?.run && (
                <span>
                  Learned from "{source.test}" in <a href={linkTo('runs', source.run)}>{runName(source.run)}</a>
                </span>
              )
            }
          />
        )}
      </WhenLoaded>
      {isDeleting && (
        <FormDialog
          title="Delete this file?"
          verb="Delete"
          isDangerous
          onSubmit={remove}
          onClose={() => setDeleting(false)}
        >
          <p>{name}</p>
        </FormDialog>
      )}
    </div>
  );
}

function NewNote({ onChange, onClose }: { onChange(): Promise<void>; onClose(): void }): ReactNode {
  const api = useApi();
  const products = [...new Set(useProject().targets.flatMap(({ product }) => product ?? []))];
  async function create(field: (name: string) => string): Promise<void> {
    const stem = field('title')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu);
    const id = [field('product'), `${stem?.slice(0, 8).join('-') ?? 'note'}.md`].filter(Boolean).join('/');
    await api.request('PUT', routeOf(id), { body: { text: `# ${field('title')}\n\n`, was: null } });
    await onChange();
    goTo('knowledge', id);
  }
  return (
    <FormDialog title="New note" verb="Create" onSubmit={create} onClose={onClose}>
      <Field
        label="Title"
        hint='Notes called "App" and "Policies" are shown for every step. Others are when their words fit.'
      >
        {(control) => <input {...control} name="title" autoComplete="off" maxLength={80} required />}
      </Field>
      {products.length > 0 && (
        <Field label="Product">
          {(control) => (
            <select {...control} name="product">
              {products.map((product) => (
                <option key={product}>{product}</option>
              ))}
            </select>
          )}
        </Field>
      )}
    </FormDialog>
  );
}
