import { LogOut, MapPinOff, Menu, X } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { Api, ApiContext, useApi } from '../lib/api.ts';
import { linkTo, usePlace } from '../lib/router.ts';
import { Button } from '../ui/button.tsx';
import { Empty } from '../ui/feedback.tsx';
import { Boundary } from './boundary.tsx';
import { storedKey, storeKey } from './key.ts';
import { groups, type Section } from './sections.ts';
import { SignIn } from './sign-in.tsx';
import { ThemeSwitch } from './theme.tsx';

export function App(): ReactNode {
  const [key, setKey] = useState(storedKey);
  const api = useMemo(() => {
    const signOut = (): void => {
      storeKey(undefined);
      setKey(undefined);
    };
    return key && new Api(key, signOut);
  }, [key]);
  return api ? (
    <ApiContext value={api}>
      <Shell />
    </ApiContext>
  ) : (
    <SignIn onSignIn={setKey} />
  );
}

function Shell(): ReactNode {
  const [path = 'playground', id] = usePlace();
  const section = groups.flatMap(({ sections }) => sections).find((candidate) => candidate.path === path);
  const place = section?.itemPage ? `${path}/${id}` : path;
  const main = useRef<HTMLElement>(null);
  const shownPlace = useRef(place);
  // As after a real navigation, the keyboard and a screen reader go on from the top of the new page.
  useEffect(() => {
    if (shownPlace.current === place) return;
    shownPlace.current = place;
    main.current?.scrollTo(0, 0);
    main.current?.focus();
  }, [place]);

  return (
    <div className="shell">
      <button type="button" className="button skip" onClick={() => main.current?.focus()}>
        Skip to the content
      </button>
      <Sidebar current={path} />
      <main ref={main} tabIndex={-1}>
        <Boundary key={place}>{pageOf(section, id)}</Boundary>
      </main>
    </div>
  );
}

function pageOf(section: Section | undefined, id: string | undefined): ReactNode {
  if (section?.itemPage && id !== undefined) return <section.itemPage id={id} />;
  if (section) return <section.page id={id} />;
  return <Empty icon={MapPinOff} title="There is no such page" action={<a href={linkTo()}>Go to the playground</a>} />;
}

function Sidebar({ current }: { current: string }): ReactNode {
  const api = useApi();
  const [isOpen, setOpen] = useState(false);
  return (
    <aside className={isOpen ? 'sidebar open' : 'sidebar'}>
      <div className="brand">
        <span className="logo" />
        BaaS
        <Button
          kind="quiet"
          icon={isOpen ? X : Menu}
          title="Menu"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        />
      </div>
      <nav aria-label="Main">
        {groups.map(({ title, sections }) => (
          <section key={title} aria-label={title}>
            <p className="eyebrow">{title}</p>
            {sections.map(({ path, title, icon: Icon }) => (
              <a
                key={path}
                href={linkTo(path)}
                aria-current={path === current ? 'page' : undefined}
                onClick={() => setOpen(false)}
              >
                <Icon />
                {title}
              </a>
            ))}
          </section>
        ))}
      </nav>
      <footer>
        <ThemeSwitch />
        <Button kind="quiet" icon={LogOut} title="Sign out" onClick={api.signOut} />
      </footer>
    </aside>
  );
}
