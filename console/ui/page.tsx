import { ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { fromNow } from '../lib/format.ts';

interface Props {
  title: string;
  about?: ReactNode;
  parent?: { title: string; href: string };
  actions?: ReactNode;
  /** Takes the whole window, and leaves scrolling to its panels. */
  fills?: boolean;
  children: ReactNode;
}

export function Page({ title, about, parent, actions, fills, children }: Props): ReactNode {
  useEffect(() => {
    document.title = `${title} · BaaS`;
  }, [title]);
  return (
    <div className={fills ? 'page fills' : 'page'}>
      <header className="page-head">
        <div>
          <div className="page-title">
            {parent && (
              <>
                <a href={parent.href}>{parent.title}</a>
                <ChevronRight />
              </>
            )}
            <h1>{title}</h1>
          </div>
          {about && <p className="subtle">{about}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

export function Moment({ at }: { at: string }): ReactNode {
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()}>
      {fromNow(at)}
    </time>
  );
}

/** A row of figures. Those that are undefined are left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts card">
      {Object.entries(facts).map(
        ([name, value]) =>
          value !== undefined && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** A column whose name starts with `~` is left out of a narrow window. */
export function Table({ columns, children }: { columns: string[]; children: ReactNode }): ReactNode {
  return (
    <div className="card table">
      <table>
        <thead>
          <tr>
            {columns.map((name) => (
              <th key={name} scope="col" className={name.startsWith('~') ? 'optional' : undefined}>
                {name.replace(/^~/, '')}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
