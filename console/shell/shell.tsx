import { Lock, LogOut, MapPinOff, Menu, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useApi } from '../lib/api.ts';
import { linkTo, usePlace } from '../lib/router.ts';
import { Button } from '../ui/button.tsx';
import { Empty } from '../ui/feedback.tsx';
import { Page } from '../ui/page.tsx';
import { Boundary } from './boundary.tsx';
import { groups, type Section } from './sections.ts';
import { ThemeSwitch } from './theme.tsx';

const allSections = groups.flatMap(({ sections }) => sections);

export function Shell(): ReactNode {
  const { caller } = useApi();
  const home = allSections.find(({ needs }) => caller.may(needs))?.path ?? 'playground';
  const [path = home, id] = usePlace();
  const section = allSections.find((candidate) => candidate.path === path);
  const place = section?.itemPage ? `${path}/${id}` : path;
  const main = useRef<HTMLElement>(null);
  const shownPlace = useRef(place);
  // Move the scroll position and the focus to the top of a new page, as a real navigation does.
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
        <Boundary key={place}>
          {section && !caller.may(section.needs) ? <NotAllowed {...section} /> : pageOf(section, id)}
        </Boundary>
      </main>
    </div>
  );
}

function pageOf(section: Section | undefined, id: string | undefined): ReactNode {
  if (section?.itemPage && id !== undefined) return <section.itemPage id={id} />;
  if (section) return <section.page id={id} />;
  return <Empty icon={MapPinOff} title="There is no such page" action={<a href={linkTo()}>Go to the start</a>} />;
}

function NotAllowed({ title, needs }: Section): ReactNode {
  const { account } = useApi();
  const another = <Button onClick={() => account.signInAgain()}>Use another key</Button>;
  return (
    <Page title={title}>
      <div className="card">
        <Empty icon={Lock} title="Your token does not open this page" action={another}>
          It takes the API key{needs !== 'key' && `, or a token with the scope "${needs}"`}.
        </Empty>
      </div>
    </Page>
  );
}

function Sidebar({ current }: { current: string }): ReactNode {
  const { account, caller } = useApi();
  const [isOpen, setOpen] = useState(false);
  const offered = groups
    .map(({ title, sections }) => ({ title, sections: sections.filter(({ needs }) => caller.may(needs)) }))
    .filter(({ sections }) => sections.length > 0);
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
        {offered.map(({ title, sections }) => (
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
        <Button kind="quiet" icon={LogOut} title="Sign out" onClick={account.signOut} />
      </footer>
    </aside>
  );
}
