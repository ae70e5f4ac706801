import { CircleAlert, CircleCheck, Info, LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react';
import { type ReactNode, use } from 'react';
import { BaasError, ConnectionError } from '../../sdk/index.ts';
import { ApiContext, hasStatus } from '../lib/api.ts';
import type { Loaded } from '../lib/requests.ts';
import { Button } from './button.tsx';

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

export function ErrorNote({ error, retry }: { error?: Error; retry?: () => void }): ReactNode {
  const api = use(ApiContext);
  if (!error) return null;
  if (api && hasStatus(error, 401)) {
    return (
      <Note tone="bad" action={<Button onClick={api.signOut}>Sign in again</Button>}>
        <strong>{error.message}</strong>
      </Note>
    );
  }
  const isOffline = error instanceof ConnectionError;
  const hint = isOffline ? 'See whether "baas serve" is still running.' : error instanceof BaasError && error.hint;
  return (
    <Note tone="bad" action={retry && <Button onClick={retry}>Try again</Button>}>
      <strong>{isOffline ? 'The server does not answer.' : error.message}</strong>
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

export function Waiting({ children = 'Loading' }: { children?: string }): ReactNode {
  return (
    <div className="waiting" role="status">
      <LoaderCircle className="spin" />
      {children}…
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
      <ErrorNote error={from.error} retry={hasStatus(from.error, 403) ? undefined : from.reload} />
      {from.data !== undefined ? children(from.data) : !from.error && <Waiting />}
    </>
  );
}

export function Badge({ tone = 'muted', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}
