// The files of a run. They take the key, which an `<img>` cannot send, so they are fetched.
import { Download } from 'lucide-react';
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

export function Screenshot({ name, page }: { name: string; page: { url: string; screenshot: string } }): ReactNode {
  const api = useApi();
  const path = usePathOf(page.screenshot);
  const [src, setSrc] = useState<string | null>();
  useEffect(() => {
    const leaving = new AbortController();
    api.file(path, leaving.signal).then(
      (file) => {
        const url = URL.createObjectURL(new Blob([file], { type: path.endsWith('.png') ? 'image/png' : 'image/jpeg' }));
        leaving.signal.addEventListener('abort', () => URL.revokeObjectURL(url));
        setSrc(url);
      },
      () => leaving.signal.aborted || setSrc(null),
    );
    return () => leaving.abort();
  }, [api, path]);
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
