// A run's files need the Authorization header, which an `<img>` cannot send, so they are fetched.
import { Download, Play } from 'lucide-react';
import { createContext, type ReactNode, use, useEffect, useState } from 'react';
import { useApi } from '../lib/api.ts';
import { saveAs } from '../lib/files.ts';
import { useAction } from '../lib/requests.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNote } from '../ui/feedback.tsx';
import { Picture } from '../ui/picture.tsx';

export const RunIdContext = createContext('');

function usePathOf(file: string): string {
  return `/api/qa/runs/${use(RunIdContext)}/files/${encodeURIComponent(file.replace(/^files\//, ''))}`;
}

/** An object URL for the file, valid until unmount. Undefined while it loads, and null if that failed. */
function useSourceOf(file: string, type: string): string | null | undefined {
  const api = useApi();
  const path = usePathOf(file);
  const [src, setSrc] = useState<string | null>();
  useEffect(() => {
    const leaving = new AbortController();
    api.file(path, leaving.signal).then(
      (content) => {
        const url = URL.createObjectURL(new Blob([content], { type }));
        leaving.signal.addEventListener('abort', () => URL.revokeObjectURL(url));
        setSrc(url);
      },
      () => leaving.signal.aborted || setSrc(null),
    );
    return () => leaving.abort();
  }, [api, path, type]);
  return src;
}

export function Video({ file }: { file: string }): ReactNode {
  const [isWanted, setWanted] = useState(false);
  if (isWanted) return <Player file={file} />;
  return (
    <div className="row">
      <Button icon={Play} onClick={() => setWanted(true)}>
        Watch the video
      </Button>
    </div>
  );
}

function Player({ file }: { file: string }): ReactNode {
  const src = useSourceOf(file, 'video/webm');
  if (src === null) return <p>The video could not be loaded.</p>;
  return <video aria-label="Video of the test" src={src} controls autoPlay muted />;
}

export function Screenshot({ name, page }: { name: string; page: { url: string; screenshot: string } }): ReactNode {
  const src = useSourceOf(page.screenshot, page.screenshot.endsWith('.png') ? 'image/png' : 'image/jpeg');
  return <Picture name={name} caption={src === null ? 'could not be loaded' : page.url} src={src ?? undefined} />;
}

export function DownloadedFile({ name, file }: { name: string; file: string }): ReactNode {
  const api = useApi();
  const path = usePathOf(file);
  const save = useAction(async () => saveAs(name, await api.file(path)));
  return (
    <div className="row">
      <Button icon={Download} isBusy={save.isBusy} onClick={() => save.run()}>
        {name}
      </Button>
      <ErrorNote error={save.error} />
    </div>
  );
}
