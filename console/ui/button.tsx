import { Check, Copy, LoaderCircle, type LucideIcon, X } from 'lucide-react';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { copyText } from '../lib/files.ts';

interface Props extends ComponentProps<'button'> {
  kind?: 'primary' | 'plain' | 'quiet' | 'danger';
  icon?: LucideIcon;
  /** Ignores clicks without setting `disabled`, which would drop the focus. */
  isBusy?: boolean;
}

export function Button({ kind = 'plain', icon: Icon, isBusy, children, onClick, ...rest }: Props): ReactNode {
  return (
    <button
      type="button"
      className={`button ${kind}${children ? '' : ' icon-only'}`}
      aria-label={children ? undefined : rest.title}
      aria-disabled={isBusy || undefined}
      onClick={isBusy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {isBusy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

const copyStates = {
  ready: { icon: Copy, label: 'Copy' },
  copied: { icon: Check, label: 'Copied' },
  refused: { icon: X, label: 'Not copied' },
};

export function CopyButton({ text, kind }: { text: string; kind?: Props['kind'] }): ReactNode {
  const [{ icon, label }, setState] = useState(copyStates.ready);
  async function copy(): Promise<void> {
    setState(
      await copyText(text).then(
        () => copyStates.copied,
        () => copyStates.refused,
      ),
    );
    setTimeout(() => setState(copyStates.ready), 2_000);
  }
  return (
    <Button kind={kind} icon={icon} onClick={copy} aria-live="polite">
      {label}
    </Button>
  );
}
