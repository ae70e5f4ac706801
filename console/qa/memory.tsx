import { Brain, SearchX, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Remembered } from '../../agent/api/types.ts';
import { counted } from '../../util/format.ts';
import { useApi } from '../lib/api.ts';
import { useGet } from '../lib/requests.ts';
import { useKept } from '../lib/work.ts';
import { Button } from '../ui/button.tsx';
import { Code } from '../ui/code.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Disclosure } from '../ui/disclosure.tsx';
import { Badge, Empty, WhenLoaded } from '../ui/feedback.tsx';
import { matches, SearchBox } from '../ui/field.tsx';
import { keyed } from '../ui/keyed.ts';
import { Page } from '../ui/page.tsx';
import { Part } from './step.tsx';

export function Memory(): ReactNode {
  const api = useApi();
  const memory = useGet<Remembered[]>('/api/qa/memory');
  const [search, setSearch] = useKept('memory-search', '');
  const [doomed, setDoomed] = useState<Remembered>();
  const found = memory.data?.filter((item) => matches(search, item.id, item.product, ...wordsOf(item))) ?? [];
  const hasAny = Boolean(memory.data?.length);

  const kinOf = (item: Remembered): string[] =>
    memory.data?.flatMap((other) =>
      other.product === item.product && item.kin?.includes(other.id) ? wordsOf(other)[0] : [],
    ) ?? [];

  async function forget({ id, product }: Remembered): Promise<void> {
    const query = new URLSearchParams(product ? { product } : {});
    await api.request('DELETE', `/api/qa/memory/${encodeURIComponent(id)}?${query}`);
    await memory.reload();
  }

  return (
    <Page
      title="Memory"
      about="Steps that a model has worked out. They rerun, with their checks, without one."
      actions={hasAny && <SearchBox label="Search memory" value={search} onChange={setSearch} />}
    >
      <WhenLoaded from={memory}>
        {() => (
          <div className="card list">
            {found.map((item) => (
              <Item key={`${item.product}/${item.id}`} item={item} kin={kinOf(item)} onForget={() => setDoomed(item)} />
            ))}
            {hasAny && found.length === 0 && <Empty icon={SearchX} title="Nothing remembered matches" />}
            {!hasAny && (
              <Empty icon={Brain} title="Nothing is remembered yet">
                A step that a model works out is kept in <code>qa/memory</code>. Literal steps need no memory.
              </Empty>
            )}
          </div>
        )}
      </WhenLoaded>
      {doomed && (
        <FormDialog
          title="Forget this?"
          verb="Forget"
          isDangerous
          onSubmit={() => forget(doomed)}
          onClose={() => setDoomed(undefined)}
        >
          <strong>{wordsOf(doomed)[0]}</strong>
          <p className="subtle">Its file is deleted. The next run that needs it asks a model again.</p>
          <Wordings title="Its other wordings go with it" steps={kinOf(doomed)} />
        </FormDialog>
      )}
    </Page>
  );
}

function wordsOf({ id, entry }: Remembered): [title: string, detail: string] {
  if (!entry) return [`${id}.yaml`, 'This file cannot be read, so runs skip it.'];
  if (entry.kind === 'popup') return [entry.shows, 'A popup, closed when it is in the way'];
  const { step, page, checks, learnedIn } = entry;
  return [step, `On ${page.route} · ${counted(checks.length, 'check')} · from "${learnedIn.test}"`];
}

function Wordings({ title, steps }: { title: string; steps: string[] }): ReactNode {
  return <Part title={title}>{steps.length > 0 && keyed(steps).map(([key, step]) => <p key={key}>{step}</p>)}</Part>;
}

function Item({ item, kin, onForget }: { item: Remembered; kin: string[]; onForget(): void }): ReactNode {
  const { id, product, entry } = item;
  const [title, detail] = wordsOf(item);
  const step = entry?.kind === 'step' ? entry : undefined;
  const summary = (
    <>
      <div className="grow">
        <strong>{title}</strong>
        <small>{detail}</small>
      </div>
      {!entry && <Badge tone="bad">Damaged</Badge>}
      {step?.sameAs && <Badge>Reworded</Badge>}
      {step?.unproven && <Badge tone="warn">Unproven</Badge>}
      {product && <Badge>{product}</Badge>}
    </>
  );
  return (
    <Disclosure className="step" summary={summary}>
      <div className="stack evidence">
        <Wordings title="The same step in other words" steps={kin} />
        <Part title="Action">{step?.program && <Code>{step.program}</Code>}</Part>
        <Part title="Closed by">{entry?.kind === 'popup' && <pre className="code">{entry.close}</pre>}</Part>
        {keyed(step?.checks ?? []).map(([key, { claim, code }]) => (
          <Part key={key} title="Check">
            <p>{claim}</p>
            {code ? <Code>{code}</Code> : <small>Judged by eye</small>}
          </Part>
        ))}
        <div className="row between">
          <small>{['qa/memory', product, `${id}.yaml`].filter(Boolean).join('/')}</small>
          <Button icon={Trash2} onClick={onForget}>
            Forget
          </Button>
        </div>
      </div>
    </Disclosure>
  );
}
