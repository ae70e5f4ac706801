import { type ReactNode, useState } from 'react';
import { Dialog } from './dialog.tsx';

/** A screenshot that opens at full size. Without `src` it is a placeholder. */
export function Picture({ src, name, caption }: { src?: string; name: string; caption?: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <figure className="screenshot">
      <button type="button" aria-label={`Enlarge ${name}`} disabled={!src} onClick={() => setOpen(true)}>
        {src && <img src={src} alt={name} />}
      </button>
      <figcaption>
        <strong>{name}</strong> {caption}
      </figcaption>
      {isOpen && (
        <Dialog title={name} size="picture" onClose={() => setOpen(false)}>
          <img src={src} alt={name} />
        </Dialog>
      )}
    </figure>
  );
}
