import { X } from 'lucide-react';
import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { useAction } from '../lib/requests.ts';
import { Button } from './button.tsx';
import { ErrorNote } from './feedback.tsx';

interface Props {
  title: string;
  size?: 'narrow' | 'wide' | 'picture';
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser keeps the focus inside, and gives it back afterwards. */
export function Dialog({ title, size = 'narrow', onClose, children }: Props): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('input, select, [aria-current=true]')?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={ref} className={`dialog ${size}`} aria-labelledby={titleId} closedby="any" onClose={onClose}>
      <header>
        <h2 id={titleId}>{title}</h2>
        <Button kind="quiet" icon={X} title="Close" onClick={onClose} />
      </header>
      <div className="dialog-body stack">{children}</div>
    </dialog>
  );
}

interface FormProps extends Omit<Props, 'size'> {
  /** The label of the button. */
  verb: string;
  isDangerous?: boolean;
  /** The dialog closes when this resolves, and shows the error when it rejects. */
  onSubmit(field: (name: string, options?: { isExact: boolean }) => string): Promise<unknown>;
}

export function FormDialog({ verb, isDangerous, onSubmit, children, ...dialog }: FormProps): ReactNode {
  const submit = useAction(async (_signal, form: FormData) => {
    await onSubmit((name, options) => {
      const value = String(form.get(name) ?? '');
      return options?.isExact ? value : value.trim();
    });
    dialog.onClose();
  });
  return (
    <Dialog {...dialog}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          submit.run(new FormData(event.currentTarget));
        }}
      >
        {children}
        <ErrorNote error={submit.error} />
        <div className="row end">
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button type="submit" kind={isDangerous ? 'danger' : 'primary'} isBusy={submit.isBusy}>
            {verb}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
