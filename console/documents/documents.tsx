import { Download, FileUp } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { BaasError, type Conversion } from '../../sdk/index.ts';
import { useApi } from '../lib/api.ts';
import { saveAs } from '../lib/files.ts';
import { counted, duration, fileSize, withScheme } from '../lib/format.ts';
import { useAction } from '../lib/requests.ts';
import { Button, CopyButton } from '../ui/button.tsx';
import { Badge, Empty, ErrorNote, Note, Waiting } from '../ui/feedback.tsx';
import { keyed } from '../ui/keyed.ts';
import { Page } from '../ui/page.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { Markdown } from './markdown.tsx';

/** A file, or the address of one. */
type Source = File | string;
type Converted = Conversion & { source: Source; ms: number };

/** A long spreadsheet would freeze the tab. Copy and Download give all of it. */
const longestShown = 200_000;

export function Documents(): ReactNode {
  const api = useApi();
  const picker = useRef<HTMLInputElement>(null);
  const [source, setSource] = useState<Source>();
  const [article, setArticle] = useState(false);
  const [converted, setConverted] = useState<Converted>();

  const convert = useAction(async (signal, given: Source, password?: string) => {
    setSource(given);
    setConverted(undefined);
    const startedAt = performance.now();
    const input =
      typeof given === 'string'
        ? { url: given }
        : { name: given.name, bytes: new Uint8Array(await given.arrayBuffer()) };
    const conversion = await api.convert(input, { article, password, signal });
    setConverted({ ...conversion, source: given, ms: performance.now() - startedAt });
  });
  const isDragging = useDroppedFile(convert.run);
  const isLocked = convert.error instanceof BaasError && convert.error.code === 'DOCUMENT_ENCRYPTED';
  const chooseFile = (
    <Button kind="primary" icon={FileUp} onClick={() => picker.current?.click()}>
      Choose a file
    </Button>
  );

  return (
    <Page fills title="Documents" about="Turn a file or a web page into Markdown." actions={converted && chooseFile}>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) convert.run(target.files[0]);
          target.value = '';
        }}
      />
      <form className="row" action={(form) => void convert.run(withScheme(String(form.get('url')).trim()))}>
        <input
          className="grow"
          name="url"
          aria-label="Address of a document or page"
          placeholder="https://example.com/report.pdf"
          defaultValue={typeof source === 'string' ? source : ''}
          required
        />
        <label className="check">
          <input type="checkbox" defaultChecked={article} onChange={({ target }) => setArticle(target.checked)} />
          Only a page's main content
        </label>
        <Button type="submit">Convert</Button>
      </form>
      <ErrorNote error={convert.error} />
      {isLocked && source && (
        <form className="row" action={(form) => void convert.run(source, String(form.get('password')))}>
          <input type="password" name="password" aria-label="Password" placeholder="The document's password" required />
          <Button type="submit">Open</Button>
        </form>
      )}
      {converted && !isDragging ? (
        <Result {...converted} />
      ) : (
        <div className={isDragging ? 'drop-zone over' : 'drop-zone'}>
          {convert.isBusy && source ? (
            <Waiting>{`Converting ${nameOf(source)}`}</Waiting>
          ) : (
            <Empty icon={FileUp} title="Drop a file here" action={chooseFile}>
              PDF, Word, Excel, PowerPoint, OpenDocument, RTF, HTML, CSV or text.
            </Empty>
          )}
        </div>
      )}
    </Page>
  );
}

function Result({ source, markdown, format, warnings, ms }: Converted): ReactNode {
  const shown = markdown.slice(0, longestShown);
  const fileName = typeof source === 'string' ? 'document' : source.name.replace(/\.[^.]*$/, '');
  const facts = [
    typeof source !== 'string' && fileSize(source.size),
    counted(markdown.length, 'character'),
    duration(ms),
  ];
  const notes =
    shown === markdown ? warnings : [...warnings, 'Only the start is shown. Copy or download it for the rest.'];
  return (
    <>
      {keyed(notes).map(([key, note]) => (
        <Note key={key} tone="warn">
          {note}
        </Note>
      ))}
      <section className="card panel" aria-label="Result">
        <header className="panel-head">
          <div className="row">
            <h2>{nameOf(source)}</h2>
            <Badge tone="info">{format}</Badge>
            <span className="subtle">{facts.filter(Boolean).join(' · ')}</span>
          </div>
          <div className="row">
            <CopyButton kind="quiet" text={markdown} />
            <Button kind="quiet" icon={Download} onClick={() => saveAs(`${fileName}.md`, markdown)}>
              Download
            </Button>
          </div>
        </header>
        <Tabs
          label="View"
          tabs={[
            { name: 'Markdown', content: <pre className="code bare">{shown}</pre> },
            { name: 'Preview', content: <Markdown>{shown}</Markdown> },
          ]}
        />
      </section>
    </>
  );
}

/** The whole window takes the drop: a near miss would make the browser leave the console for the file. */
function useDroppedFile(onFile: (file: File) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  const receive = useEffectEvent(onFile);
  useEffect(() => {
    const leaving = new AbortController();
    const follow = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setDragging(event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null));
      const [file] = event.type === 'drop' ? event.dataTransfer.files : [];
      if (file) receive(file);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, follow, leaving);
    return () => leaving.abort();
  }, []);
  return isDragging;
}

function nameOf(source: Source): string {
  return typeof source === 'string' ? source : source.name;
}
