import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Conversion } from '../../sdk/index.ts';
import { counted, duration } from '../../util/format.ts';
import { saveAs } from '../lib/files.ts';
import { fileSize } from '../lib/format.ts';
import { Button, CopyButton } from '../ui/button.tsx';
import { Badge, Warnings } from '../ui/feedback.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { nameOf, type Source } from './conversions.ts';
import { Markdown } from './markdown.tsx';

/** Showing all of a long spreadsheet would freeze the tab. Copy and Download are not cut. */
const longestShown = 200_000;

export function Result({
  source,
  markdown,
  format,
  warnings,
  ms,
}: Conversion & { source: Source; ms: number }): ReactNode {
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
      <Warnings warnings={notes} />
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
