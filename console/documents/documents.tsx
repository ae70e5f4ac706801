import { FileUp } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { BaasError } from '../../sdk/index.ts';
import { withScheme } from '../lib/format.ts';
import { useDraft, useKept } from '../lib/work.ts';
import { Button } from '../ui/button.tsx';
import { Badge, Empty, ErrorNote, Waiting } from '../ui/feedback.tsx';
import { Form } from '../ui/form.tsx';
import { keyed } from '../ui/keyed.ts';
import { Page } from '../ui/page.tsx';
import { type Item, nameOf, type Source, useConversions } from './conversions.ts';
import { Result } from './result.tsx';

export function Documents(): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const [address, setAddress] = useDraft('document-address');
  const [article, setArticle] = useKept('document-article', false);
  const [chosen, choose] = useKept('document-chosen', 0);
  const { items, convert, unlock, cancel } = useConversions({ article });
  const shown = items[chosen] ?? items[0];

  function start(sources: Source[]): void {
    choose(0);
    convert(sources);
  }
  const isDragging = useDroppedFiles(start);
  const chooseFiles = (
    <Button kind="primary" icon={FileUp} onClick={() => picker.current?.click()}>
      Choose files
    </Button>
  );

  return (
    <Page fills title="Documents" about="Turn files or a web page into Markdown." actions={shown && chooseFiles}>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          if (target.files?.length) start([...target.files]);
          target.value = '';
        }}
      />
      <Form className="row" onSubmit={(field) => start([withScheme(field('url'))])}>
        <input
          className="grow"
          name="url"
          aria-label="Address of a document or page"
          placeholder="https://example.com/report.pdf"
          required
          value={address}
          onChange={({ target }) => setAddress(target.value)}
        />
        <label className="check">
          <input type="checkbox" checked={article} onChange={({ target }) => setArticle(target.checked)} />
          Only a page's main content
        </label>
        <Button type="submit">Convert</Button>
      </Form>
      {shown && !isDragging ? (
        <div className={items.length > 1 ? 'browse' : 'browse alone'}>
          {items.length > 1 && (
            <nav className="card picker" aria-label="Files">
              {keyed(items).map(([index, item]) => (
                <button key={index} type="button" aria-current={item === shown} onClick={() => choose(index)}>
                  <span className="clamp">{nameOf(item.source)}</span>
                  <span className="row">
                    <StateBadge {...item} />
                  </span>
                </button>
              ))}
            </nav>
          )}
          <div key={chosen} className="stack">
            <Shown item={shown} onPassword={(password) => unlock(shown, password)} onCancel={cancel} />
          </div>
        </div>
      ) : (
        <div className={isDragging ? 'drop-zone over' : 'drop-zone'}>
          <Empty icon={FileUp} title="Drop files here" action={chooseFiles}>
            PDF, Word, Excel, PowerPoint, OpenDocument, RTF, mail, images, HTML, CSV or text.
          </Empty>
        </div>
      )}
    </Page>
  );
}

function StateBadge({ result, error }: Item): ReactNode {
  if (result) return <Badge tone="info">{result.format}</Badge>;
  return error ? <Badge tone="bad">Not converted</Badge> : <Badge>Waiting</Badge>;
}

interface ShownProps {
  item: Item;
  onPassword(password: string): void;
  onCancel(): void;
}

function Shown({ item: { source, result, error }, onPassword, onCancel }: ShownProps): ReactNode {
  if (result) return <Result source={source} {...result} />;
  if (!error) {
    return (
      <div className="drop-zone">
        <Waiting action={<Button onClick={onCancel}>Cancel</Button>}>{`Converting ${nameOf(source)}`}</Waiting>
      </div>
    );
  }
  return (
    <section className="card padded stack" aria-label="Result">
      <h2>{nameOf(source)} was not converted</h2>
      <ErrorNote error={error} />
      {error instanceof BaasError && error.code === 'DOCUMENT_ENCRYPTED' && (
        <Form className="row" onSubmit={(field) => onPassword(field('password', { isExact: true }))}>
          <input type="password" name="password" aria-label="Password" placeholder="The document's password" required />
          <Button type="submit">Open</Button>
        </Form>
      )}
    </section>
  );
}

/** The whole window accepts drops. Otherwise the browser would open a file dropped outside the zone. */
function useDroppedFiles(onFiles: (files: File[]) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  const receive = useEffectEvent(onFiles);
  useEffect(() => {
    const leaving = new AbortController();
    const follow = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setDragging(event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null));
      const files = event.type === 'drop' ? [...event.dataTransfer.files] : [];
      if (files.length > 0) receive(files);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, follow, leaving);
    return () => leaving.abort();
  }, []);
  return isDragging;
}
