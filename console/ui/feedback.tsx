import { CircleAlert, CircleCheck, Info, LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react';
import { type ReactNode, use } from 'react';
import { ApiContext, hasStatus } from '../lib/api.ts';
import type { Loaded } from '../lib/requests.ts';
import { wordingOf } from '../lib/wording.ts';
import { Button } from './button.tsx';
import { keyed } from './keyed.ts';

export type Tone = 'good' | 'bad' | 'warn' | 'info' | 'muted';

const toneIcons = { good: CircleCheck, bad: CircleAlert, warn: TriangleAlert, info: Info, muted: Info };

export function Note({ tone, children, action }: { tone: Tone; children: ReactNode; action?: ReactNode }): ReactNode {
  const Icon = toneIcons[tone];
  return (
    <div className={`note ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon />
      <div className="note-text">{children}</div>
      {action}
    </div>
  );
}

export function Warnings({ warnings }: { warnings: string[] }): ReactNode {
  return keyed(warnings).map(([key, warning]) => (
    <Note key={key} tone="warn">
      {warning}
    </Note>
  ));
}

export function ErrorNote({ error, retry }: { error?: Error; retry?: () => void }): ReactNode {
  const api = use(ApiContext);
  if (!error) return null;
  const { message, hint } = wordingOf(error);
  const action =
    api && hasStatus(error, 401) ? (
      <Button onClick={() => api.account.signInAgain(error)}>Sign in again</Button>
    ) : (
      retry && <Button onClick={retry}>Try again</Button>
    );
  return (
    <Note tone="bad" action={action}>
      <strong>{message}</strong>
      {hint && <p>{hint}</p>}
    </Note>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Icon, title, children, action }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <span className="empty-icon">
        <Icon />
      </span>
      <h2>{title}</h2>
      {children && <p>{children}</p>}
      {action}
    </div>
  );
}

export function Waiting({ children = 'Loading', action }: { children?: string; action?: ReactNode }): ReactNode {
  return (
    <div className="waiting" role="status">
      <LoaderCircle className="spin" />
      {children}…{action}
    </div>
  );
}

/** Shows what was loaded, or why there is nothing. Data that could not be refreshed stays, below the error. */
export function WhenLoaded<Data>({
  from,
  children,
}: {
  from: Loaded<Data>;
  children(data: Data): ReactNode;
}): ReactNode {
  return (
    <>
      <ErrorNote
        error={from.error}
        retry={hasStatus(from.error, 403) || hasStatus(from.error, 404) ? undefined : from.reload}
      />
      {from.data !== undefined ? children(from.data) : !from.error && <Waiting />}
    </>
  );
}

export function Badge({ tone = 'muted', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}
