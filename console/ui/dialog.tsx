import { X } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useId, useLayoutEffect, useRef } from 'react';
import { useAction } from '../lib/requests.ts';
import { Button } from './button.tsx';
import { ErrorNote } from './feedback.tsx';
import { type Fields, Form } from './form.tsx';

interface Props {
  title: string;
  size?: 'narrow' | 'wide' | 'picture';
  /** Prevents closing. */
  isHeld?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser keeps the focus inside, and gives it back afterwards. */
export function Dialog({ title, size = 'narrow', isHeld, onClose, children }: Props): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('input, select, textarea, [aria-current=true]')?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={`dialog ${size}`}
      aria-labelledby={titleId}
      closedby={isHeld ? 'none' : 'any'}
      onClose={onClose}
    >
      <header>
        <h2 id={titleId}>{title}</h2>
        <Button kind="quiet" icon={X} title="Close" disabled={isHeld} onClick={onClose} />
      </header>
      <div className="dialog-body stack">{children}</div>
    </dialog>
  );
}

interface FormProps extends Omit<Props, 'size' | 'isHeld'> {
  /** The label of the button. */
  verb: string;
  isDangerous?: boolean;
  /** Keeps Cancel available during `onSubmit`. Set it only if `onSubmit` undoes its work when its signal fires. */
  isCancellable?: boolean;
  /** The dialog closes when this resolves, and shows the error when it rejects. */
  onSubmit(field: Fields, signal: AbortSignal): Promise<unknown> | undefined;
}

export function FormDialog({ verb, isDangerous, isCancellable, onSubmit, children, ...dialog }: FormProps): ReactNode {
  const submit = useAction(async (signal, field: Fields) => {
    await onSubmit(field, signal);
    if (!signal.aborted) dialog.onClose();
  });
  const cancel = useEffectEvent(submit.cancel);
  useEffect(() => () => cancel(), []);
  const isHeld = submit.isBusy && !isCancellable;
  return (
    <Dialog {...dialog} isHeld={isHeld}>
      <Form className="stack" onSubmit={(field) => submit.run(field)}>
        {children}
        <ErrorNote error={submit.error} />
        <div className="row end">
          <Button disabled={isHeld} onClick={dialog.onClose}>
            Cancel
          </Button>
          <Button type="submit" kind={isDangerous ? 'danger' : 'primary'} isBusy={submit.isBusy}>
            {verb}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
